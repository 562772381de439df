#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace leto {

/// Calls `proceed` only if the user picks that button, and `owner` still lives. Cancel is the default.
void confirmLoss(QWidget *owner, const QString &question, const QString &loss, const QString &proceedText,
                 std::function<void()> proceed);

void showShortcutSheet(QWidget *window);
void showAbout(QWidget *window, const QString &storeLocation);

} // namespace leto
