#pragma once

#include "app/desktop/workspace/draft.h"
#include "app/desktop/workspace/store_session.h"

namespace leto {

/// Calls `then` with the keys that are secret at the address, or with nothing if the store cannot have any or cannot
/// be asked.
void askSecretKeys(StoreSession &session, const Address &address, QObject *context,
                   const std::function<void(std::optional<std::vector<std::string>>)> &then);

/// Keeps a draft, whose child it is, on the store's policy, secret keys, release and public namespace.
class DraftLoader : public QObject {
public:
    DraftLoader(StoreSession &session, Draft &draft) : QObject(&draft), m_session(session), m_draft(draft) {}

    void followPolicy();
    /// The secret keys come first, so that the draft takes no edit and no release before it knows what to seal.
    void followCatalog();

private:
    void followRelease();
    void followOwner();

    StoreSession &m_session;
    Draft &m_draft;
    /// Numbers the questions for secret keys, so that a late answer is dropped.
    int m_asked = 0;
    bool m_reading = false;
    /// The revision for which the public namespace was last asked; 0 if it is to be asked again.
    Revision m_inheritedAt = 0;
};

} // namespace leto
