#include "app/desktop/connections/connection_banner.h"

#include "app/desktop/connections/account.h"
#include "app/desktop/connections/account_dialogs.h"
#include "app/desktop/workspace/workspace.h"

namespace leto {

ConnectionBanner::ConnectionBanner(Account &account, QWidget *parent) : Banner(parent), m_account(account)
{
    setObjectName("connectionState");
    setClosable(false);
}

void ConnectionBanner::showState(bool withErrors)
{
    Workspace &workspace = m_account.workspace();
    const auto &error = workspace.catalogError();
    const auto replace = [this](Kind kind, const QString &message) {
        const bool isNew = message != text();
        if (isNew)
            showMessage(kind, message);
        return isNew;
    };
    if (!workspace.isOnline() && workspace.hasCatalog()) {
        replace(Kind::Warning,
                fill(tr("Offline: %1 cannot be reached. You see the last values read. You can keep editing, and submit "
                        "when it is back."),
                     m_account.connection().title()));
    } else if (!error || !withErrors) {
        dismiss();
    } else if (workspace.needsSignIn()) {
        // No dialog by itself: it would take over what the user is typing.
        if (replace(Kind::Warning, tr("Your sign-in has expired or was revoked. Your drafts are kept.")))
            addButton(tr("Sign in again…"), [this] { askToSignIn(m_account, window()); });
    } else if (replace(Kind::Error, error->message)) {
        addButton(tr("Try again"), [&workspace] { workspace.refresh(); });
    }
}

} // namespace leto
