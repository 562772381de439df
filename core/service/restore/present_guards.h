#pragma once

#include "core/service/call.h"
#include "core/service/restore/restore.h"
#include "core/service/secrets/past_values.h"
#include "core/store/tables/delivery_tables.h"
#include "core/store/tables/served_tables.h"

namespace leto::service {

/// What keeps a store's configuration from being read, or a change from going out, and would be lost with the tables
/// that a restore replaces. It is noted before the restore, and put into force again after it.
class PresentGuards {
public:
    /// Passes over the releases that are damaged.
    static Result<PresentGuards> note(Database &database, Database &backup, std::span<const NamespaceInfo> namespaces,
                                      const std::set<StorePart> &kept);

    Result<> enforce(Call &call, RestoreReport &report) const;

private:
    struct Secrets {

        /// As Secrecy remembers them.
        std::set<std::string> remembered{};
        /// Those that are released in clear all the same: keys, and the names and values of lists' elements.
        std::set<std::string> plainKeys{};
        PlainElements plainElements{};
        /// By namespace id, the keys whose values have been sealed since, in the very releases that come back. They may
        /// have been renamed or unmarked since.
        std::map<std::string, std::set<std::string>> sealedSince{};
    };

    Result<> noteSecrets(Database &database, Database &backup, std::span<const NamespaceInfo> namespaces);
    Result<> sealAgain(Call &call, RestoreReport &report) const;
    Result<> keepPrivate(Ledger &ledger, RestoreReport &report) const;
    Result<> keepReadsClosed(Ledger &ledger, RestoreReport &report) const;
    Result<> keepClosed(Call &call) const;

    /// By folded address.
    std::map<std::string, Secrets> m_secrets;
    std::optional<store::PublicNames> m_publicNames;
    /// Of the live apps, by folded name.
    std::map<std::string, Revision> m_epochs;
    std::vector<store::SignedApp> m_signedApps;
    std::vector<std::int64_t> m_closedProposals;
};

} // namespace leto::service
