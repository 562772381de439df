#include "app/desktop/connections/account_dialogs.h"

#include "app/desktop/connections/account.h"
#include "app/desktop/connections/sign_in_dialog.h"
#include "app/desktop/look/form_dialog.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/requests/account_requests.h"

#include <QLineEdit>

namespace leto {

void askToSignIn(Account &account, QWidget *window)
{
    if (const auto *open = window->findChild<FormDialog *>("signInDialog"); open && !open->isHidden())
        return;
    (new SignInDialog(account, window))->open();
}

void askForNewPassword(Workspace &workspace, const std::string &user, QWidget *parent)
{
    const bool isOwn = sameName(user, workspace.catalog().user);
    auto *dialog =
        new FormDialog(isOwn ? Account::tr("Change your password") : fill(Account::tr("Set the password of %1"), user),
                       Account::tr("Set password"), parent);
    const QLineEdit *current = workspace.catalog().allows(Role::Admin, {})
        ? nullptr
        : dialog->addSecret("currentPassword", Account::tr("Current password"));
    const QLineEdit *password = dialog->addSecret("newPassword", Account::tr("New password"));
    const QLineEdit *repeated = dialog->addSecret("repeatedPassword", Account::tr("Confirm password"));
    dialog->addNote(isOwn ? Account::tr("Other sessions are signed out. Tokens keep working.")
                          : Account::tr("They must change it when they first sign in with it. Their sessions are "
                                        "signed out, and their tokens keep working."));
    dialog->setAction([=, &workspace] {
        if (password->text() != repeated->text())
            return dialog->finish(fail(ErrorKind::Invalid, Account::tr("The two new passwords differ.")));
        const request::SetPassword request{user, toUtf8(password->text()), current ? toUtf8(current->text()) : ""};
        whenDone(workspace.settledAfter(workspace.backend().call(request)), dialog,
                 [dialog](const Result<> &result) { dialog->finish(result); });
    });
    dialog->open();
}

} // namespace leto
