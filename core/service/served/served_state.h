#pragma once

#include "core/model/change/gray.h"
#include "core/service/served/reader.h"

#include <functional>
#include <unordered_map>

/// What a client gets for a name: the release that cluster fallback picks, the gray change over it, and the public
/// namespace under it. Delivery asks this of its view in memory; everything else asks a ServedState.
namespace leto {

class KeyRing;
class Ledger;

namespace service {
struct Step;
}

/// A namespace as applications get it, at one revision.
struct Servable {
    NamespaceInfo info;
    Snapshot items{};
    std::optional<Gray> gray{};
    /// Only for delivery. "REVISION-ID", which stands for this content alone, for good.
    std::string tag{};
    /// Only for delivery. What opens its secrets.
    Result<std::shared_ptr<const KeyRing>> keys{};
    /// Only in a ServedState, which asks for it often: a document's items with its gray change over them.
    std::optional<Result<Snapshot>> grayItems{};
};

using ServablePtr = std::shared_ptr<const Servable>;

/// What one namespace gives one client.
struct Supply {
    /// Null for nothing.
    ServablePtr from{};
    bool withGray = false;

    /// In the stored form. It fails if a document's gray change cannot be laid over its release.
    Result<Snapshot> items() const;
};

/// From the client's own app, and from the owner of the name if that is public.
using Supplies = std::array<Supply, 2>;

/// `find(app, cluster)` gives that app's live namespace of the name, or null. `isChosen(servable)` says whether the
/// client is in the audience of its gray change. `owner` is empty unless the name is public.
template<typename Find, typename IsChosen>
Supplies findSupplies(const Reader &reader, std::string_view owner, Find find, IsChosen isChosen)
{
    const auto supplyOf = [&](std::string_view app) -> Supply {
        for (const std::string_view cluster : reader.clusters()) {
            ServablePtr servable = find(app, cluster);
            const bool chosen = servable && servable->gray && isChosen(*servable);
            if (chosen || (servable && servable->info.release > 0))
                return {std::move(servable), chosen};
        }
        return {};
    };
    return {supplyOf(reader.app), owner.empty() || sameName(owner, reader.app) ? Supply() : supplyOf(owner)};
}

/// Whether the reader is in the audience of the namespace's gray change, which it must have.
bool isInAudience(const Reader &reader, const Servable &servable);

/// The client's own keys over the public ones, which keep their order, in the stored form: secrets are still sealed. It
/// fails, naming the namespaces, if documents cannot be layered.
Result<Snapshot> servedItems(const Supplies &supplies);
/// The same from what Supply::items() has given for each.
Result<Snapshot> servedItems(const Supplies &supplies, const Snapshot &own, const Snapshot &inherited);

/// What clients get according to a ledger, for as long as nothing is written to it.
class ServedState {
public:
    /// With steps, as it will be once they are written. They must outlive it.
    explicit ServedState(Ledger &ledger, std::span<const service::Step> steps = {});

    /// The live namespace at the address, or null.
    Result<ServablePtr> find(const Address &address);
    /// The app whose public name it is; empty if it is not public.
    Result<std::string> ownerOf(std::string_view name);

    /// Whether the clients of other apps can read the namespace, as a public one or through Spring's protocol.
    Result<bool> isShared(const Address &address);

    Result<Supplies> suppliesFor(const Reader &reader, const std::string &name);
    /// For a client of the address's app and cluster that is chosen by the gray changes of those namespaces alone.
    Result<Supplies> suppliesAt(const Address &address, std::span<const std::string> grayIds = {});
    /// For such a client that no gray change chooses. Adds to `grayIds` the namespaces whose gray changes could.
    Result<Supplies> usualSuppliesAt(const Address &address, std::vector<std::string> &grayIds);

private:
    Result<ServablePtr> load(const Address &address, const service::Step *step);
    Result<Supplies> supplies(const Reader &reader, const std::string &name,
                              const std::function<bool(const Servable &)> &isChosen);

    Ledger &m_ledger;
    /// Both by folded address.
    std::unordered_map<std::string, const service::Step *> m_steps;
    std::unordered_map<std::string, ServablePtr> m_found;
    /// Those that can begin or end a public name.
    std::vector<const service::Step *> m_namingSteps;
};

} // namespace leto
