#include "app/desktop/connections/account_dialogs.h"

#include "app/desktop/connections/account.h"
#include "app/desktop/look/form_dialog.h"
#include "app/desktop/workspace/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace leto {

void askToSignIn(Account &account, QWidget *window)
{
    if (const auto *open = window->findChild<FormDialog *>("signInDialog"); open && !open->isHidden())
        return;
    const ConnectionSpec connection = account.connection();
    auto *dialog =
        new FormDialog(fill(Account::tr("Sign in to %1"), connection.title()), Account::tr("Sign in"), window);
    dialog->setObjectName("signInDialog");
    dialog->addNote(connection.allowPlainHttp && connection.isPlainHttp()
                        ? fill(Account::tr("%1 is not encrypted: others on the network can read what you send."),
                               connection.location)
                        : connection.location);
    auto *method = new QComboBox;
    method->addItems(connection.isApollo() ? QStringList{Account::tr("Your portal login, which also gives history"),
                                                         Account::tr("An Open API token")}
                                           : QStringList{Account::tr("A password"), Account::tr("A token")});
    dialog->addRow("method", Account::tr("With"), method);
    QLineEdit *user = dialog->addField("user", Account::tr("User"));
    QLineEdit *password = dialog->addSecret("password", Account::tr("Password"));
    QLineEdit *token = dialog->addSecret("token", Account::tr("Token"));
    auto *remember = new QCheckBox(Account::tr("Stay signed in"));
    remember->setChecked(true);
    dialog->addRow("remember", {}, remember);
    user->setText(connection.user);

    const auto showMethod = [=] {
        const bool byToken = method->currentIndex() == 1;
        dialog->setRowVisible(user, !byToken);
        dialog->setRowVisible(password, !byToken);
        dialog->setRowVisible(token, byToken);
        (byToken ? token : user->text().isEmpty() ? user : password)->setFocus();
    };
    QObject::connect(method, &QComboBox::currentIndexChanged, dialog, showMethod);
    showMethod();
    dialog->setAction([=, &account] {
        const bool byToken = method->currentIndex() == 1;
        const Account::Credential credential{toUtf8(user->text().trimmed()), toUtf8(password->text()),
                                             byToken ? toUtf8(token->text().trimmed()) : "", remember->isChecked()};
        if (byToken && credential.token.empty())
            return dialog->finish(fail(ErrorKind::Invalid, Account::tr("Paste the token.")));
        if (!byToken && (credential.user.empty() || credential.password.empty()))
            return dialog->finish(fail(ErrorKind::Invalid, Account::tr("Type your user name and your password.")));
        account.signIn(credential, dialog, [=](const Result<> &result) {
            (byToken ? token : password)->selectAll();
            dialog->finish(result);
        });
    });
    // The keychain may come up with a token while this waits.
    QObject::connect(&account.workspace(), &Workspace::catalogChanged, dialog,
                     [dialog, &workspace = account.workspace(), wasNeeded = account.workspace().needsSignIn()] {
                         if (wasNeeded && !workspace.catalogError() && workspace.isOnline())
                             dialog->reject();
                     });
    dialog->open();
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
    dialog->addNote(Account::tr("Other sessions are signed out. Tokens keep working."));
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
