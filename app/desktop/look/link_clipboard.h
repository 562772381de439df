#pragma once

#include <QString>

class QPushButton;

namespace leto {

/// Puts the link on the clipboard. A button that asked for it says "Copied" for a moment.
void copyLink(const QString &link, QPushButton *button = nullptr);

} // namespace leto
