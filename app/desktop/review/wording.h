#pragma once

#include "core/model/text.h"

#include <QStringList>

/// Phrases that the strips of a review share, as plain text.
namespace leto {

/// The first few lines, and how many more there are.
QString fewLines(QStringList lines);

} // namespace leto
