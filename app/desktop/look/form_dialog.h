#pragma once

#include "core/model/result.h"

#include <QDialog>

#include <functional>
#include <map>

class QGridLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace leto {

class Banner;
class ProgressIndicator;

/// A few fields and one action. It stays open while the action runs, and after an error, with what was typed. It
/// deletes itself when closed.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    /// The heading is plain text.
    FormDialog(const QString &heading, const QString &actionText, QWidget *parent);

    QLineEdit *addField(const char *name, const QString &label, const QString &placeholder = {});
    QLineEdit *addSecret(const char *name, const QString &label);
    void addRow(const char *name, const QString &label, QWidget *field);
    /// Across the dialog.
    void addWideRow(const char *name, QWidget *part);
    /// Muted plain text across the dialog.
    QLabel *addNote(const QString &text);
    void setRowVisible(QWidget *field, bool visible);
    QPushButton &actionButton() const { return *m_accept; }
    /// In place of "Cancel".
    void setDismissText(const QString &text);
    void dismissError();

    /// The action must end in finish(), now or later.
    void setAction(std::function<void()> action) { m_action = std::move(action); }
    /// Closes the dialog, or shows the error.
    void finish(const Result<> &result);
    /// Ends the action with the dialog open, and no error.
    void stopWaiting();
    /// While the action runs.
    void showProgress(const QString &task, std::size_t done, std::size_t total);

    void accept() override;

private:
    /// Not a QFormLayout: in Qt 6.4, a row that is hidden and shown again can come back with no height.
    QGridLayout *m_form;
    std::map<const QWidget *, QLabel *> m_labels;
    Banner *m_error;
    ProgressIndicator *m_progress;
    QPushButton *m_accept;
    std::function<void()> m_action;
};

} // namespace leto
