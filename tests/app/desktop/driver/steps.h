#pragma once

#include "app/desktop/editor/grid_view.h"
#include "tests/app/desktop/driver/admin.h"

/// What users do again and again.
namespace leto::test {

GridView &gridOf(const Desk &desk);

/// A click on the key's value, and the new one typed: two actions.
void setValue(const Desk &desk, Admin &admin, const QString &key, const QString &value);

/// Submits the review that is in front, confirms if it asks, and waits until it is done.
void submitReview(const Desk &desk, Admin &admin);

} // namespace leto::test
