#include "app/cli/paired_namespaces.h"

namespace leto::cli {
namespace {

struct LoadedSide {
    const PairedSide &side;
    /// By folded address.
    std::map<std::string, NamespaceState> states{};
    std::vector<Address> addresses{};
    std::map<std::string, std::vector<Mark>> marksByApp{};

    Result<> load()
    {
        LETO_CHECK(side.session.readAsOf(side.at));
        LETO_TRY(catalog, side.session.catalog(side.scope));
        LETO_TRY(read,
                 catalog.within(side.scope).empty() ? std::vector<NamespaceState>()
                                                    : side.session.readAll(catalog, side.scope));
        for (NamespaceState &state : read) {
            addresses.push_back(state.info.address);
            states.emplace(folded(addresses.back().toString()), std::move(state));
        }
        return {};
    }

    Result<> addTo(ComparedSides &pair, const Address &address, bool withMarks)
    {
        const auto found = states.find(folded(address.toString()));
        const bool exists = found != states.end();
        const std::string label = address.toShortString() + (side.at ? '@' + *side.at : "");
        pair.columns.push_back({side.isOtherStore ? toUtf8(fill(QObject::tr("%1 (source)"), label)) : label,
                                exists ? found->second.items : Snapshot(), exists,
                                side.isOtherStore ? std::nullopt : std::optional(address)});
        pair.kinds.push_back(exists ? found->second.info.documentKind() : std::nullopt);
        if (withMarks && exists && !marksByApp.contains(address.app)) {
            LETO_TRY(marks, side.session.marks(address.app));
            marksByApp.emplace(address.app, std::move(marks));
        }
        if (withMarks && exists)
            pair.marks.merge(marksFor(marksByApp[address.app], address));
        return {};
    }
};

} // namespace

Result<std::vector<ComparedSides>> loadPairs(const PairedSide &left, const PairedSide &right)
{
    const auto stars = [](const Scope &scope) {
        std::array isStar{true, true, true, true};
        std::ranges::transform(scope.parts, isStar.begin(), [](const std::string &part) { return part == "*"; });
        return isStar;
    };
    if (stars(left.scope) != stars(right.scope))
        return fail(ErrorKind::Invalid, QObject::tr("%1 and %2 must have * in the same places"), left.scope.toString(),
                    right.scope.toString());
    LoadedSide from{left};
    LoadedSide to{right};
    LETO_CHECK(from.load());
    LETO_CHECK(to.load());
    std::vector<Address> addresses = to.addresses;
    for (const Address &address : from.addresses) {
        if (const Address there = right.scope.carryOver(address); !to.states.contains(folded(there.toString())))
            addresses.push_back(there);
    }
    if (addresses.empty())
        return fail(ErrorKind::NotFound, QObject::tr("No namespace matches %1"), right.scope.toString());
    // Marks explain differences between namespaces, not those from a namespace's own past.
    const bool withMarks = left.isOtherStore || left.scope != right.scope;
    std::vector<ComparedSides> pairs;
    for (const Address &address : addresses) {
        LETO_CHECK(from.addTo(pairs.emplace_back(), left.scope.carryOver(address), withMarks));
        LETO_CHECK(to.addTo(pairs.back(), address, withMarks));
    }
    return pairs;
}

} // namespace leto::cli
