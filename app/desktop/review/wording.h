#pragma once

#include "core/model/text.h"

#include <QStringList>

/// Phrases that the strips of a review share, as plain text.
namespace leto {

/// "a, b, c and 4 more"
QString fewOf(const QStringList &names, qsizetype shown = 5);

/// The first few lines, and how many more there are.
QString fewLines(QStringList lines);

} // namespace leto
