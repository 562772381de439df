#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace leto {

using PathHandler = std::function<void(const QString &path)>;

// These return at once. The handler is not called if the user cancels.
void askForFile(QWidget *parent, const QString &caption, const QStringList &filters, PathHandler then);
void askForFolder(QWidget *parent, const QString &caption, PathHandler then);
/// The user has agreed to replace a file that exists. A name without an extension gets that of the suggestion.
void askWhereToSave(QWidget *parent, const QString &caption, const QString &suggestion, PathHandler then);

} // namespace leto
