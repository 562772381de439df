#pragma once

#include "core/service/access/rights.h"
#include "core/service/ledger.h"

namespace leto {

/// Who is asking, as the way in presents it. A Call finds out what that is worth.
struct Caller {
    /// A network address, or "local".
    std::string source;
    /// The hash of the token that came with the request.
    std::string tokenHash{};
    /// Set instead for whoever can open the store's file, and so may do anything.
    std::string owner{};
    /// The person that an Open API call names. It is recorded beside the user, and counts for nothing.
    std::string onBehalfOf{};
    /// Set instead of a token when the service itself carries out what this user ordered earlier.
    std::string account{};
    /// The URL at which people reach the server that took the request; empty if none did.
    std::string serverUrl{};

    /// The system's user.
    static Caller local();

    /// The caller's token, if it is known and current and its user is active.
    const TokenInfo *findToken(const store::Access &access, Time now) const;
};

/// One call to the service, inside a transaction, and the one place where rights are decided. It is atomic: if its
/// operation returns an error, the core undoes all that it wrote. An operation that goes on after a part has failed
/// must run that part in Ledger::attempt().
class Call {
public:
    Call(Ledger &ledger, const Caller &caller);

    Result<> authenticate() const;
    /// Empty if the caller is not authenticated.
    const std::string &user() const { return m_user; }
    const Caller &caller() const { return m_caller; }
    bool isOwner() const { return !m_caller.owner.empty(); }
    /// Null for the store's owner.
    const store::Account *account() const { return m_account; }
    const TokenInfo *token() const { return m_token; }
    /// As it was when the call began.
    const store::Access &access() const { return *m_access; }
    /// The caller's own and those of their groups, within the token's limits. None for the store's owner.
    std::vector<store::StoredGrant> grants() const;
    /// Nothing for a name with no account, which is an owner of the store's file.
    std::optional<Rights> rightsOf(std::string_view user) const;

    bool may(Role role, const NamespaceInfo &info) const;
    /// An app that the scope names is the live one.
    bool may(Role role, const Scope &scope) const;
    /// The refusal depends on the caller's grants alone, so it does not tell what exists.
    Result<> require(Role role, const Scope &scope) const;
    /// For a namespace named by address and, unless it is new, by id.
    bool may(Role role, const Address &address, const std::string &namespaceId) const;
    Result<> require(Role role, const Address &address, const std::string &namespaceId) const;

    /// Whether the caller has the role on anything.
    bool mayAnywhere(Role role) const;
    /// Revealing a secret takes the release role, and this. What goes on for a token that has ended does not reveal.
    bool tokenReveals() const { return m_token ? m_token->reveals : m_caller.tokenHash.empty(); }
    /// `what` starts the refusal: "Revealing a secret".
    Result<> requireRevealingToken(const QString &what) const;

    bool needsApproval(const Address &address) const;
    /// The namespaces in the scope that the caller may view, deleted ones too, in no order. It reads no others unless a
    /// grant is for every app.
    NamespaceIndex::List visibleWithin(const Scope &scope) const;
    /// The only apps in which the caller can have the role. Empty if that is any app, or none.
    std::vector<std::string> appsWith(Role role) const;

    Result<> audit(std::string_view action, std::string_view target, const QString &detail = {});
    /// Makes later audit records name a user who has just proved who they are.
    void actAs(std::string user) { m_user = std::move(user); }

    /// `return call.commitAnyway(fail(...));` answers with the error, and keeps what the call has written so far.
    Failure commitAnyway(Failure failure);
    /// Whether the call has written anything that must be undone if it fails.
    bool hasWritesToUndo() const { return ledger.writeMark() != m_kept; }

    Ledger &ledger;
    const Time now = currentTime();

private:
    bool holds(Role role, const Scope &scope, Revision appEpoch) const;
    Failure refuse(Role role, const Scope &scope) const;

    const Caller &m_caller;
    const std::shared_ptr<const store::Access> m_access;
    const TokenInfo *m_token;
    const store::Account *m_account;
    const Rights m_rights;
    std::string m_user;
    Ledger::WriteMark m_kept = ledger.writeMark();
};

/// The epoch of the app that a scope names, or 0.
Revision liveEpochOf(const Ledger &ledger, const Scope &scope);

/// The app epoch of a namespace that a change names by address and id; for a new one, that of the live app.
Revision epochOf(const Ledger &ledger, const Address &address, const std::string &namespaceId);

} // namespace leto
