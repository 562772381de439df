#pragma once

#include "app/desktop/connections/connections.h"

namespace leto {

class Workspace;

/// Who a window is on its connection: signing in and out.
class Account : public QObject {
    Q_OBJECT

public:
    struct Credential {
        std::string user{};
        std::string password{};
        /// If it is set, the other two are not used.
        std::string token{};
        bool remember = true;
        /// In place of a password that an admin has set.
        std::string newPassword{};
    };

    /// `cacheFolder` is the one that the workspace's backend was given.
    Account(Lifecycle &lifecycle, Connections &connections, Workspace &workspace, QString cacheFolder);

    Connections &connections() const { return m_connections; }
    Workspace &workspace() const { return m_workspace; }
    /// As it is saved now.
    ConnectionSpec connection() const;
    bool canSignIn() const;
    /// Why the user has no password here to change. Empty if they have one, or that is not known.
    const QString &whyNoPassword() const { return m_whyNoPassword; }
    /// The server, for calls that carry no credential.
    Result<Backend *> anonymous();

    /// The same user goes on in this window. Another gets a new one, so as to see nothing that the last one read.
    void signIn(const Credential &credential, QObject *context, const std::function<void(const Result<> &)> &then);
    /// The same with a token that the server has just given to that user.
    void adopt(const std::string &user, const std::string &token, bool remember);
    /// Ends the session, and removes its token and the offline copy. Drafts stay.
    void signOut();

signals:
    /// whyNoPassword() may have changed.
    void userRead();

private:
    void readUser();
    void identify(const std::string &token, bool remember, QObject *context,
                  const std::function<void(const Result<> &)> &then);

    Lifecycle &m_lifecycle;
    Connections &m_connections;
    Workspace &m_workspace;
    const QString m_cacheFolder;
    /// Tries credentials out. It has no cache, since it is not yet known whose they are.
    std::unique_ptr<Backend> m_probe;
    /// Whom m_whyNoPassword is about.
    std::string m_readUser;
    QString m_whyNoPassword;
};

/// Why the user can have no password in Leto; empty if they can.
QString whyWithoutPassword(const User &user);

} // namespace leto
