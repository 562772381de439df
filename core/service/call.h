#pragma once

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

    /// The system's user.
    static Caller local();

    /// The caller's token, if it is known and current and its user is enabled.
    const TokenInfo *findToken(const store::Access &access, Time now) const;
};

/// Whether the account has the role on all of `scope`, in the app of that epoch.
bool holdsRole(const store::Account &account, Role role, const Scope &scope, Revision appEpoch);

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

    bool may(Role role, const NamespaceInfo &info) const;
    /// An app that the scope names is the live one.
    bool may(Role role, const Scope &scope) const;
    /// The refusal depends on the caller's grants alone, so it does not tell what exists.
    Result<> require(Role role, const Scope &scope) const;
    /// For a namespace named by address and, unless it is new, by id.
    bool may(Role role, const Address &address, const std::string &namespaceId) const;
    Result<> require(Role role, const Address &address, const std::string &namespaceId) const;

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
    Failure refuse(Role role, const Scope &scope) const;

    const Caller &m_caller;
    const std::shared_ptr<const store::Access> m_access;
    const TokenInfo *m_token;
    const store::Account *m_account;
    std::string m_user;
    Ledger::WriteMark m_kept = ledger.writeMark();
};

/// The epoch of the app that a scope names, or 0.
Revision liveEpochOf(const Ledger &ledger, const Scope &scope);

/// The app epoch of a namespace that a change names by address and id; for a new one, that of the live app.
Revision epochOf(const Ledger &ledger, const Address &address, const std::string &namespaceId);

} // namespace leto
