#include "app/desktop/connections/account.h"

#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/requests/account_requests.h"

namespace leto {

Account::Account(Lifecycle &lifecycle, Connections &connections, Workspace &workspace, QString cacheFolder)
    : m_lifecycle(lifecycle), m_connections(connections), m_workspace(workspace), m_cacheFolder(std::move(cacheFolder))
{
    connect(&workspace, &Workspace::catalogChanged, this, &Account::readUser);
}

void Account::readUser()
{
    const std::string &name = m_workspace.catalog().user;
    if (name == m_readUser || !canSignIn() || !whyUnreachable(m_workspace).isEmpty()
        || !whyNot(m_workspace, Feature::Accounts).isEmpty())
        return;
    m_readUser = name;
    whenDone(m_workspace.backend().call(request::ListUsers{}), this, [this](const Result<std::vector<User>> &users) {
        if (!users)
            return;
        const auto own = std::ranges::find(*users, m_readUser, &User::name);
        m_whyNoPassword = own == users->end() ? QString() : whyWithoutPassword(*own);
        emit userRead();
    });
}

ConnectionSpec Account::connection() const
{
    return m_connections.at(m_workspace.backend().location());
}

bool Account::canSignIn() const
{
    return m_workspace.backend().capabilities().signIn;
}

Result<Backend *> Account::anonymous()
{
    if (!m_probe) {
        LETO_TRY(probe, connectBackend(m_lifecycle, connection().options({})));
        m_probe = std::move(probe);
    }
    m_probe->setToken({});
    return m_probe.get();
}

void Account::signIn(const Credential &credential, QObject *context, const std::function<void(const Result<> &)> &then)
{
    const Result<Backend *> server = anonymous();
    if (!server)
        return then(Failure(server.error()));
    if (!credential.token.empty())
        return identify(credential.token, credential.remember, context, then);
    whenDone((*server)->call(request::SignIn{credential.user, credential.password, credential.newPassword}), context,
             [this, remember = credential.remember, then](const Result<IssuedToken> &session) {
                 if (!session)
                     return then(Failure(session.error()));
                 adopt(session->info.user, session->secret, remember);
                 then({});
             });
}

void Account::identify(const std::string &token, bool remember, QObject *context,
                       const std::function<void(const Result<> &)> &then)
{
    m_probe->setToken(token);
    whenDone(m_probe->catalog(), context, [this, token, remember, then](const Result<Catalog> &catalog) {
        if (!catalog)
            return then(Failure(catalog.error()));
        adopt(catalog->user, token, remember);
        then({});
    });
}

void Account::adopt(const std::string &user, const std::string &token, bool remember)
{
    const QString location = connection().location;
    m_connections.noteSignIn(location, toQString(user), token, remember);
    if (m_connections.cacheFolder(location, user) == m_cacheFolder) {
        m_workspace.backend().setToken(token);
        m_workspace.refresh();
    } else {
        emit m_connections.switchRequested(connection());
    }
}

void Account::signOut()
{
    whenDone(m_workspace.backend().call(request::SignOut{}), this, [this](const Result<> &ended) {
        m_workspace.backend().setToken({});
        whenDone(m_connections.forgetSignIn(connection().location), this, [this, ended](bool /*removed*/) {
            if (!ended && ended.error().kind != ErrorKind::Unauthenticated)
                emit m_connections.notice(tr("Signed out here, but not on the server."));
            emit m_connections.switchRequested(connection());
        });
    });
}

QString whyWithoutPassword(const User &user)
{
    if (user.service)
        return Account::tr("A service account has tokens and no password.");
    return user.fromProvider ? Account::tr("The identity provider keeps this password.") : QString();
}

} // namespace leto
