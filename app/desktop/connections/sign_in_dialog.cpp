#include "app/desktop/connections/sign_in_dialog.h"

#include "app/desktop/connections/account.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/link_clipboard.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/workspace.h"
#include "core/client/browser/browser_flow.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDesktopServices>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace leto {

SignInDialog::SignInDialog(Account &account, QWidget *window)
    : FormDialog(fill(tr("Sign in to %1"), account.connection().title()), tr("Sign in"), window), m_account(account),
      m_sso(new QPushButton(tr("Sign in with SSO"))), m_waiting(new Banner), m_method(new QComboBox),
      m_remember(new QCheckBox(tr("Stay signed in")))
{
    setObjectName("signInDialog");
    addFields();
    showRows();
    focusFirstEmpty();
    setAction([this] { sendTyped(); });
    connect(m_sso, &QPushButton::clicked, this, &SignInDialog::startBrowser);
    connect(m_method, &QComboBox::currentIndexChanged, this, [this] {
        showRows();
        focusFirstEmpty();
    });
    for (const QLineEdit *field : {m_user, m_password}) {
        connect(field, &QLineEdit::textEdited, this, [this] {
            if (std::exchange(m_needsNewPassword, false))
                showRows();
        });
    }
    // The keychain may come up with a token while this waits.
    connect(&account.workspace(), &Workspace::catalogChanged, this,
            [this, &workspace = account.workspace(), wasNeeded = account.workspace().needsSignIn()] {
                if (wasNeeded && !workspace.catalogError() && workspace.isOnline())
                    reject();
            });
    readMethods();
}

void SignInDialog::addFields()
{
    const ConnectionSpec connection = m_account.connection();
    addNote(connection.allowPlainHttp && connection.isPlainHttp()
                ? fill(tr("%1 is not encrypted: others on the network can read what you send."), connection.location)
                : connection.location);
    setButtonRole(m_sso, ButtonRole::Primary);
    addWideRow("sso", m_sso);
    m_waiting->setClosable(false);
    addWideRow("browserState", m_waiting);
    m_otherWays = addNote(tr("Or sign in another way:"));
    m_method->addItems(connection.isApollo()
                           ? QStringList{tr("Your portal login, which also gives history"), tr("An Open API token")}
                           : QStringList{tr("A password"), tr("A token")});
    addRow("method", tr("With"), m_method);
    m_user = addField("user", tr("User"));
    m_user->setText(connection.user);
    m_password = addSecret("password", tr("Password"));
    m_token = addSecret("token", tr("Token"));
    m_directoryNote = addNote(tr("Your company user name and password work here."));
    m_replacementNote = addNote(tr("An admin set this password. Choose one of your own to sign in."));
    m_replacementNote->setForegroundRole(QPalette::WindowText);
    m_newPassword = addSecret("newPassword", tr("New password"));
    m_repeated = addSecret("repeatedPassword", tr("Confirm password"));
    m_remember->setChecked(true);
    addRow("remember", {}, m_remember);
}

void SignInDialog::readMethods()
{
    const Result<Backend *> server = m_account.anonymous();
    if (!server || !m_account.connection().isLetod())
        return;
    whenDone((*server)->call(request::GetSignInMethods{}), this, [this](const Result<SignInMethods> &methods) {
        // An older server does not know the request.
        m_methods = methods.value_or(SignInMethods());
        showRows();
        if (m_methods.sso && !isByToken() && !m_user->isModified() && m_password->text().isEmpty())
            m_sso->setFocus();
    });
}

void SignInDialog::showRows()
{
    const bool types = m_browser.isNull();
    const bool byPassword = types && !isByToken();
    setRowVisible(m_sso, types && m_methods.sso);
    setRowVisible(m_otherWays, types && m_methods.sso);
    setRowVisible(m_waiting, !types);
    setRowVisible(m_method, types);
    setRowVisible(m_user, byPassword);
    setRowVisible(m_password, byPassword);
    setRowVisible(m_token, types && isByToken());
    setRowVisible(m_directoryNote, byPassword && m_methods.directory && !m_needsNewPassword);
    for (QWidget *part : std::initializer_list<QWidget *>{m_replacementNote, m_newPassword, m_repeated})
        setRowVisible(part, byPassword && m_needsNewPassword);
    actionButton().setVisible(types);
    setButtonRole(&actionButton(), m_methods.sso ? ButtonRole::Normal : ButtonRole::Primary);
}

void SignInDialog::focusFirstEmpty()
{
    QLineEdit *typed = m_user->text().isEmpty() ? m_user : m_password;
    (isByToken() ? m_token : typed)->setFocus();
}

bool SignInDialog::isByToken() const
{
    return m_method->currentIndex() == 1;
}

Result<> SignInDialog::checkTyped() const
{
    if (isByToken())
        return m_token->text().trimmed().isEmpty() ? fail(ErrorKind::Invalid, tr("Paste the token.")) : Result<>();
    if (m_user->text().trimmed().isEmpty() || m_password->text().isEmpty())
        return fail(ErrorKind::Invalid, tr("Type your user name and your password."));
    if (m_needsNewPassword && m_newPassword->text().isEmpty())
        return fail(ErrorKind::Invalid, tr("Type a new password, twice."));
    if (m_needsNewPassword && m_newPassword->text() != m_repeated->text())
        return fail(ErrorKind::Invalid, tr("The two new passwords differ."));
    return {};
}

void SignInDialog::sendTyped()
{
    if (const Result<> complete = checkTyped(); !complete)
        return finish(complete);
    m_account.signIn({toUtf8(m_user->text().trimmed()), toUtf8(m_password->text()),
                      isByToken() ? toUtf8(m_token->text().trimmed()) : "", m_remember->isChecked(),
                      m_needsNewPassword ? toUtf8(m_newPassword->text()) : ""},
                     this, [this](const Result<> &answer) { takeAnswer(answer); });
}

void SignInDialog::takeAnswer(const Result<> &answer)
{
    const bool wantsNewPassword = !answer && answer.error().kind == ErrorKind::Forbidden && !isByToken()
        && !m_needsNewPassword && m_account.connection().isLetod();
    finish(answer);
    if (wantsNewPassword) {
        m_needsNewPassword = true;
        dismissError();
        showRows();
        m_newPassword->setFocus();
    } else if (!m_needsNewPassword) {
        (isByToken() ? m_token : m_password)->selectAll();
    }
}

void SignInDialog::startBrowser()
{
    const Result<Backend *> server = m_account.anonymous();
    if (!server)
        return finish(Failure(server.error()));
    dismissError();
    m_browser = new BrowserFlow(**server, this);
    connect(m_browser, &BrowserFlow::linkReady, this, &SignInDialog::showLink);
    connect(m_browser, &BrowserFlow::finished, this, [this](const Result<IssuedToken> &session) {
        stopBrowser();
        if (session)
            m_account.adopt(session->info.user, session->secret, m_remember->isChecked());
        finish(session ? Result<>() : Failure(session.error()));
    });
    showRows();
    m_waiting->showMessage(Banner::Kind::Notice, tr("Asking for the sign-in page…"));
    m_waiting->addButton(tr("Back"), [this] { stopBrowser(); })->setFocus();
    m_browser->start();
}

void SignInDialog::showLink(const QUrl &link)
{
    if (QDesktopServices::openUrl(link))
        m_waiting->showMessage(Banner::Kind::Notice, tr("Finish signing in in your browser."));
    else
        m_waiting->showMessage(Banner::Kind::Warning, tr("No browser opened. Open the link in one on this machine."));
    QPushButton *copy = m_waiting->addButton(tr("Copy link"), [] {});
    connect(copy, &QPushButton::clicked, this, [copy, link] { copyLink(link.toString(QUrl::FullyEncoded), copy); });
    m_waiting->addButton(tr("Back"), [this] { stopBrowser(); });
    copy->setFocus();
}

void SignInDialog::stopBrowser()
{
    // It may be the sender of the signal that is being handled.
    m_browser->disconnect(this);
    std::exchange(m_browser, nullptr)->deleteLater();
    m_waiting->dismiss();
    showRows();
    m_sso->setFocus();
}

} // namespace leto
