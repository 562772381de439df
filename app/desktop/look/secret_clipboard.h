#pragma once

#include <QMimeData>

namespace leto {

/// Copies the text, marked so that clipboard histories and Windows's cloud clipboard leave it out. What is returned
/// dies when anything else is copied.
QMimeData *copySecret(const QString &text);

} // namespace leto
