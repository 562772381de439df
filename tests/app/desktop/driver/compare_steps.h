#pragma once

#include "app/desktop/compare/compare_table.h"
#include "tests/app/desktop/driver/admin.h"

/// What users do, and see, in a comparison.
namespace leto::test {

/// Waits until it has loaded.
CompareTable &comparisonOf(const Desk &desk);
/// "a b c"
QString keysShown(const Desk &desk);
/// "dev staging prod"
QString columnsShown(const Desk &desk);
/// "1 ~2 -": each cell's value, after "~" if it differs and "?" if it is not compared, or "-" where the key is missing.
QString rowShown(const Desk &desk, const QString &key);

void clickCell(const Desk &desk, Admin &admin, const QString &key, const QString &column,
               Qt::KeyboardModifiers modifiers = {});

} // namespace leto::test
