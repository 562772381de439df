#include "core/compare/reversal.h"

#include "core/compare/document_edits.h"
#include "core/model/change/compose.h"
#include "core/model/change/gray.h"
#include "core/model/limits.h"

#include <unordered_set>

namespace leto {
namespace {

/// Collects the sets and notes of a Reversal.
class ReversalBuilder {
public:
    explicit ReversalBuilder(const ReversalSource &source) : m_source(source) {}

    /// From one release of the namespace to an earlier one. The entries are based on `from`, whatever has come since.
    Result<ItemChangeSet> wayBack(const NamespaceInfo &info, ReleaseNumber from, ReleaseNumber to) const
    {
        if (from == to)
            return editOf(info, {});
        LETO_TRY(later, m_source.read(info, from));
        LETO_TRY(earlier, m_source.read(info, to));
        LETO_TRY(change, rollbackByKey({}, later, earlier, {}));
        return std::move(change.sets.front());
    }

    void add(ItemChangeSet set)
    {
        if (!set.isIdle())
            m_sets.push_back(std::move(set));
    }

    void add(ItemChangeSet set, SetKind kind)
    {
        set.kind = std::move(kind);
        add(std::move(set));
    }

    /// `pattern` has a place for the address.
    void note(const QString &pattern, const Address &address)
    {
        m_notes.push_back(toUtf8(fill(pattern, address.toShortString())));
    }

    Reversal finish(const QString &title)
    {
        // It may quote a title of the greatest length.
        const QString cut = QString::fromStdU32String(title.toStdU32String().substr(0, limits::TitleCharacters));
        return {makeChange({.storeId = m_source.storeId, .user = m_source.user}, std::move(m_sets), toUtf8(cut),
                           Origin::Rollback),
                std::move(m_notes)};
    }

private:
    const ReversalSource &m_source;
    std::vector<ItemChangeSet> m_sets;
    std::vector<std::string> m_notes;
};

void revertGrayStep(ReversalBuilder &reversal, const ChangeRecord &record, const Outcome &outcome,
                    const NamespaceInfo &info)
{
    if (outcome.gray != GrayAction::Send)
        reversal.note(QObject::tr("%1: what was taken out of its gray change does not come back."), info.address);
    else if (info.gray == record.revision)
        reversal.add(abandonmentOf(info));
    else
        reversal.note(QObject::tr("%1: its gray change has been changed or ended since, and stays as it is."),
                      info.address);
}

Result<> revertOutcome(const ReversalSource &source, ReversalBuilder &reversal, const ChangeRecord &record,
                       const Outcome &outcome)
{
    LETO_TRY(info, source.find(outcome.namespaceId));
    const bool wasDeletion = outcome.action == NamespaceAction::Delete;
    const bool broughtIt = outcome.action == NamespaceAction::Create || outcome.action == NamespaceAction::Restore;
    if (info.deleted && (!wasDeletion || source.isTaken(info.address))) {
        reversal.note(wasDeletion ? QObject::tr("%1 stays deleted: another namespace has its address now.")
                                  : QObject::tr("%1 has been deleted since, and stays deleted."),
                      info.address);
        return {};
    }
    if (outcome.gray)
        revertGrayStep(reversal, record, outcome, info);
    if (outcome.gray == GrayAction::Send)
        return {};
    if (wasDeletion && info.deleted) {
        reversal.add(editOf(info, {}), kind::Restore{});
    } else if (broughtIt && info.release == outcome.release && info.gray == 0) {
        reversal.add(editOf(info, {}), kind::Delete{});
    } else if (outcome.action == NamespaceAction::MakePublic || outcome.action == NamespaceAction::MakePrivate) {
        reversal.add(editOf(info, {}),
                     kindOf(outcome.action == NamespaceAction::MakePublic ? NamespaceAction::MakePrivate
                                                                          : NamespaceAction::MakePublic));
    } else {
        if (broughtIt)
            reversal.note(QObject::tr("%1 is not deleted, since it has later changes."), info.address);
        LETO_TRY(set, reversal.wayBack(info, outcome.release, outcome.release - (outcome.released ? 1 : 0)));
        reversal.add(std::move(set));
    }
    return {};
}

} // namespace

Result<Reversal> composeRevert(const ReversalSource &source, const ChangeRecord &record, std::size_t total,
                               const Scope &scope)
{
    if (record.outcomes.empty())
        return fail(ErrorKind::NotFound, QObject::tr("The change %1 did nothing in %2"), shortChangeId(record.changeId),
                    scope.toString());
    ReversalBuilder builder(source);
    for (const Outcome &outcome : record.outcomes)
        LETO_CHECK(revertOutcome(source, builder, record, outcome));
    Reversal reversal =
        builder.finish(record.outcomes.size() == total
                           ? fill(QObject::tr("Revert %1: %2"), shortChangeId(record.changeId), record.title)
                           : fill(QObject::tr("Revert part of %1: %2"), shortChangeId(record.changeId), record.title));
    if (reversal.change.sets.empty())
        return fail(ErrorKind::Conflict, QObject::tr("Nothing of the change %1 is left to revert. %2"),
                    shortChangeId(record.changeId), reversal.notes.empty() ? std::string() : reversal.notes.front());
    return reversal;
}

Result<Reversal> composeRollback(const ReversalSource &source, const Scope &scope, Time time,
                                 std::span<const ReleaseAt> past, std::span<const NamespaceInfo *const> present)
{
    if (past.empty())
        return fail(ErrorKind::NotFound, QObject::tr("There was no namespace in %1 at %2"), scope.toString(),
                    toLocalString(time));
    ReversalBuilder builder(source);
    std::unordered_set<std::string> addresses;
    for (const auto &[info, release] : past) {
        addresses.insert(folded(info.address.toString()));
        if (info.deleted && source.isTaken(info.address)) {
            builder.note(QObject::tr("%1 has been deleted and created again since, and stays as it is."), info.address);
            continue;
        }
        if (info.gray != 0)
            builder.note(QObject::tr("%1 keeps its gray change, without the keys that are rolled back."), info.address);
        LETO_TRY(set, builder.wayBack(info, info.release, release));
        // Clients of a namespace with no release fall back to the default cluster, which an empty release would end.
        if (release == 0 && info.release > 0)
            builder.note(QObject::tr("%1 had no release then, and gets an empty one."), info.address);
        if (info.deleted)
            set.kind = kind::Restore{};
        builder.add(std::move(set));
    }
    for (const NamespaceInfo *info : present) {
        if (!info->deleted && !addresses.contains(folded(info->address.toString())))
            builder.add(editOf(*info, {}), kind::Delete{});
    }
    Reversal reversal = builder.finish(fill(QObject::tr("Roll back to %1"), toIsoString(time)));
    // A change needs a set, even if that does nothing.
    const auto living = std::ranges::find(present, false, &NamespaceInfo::deleted);
    if (reversal.change.sets.empty() && living != present.end())
        reversal.change.sets.push_back(editOf(**living, {}));
    return reversal;
}

} // namespace leto
