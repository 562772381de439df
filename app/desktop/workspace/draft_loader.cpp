#include "app/desktop/workspace/draft_loader.h"

#include "core/model/requests/secret_requests.h"
#include "core/model/requests/served_requests.h"

namespace leto {
namespace {

/// Reads a document's text on another thread. The window's thread then finds its keys remembered.
Reply<NamespaceState> withKeysRead(Reply<NamespaceState> reply, const NamespaceInfo &info)
{
    if (!info.documentKind())
        return reply;
    return reply.then(QtFuture::Launch::Async, [](const Result<NamespaceState> &state) {
        if (state)
            std::ignore = keysOf(*state);
        return state;
    });
}

} // namespace

void askSecretKeys(StoreSession &session, const Address &address, QObject *context,
                   const std::function<void(std::optional<std::vector<std::string>>)> &then)
{
    if (!session.backend().capabilities().has(Feature::Secrets) || session.catalog().publicKey.empty())
        return then({});
    session.load(
        session.backend().call(request::ListSecretKeys{address}), context,
        [then](Result<std::vector<std::string>> keys) { then(keys ? std::optional(std::move(*keys)) : std::nullopt); });
}

void DraftLoader::followPolicy()
{
    if (auto policy = m_draft.table().policy().updated(m_session.catalog(), m_session.backend().capabilities(),
                                                       m_draft.address(), m_draft.isDocument()))
        m_draft.setPolicy(std::move(*policy));
}

void DraftLoader::followCatalog()
{
    followOwner();
    askSecretKeys(m_session, m_draft.address(), this,
                  [this, asked = ++m_asked](std::optional<std::vector<std::string>> keys) {
                      if (asked != m_asked)
                          return;
                      if (keys && *keys != m_draft.table().policy().secretKeys) {
                          DraftPolicy policy = m_draft.table().policy();
                          policy.secretKeys = std::move(*keys);
                          m_draft.setPolicy(std::move(policy));
                      }
                      followRelease();
                  });
}

void DraftLoader::followRelease()
{
    const NamespaceInfo &shown = m_draft.released().info;
    const NamespaceInfo *info = m_session.catalog().findById(shown.id, shown.address.app);
    if (m_reading)
        return;
    if (m_draft.isNew()) {
        if (!m_draft.isLoaded())
            m_draft.rebase(m_draft.released());
    } else if (!info) {
        m_draft.setInfo({.id = shown.id, .address = shown.address, .deleted = true, .form = shown.form});
        m_draft.failToLoad(
            fail(ErrorKind::NotFound, Draft::tr("The store no longer has %1"), shown.address.toString()).value());
    } else if (!m_draft.isLoaded() || info->revision > shown.revision
               || (m_session.isOnline() && info->release > shown.release)) {
        // The last case is a copy that was read offline, and was older than the catalog.
        m_reading = true;
        m_session.load(withKeysRead(m_session.backend().read(info->id), *info), this,
                       [this, asked = info->revision](Result<NamespaceState> state) {
                           m_reading = false;
                           if (!state)
                               return m_draft.failToLoad(state.error());
                           state->info.revision = std::max(state->info.revision, asked);
                           m_draft.rebase(std::move(*state));
                           followRelease();
                       });
    }
}

void DraftLoader::followOwner()
{
    const Catalog &catalog = m_session.catalog();
    const Address &address = m_draft.address();
    if (!catalog.isOverride(address)) {
        m_inheritedAt = 0;
        if (m_draft.inherited())
            m_draft.inherit(std::optional<NamespaceState>());
        return;
    }
    // Where the user may not view the owner, any write may have been a release of it.
    const Scope owner{{catalog.findPublic(address.name)->app, address.env, "*", address.name}};
    Revision revision = catalog.allows(Role::View, owner) ? 1 : catalog.revision;
    for (const NamespaceInfo &info : catalog.namespaces) {
        if (owner.contains(info.address))
            revision = std::max(revision, info.revision);
    }
    if (std::exchange(m_inheritedAt, revision) == revision)
        return;
    m_session.load(m_session.backend().call(request::ReadInherited{address}), this,
                   [this, revision](Result<std::optional<NamespaceState>> state) {
                       if (m_inheritedAt != revision)
                           return;
                       m_inheritedAt = state ? revision : 0;
                       m_draft.inherit(std::move(state));
                   });
}

} // namespace leto
