#pragma once

#include "app/desktop/look/form_dialog.h"
#include "core/model/requests/sign_on_requests.h"

#include <QPointer>

class QCheckBox;
class QComboBox;

namespace leto {

class Account;
class BrowserFlow;

/// Signs in with a password, a token, or the browser where the server has single sign-on.
class SignInDialog : public FormDialog {
    Q_OBJECT

public:
    SignInDialog(Account &account, QWidget *window);

private:
    void addFields();
    void readMethods();
    void showRows();
    void focusFirstEmpty();
    bool isByToken() const;
    Result<> checkTyped() const;
    void sendTyped();
    void takeAnswer(const Result<> &answer);
    void startBrowser();
    void showLink(const QUrl &link);
    void stopBrowser();

    Account &m_account;
    SignInMethods m_methods;
    /// The password is right, but an admin has set it.
    bool m_needsNewPassword = false;
    QPointer<BrowserFlow> m_browser;
    QPushButton *m_sso;
    Banner *m_waiting;
    QComboBox *m_method;
    QCheckBox *m_remember;
    QLineEdit *m_user = nullptr;
    QLineEdit *m_password = nullptr;
    QLineEdit *m_token = nullptr;
    QLabel *m_otherWays = nullptr;
    QLabel *m_directoryNote = nullptr;
    QLabel *m_replacementNote = nullptr;
    QLineEdit *m_newPassword = nullptr;
    QLineEdit *m_repeated = nullptr;
};

} // namespace leto
