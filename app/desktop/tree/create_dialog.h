#pragma once

#include "app/desktop/tree/tree_model.h"

#include <QDialog>

class QFormLayout;
class QLabel;
class QLineEdit;

namespace leto {

class Banner;
class ProgressIndicator;
class Workspace;

/// Creates an empty namespace in one or several environments, and with it any app, environment or cluster that is new.
class CreateDialog : public QDialog {
    Q_OBJECT

public:
    /// `kind` is the part that the user is asked to name; the others start as in `near`.
    CreateDialog(Workspace &workspace, TreeRow::Kind kind, const Address &near, QWidget *parent);

    /// Makes it ask for one of the public names, for an app to override.
    void offerPublicNames();
    void accept() override;

signals:
    /// With the first of them.
    void created(const leto::Address &address);
    /// In place of that, where the user can only propose them.
    void reviewNeeded(const leto::Change &change);

private:
    /// Those that do not exist yet.
    Result<std::vector<Address>> addresses() const;
    void showOutcome();

    Workspace &m_workspace;
    /// In the order of TreeRow::Kind.
    std::array<QLineEdit *, 4> m_fields{};
    QFormLayout *m_form;
    QLabel *m_outcome;
    Banner *m_error;
    ProgressIndicator *m_progress;
    QPushButton *m_create;
};

} // namespace leto
