#pragma once

#include "core/model/records/access.h"
#include "core/model/records/delivery.h"
#include "core/model/records/proposal.h"
#include "core/model/records/rule.h"

namespace leto {

/// Settings that hold for an environment name in every app.
struct Environment {
    std::string name;
    /// A release there needs one more deliberate confirmation in the window.
    bool isProtected = false;

    bool operator==(const Environment &) const = default;
};

Result<> validateEnvironments(std::span<const Environment> environments);

/// A name that every app can read, in each environment and cluster. Another app's namespace of that name overrides it
/// key by key.
struct PublicNamespace {
    /// The owner.
    std::string app;
    std::string name;

    /// False for one of spring::SharedApp, which only Spring's clients read and nothing overrides.
    bool canBeOverridden() const { return name.find('/') == std::string::npos; }
    bool operator==(const PublicNamespace &) const = default;
};

/// Everything that a store holds, short of items. An app, environment or cluster exists while it has a namespace.
struct Catalog {
    /// Empty if the store has not been created yet.
    std::string storeId{};
    /// Who the backend takes the caller to be.
    std::string user{};
    Revision revision = 0;
    /// Sorted by app, which lookups rely on, then environment order, cluster and name. Deleted ones are included.
    std::vector<NamespaceInfo> namespaces{};
    /// In the order in which changes travel: dev, staging, prod.
    std::vector<Environment> environments{};
    /// The caller's rights, with those of groups and within the token's limits. Unset on an embedded store, whose owner
    /// may do anything.
    std::optional<std::vector<Grant>> grants{};
    /// The environments, as APP/ENV, where a release needs approval by another person.
    std::vector<Scope> approvalRules{};
    /// The open proposals, newest first.
    std::vector<Proposal> proposals{};
    /// All of them, whoever may view their owners.
    std::vector<PublicNamespace> publicNamespaces{};
    /// Those for the namespaces that the user may view.
    std::vector<Rule> rules{};
    /// What secrets are sealed to; empty until the store has made its key.
    std::string publicKey{};
    /// Those that have not ended.
    std::vector<Freeze> freezes{};
    /// The access keys that wait for approval.
    std::vector<AccessKey> proposedKeys{};
    /// False if the caller's token may not reveal secrets.
    bool reveals = true;
    /// If not 0, this is only for update(): `namespaces` are those that were written after that revision.
    Revision since = 0;
    /// Then this says that nothing else has changed, and the members after `namespaces` are left empty.
    bool onlyNamespaces = false;

    /// The namespace that lives at the address, or null.
    const NamespaceInfo *find(const Address &address) const;
    /// Deleted or not; null if unknown. It is much quicker if it is told the app.
    const NamespaceInfo *findById(std::string_view id, std::string_view app = {}) const;
    /// As find(), with an error that names the first part of the address that is unknown.
    Result<NamespaceInfo> require(const Address &address) const;
    /// The namespaces in the scope that are not deleted.
    std::vector<NamespaceInfo> within(const Scope &scope) const;
    /// All of an app's, deleted or not.
    std::span<const NamespaceInfo> ofApp(std::string_view app) const;
    /// Null if the name is not public.
    const PublicNamespace *findPublic(std::string_view name) const;
    /// The same for the address's name, and also if it is one of spring::SharedApp that has been shared.
    const PublicNamespace *findPublicAt(const Address &address) const;
    /// Whether the address has a public name that another app owns.
    bool isOverride(const Address &address) const;
    bool isProtected(std::string_view environment) const;
    /// For a front end to disable what would be refused. The service decides.
    bool allows(Role role, const Scope &scope) const;
    bool allowsRevealing(const Scope &scope) const { return reveals && allows(Role::Release, scope); }
    bool needsApproval(const Address &address) const;
    /// A namespace's "unpublished changes".
    std::vector<Proposal> proposalsOn(const Address &address) const;

    /// Adds the environments that namespaces use and settings lack, by what their names suggest, and sorts.
    void arrange();
    /// Takes in the reply to a GetCatalog with `since`. If it returns false, the store or the user's rights are not
    /// the same any more: nothing has changed here, and a whole catalog is needed.
    [[nodiscard]] bool update(Catalog changes);
};

/// Whether it is a name that teams commonly give an environment, such as staging or prod2.
bool isUsualEnvironment(std::string_view name);

/// Says that a key is meant to differ between the environments and clusters of an app's namespace.
struct Mark {
    std::string app;
    std::string namespaceName;
    std::string key;
    std::string reason{};
    /// Set by the service.
    std::string author{};
    Time time{};

    bool operator==(const Mark &) const = default;
};

Result<> validateMark(const Mark &mark);

enum class Marking { Set, Clear };

template<>
struct EnumNames<Marking> {
    static constexpr std::array<std::string_view, 2> values{"set", "clear"};
};

} // namespace leto
