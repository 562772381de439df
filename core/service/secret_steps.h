#pragma once

#include "core/service/change_plan.h"
#include "core/service/secrets.h"

/// The parts of a submit that concern secrets, in the order in which they run, after withSecretsKept().
///
/// Values stay as they were sent until the change is sure to be written. A tag tells which secrets are equal, so a
/// preview or a conflict that gave tags out would let anyone test guesses and leave no trace.
namespace leto::service {

/// The set with the released text in place of each sealed value that equals it, so that a merge sees them as the same;
/// nothing if there are none. Only the release role may learn that a value of its own making equals a secret.
Result<std::optional<ItemChangeSet>> resolveSecrets(Call &call, const ItemChangeSet &set, const NamespaceInfo &info);

/// Holds the clear text of a merged step's secrets against their type and the document's syntax.
Result<> validateSecrets(Call &call, const Step &step);

/// Requires the release role on the source of every secret that is copied.
Result<> checkSecretSources(Call &call, const Plan &plan);

/// What is left to do once the steps are written.
struct SecretChores {
    struct Record {
        std::string action;
        std::string target;
        QString detail;
    };
    std::vector<Record> audit{};
    /// By namespace id, the keys whose earlier values are to be sealed.
    std::map<std::string, std::vector<std::string>> marked{};
};

/// Checks as checkSecretSources() does, and gives the plan's secrets the form in which they are stored. Writes nothing.
Result<SecretChores> sealPlan(Call &call, Plan &plan);
Result<> finishSealing(Call &call, const SecretChores &chores, const std::string &changeId);

} // namespace leto::service
