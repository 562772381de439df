#include "app/cli/mistake_warnings.h"

#include "core/guard/mistakes.h"

namespace leto::cli {
namespace {

/// The other items matter only to a set that creates or deletes a key. If they cannot be read, the submit will say why.
Snapshot itemsAround(Session &session, const ItemChangeSet &set)
{
    const EntryCounts counts = countEntries(set.entries);
    if (set.namespaceId.empty() || counts.creates + counts.deletes == 0)
        return {};
    Result<NamespaceState> state = session.call(request::ReadNamespace{set.namespaceId});
    return state ? std::move(state->items) : Snapshot();
}

} // namespace

void warnOfMistakes(Session &session, const Change &change, MistakeScope scope)
{
    constexpr std::size_t MostShown = 20;
    // The warnings belong below the diff. A failure to write stays on record for the next flush.
    std::ignore = session.out.flush();
    std::size_t count = 0;
    for (const ItemChangeSet &set : change.sets) {
        const Snapshot around = scope == MistakeScope::Store ? itemsAround(session, set) : Snapshot();
        for (const Mistake &mistake : findMistakes(set, around)) {
            if (++count <= MostShown)
                session.notice(fill(QObject::tr("Warning: %1: %2"), set.address.toShortString(), mistake.message));
        }
    }
    if (count > MostShown)
        session.notice(fill(QObject::tr("More warnings like these: %1"), count - MostShown));
}

} // namespace leto::cli
