#pragma once

#include "app/desktop/look/form_dialog.h"
#include "app/desktop/tree/tree_model.h"

class QCheckBox;

namespace leto {

class Workspace;

/// Creates an empty namespace in one or several environments, and with it any app, environment or cluster that is new.
class CreateDialog : public FormDialog {
    Q_OBJECT

public:
    /// `kind` is the part that the user is asked to name; the others start as in `near`. With none, the user chooses a
    /// public name for the app to override.
    CreateDialog(Workspace &workspace, std::optional<TreeRow::Kind> kind, const Address &near, QWidget *parent);

signals:
    /// With the first of them.
    void created(const leto::Address &address);
    /// In place of that, where the user can only propose them, or they need consent.
    void reviewNeeded(const leto::Change &change);

private:
    /// Those that do not exist yet.
    Result<std::vector<Address>> addresses() const;
    /// Whether a name that can be either is to be a document.
    bool isDocument(const Address &address) const;
    void showOutcome();
    void create(bool overrides);

    Workspace &m_workspace;
    /// In the order of TreeRow::Kind.
    std::array<QLineEdit *, 4> m_fields{};
    QCheckBox *m_asDocument = nullptr;
    QLabel *m_outcome = nullptr;
};

} // namespace leto
