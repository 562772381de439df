#include "core/model/change/change.h"

#include "core/model/change/hunk_key.h"

#include <QStringList>
#include <QUuid>

#include <unordered_map>
#include <unordered_set>

namespace leto {
namespace {

/// The first few of many names, and how many there are.
class NameSample {
public:
    void add(std::string_view name)
    {
        constexpr qsizetype Shown = 3;
        constexpr qsizetype Longest = 40;
        ++m_count;
        if (m_names.size() == Shown)
            return;
        QString text = printable(name);
        if (text.size() > Longest)
            text = text.left(text[Longest].isLowSurrogate() ? Longest - 1 : Longest) + u'…';
        if (m_names.contains(text))
            --m_count;
        else
            m_names.append(text);
    }

    void describe(const QString &pattern, QStringList &phrases) const
    {
        if (m_count == 0)
            return;
        phrases.append(fill(pattern, fewOf(m_names, m_names.size(), m_count)));
    }

private:
    QStringList m_names;
    qsizetype m_count = 0;
};

void addCounts(std::span<const Entry> entries, EntryCounts &counts)
{
    for (const Entry &entry : entries) {
        counts.creates += entry.kind() == EntryKind::Create ? 1 : 0;
        counts.updates += entry.kind() == EntryKind::Update ? 1 : 0;
        counts.deletes += entry.kind() == EntryKind::Delete ? 1 : 0;
    }
}

} // namespace

EntryKind Entry::kind() const
{
    if (!base)
        return EntryKind::Create;
    return wanted ? EntryKind::Update : EntryKind::Delete;
}

bool operator==(const Entry &a, const Entry &b)
{
    return sameItem(a.base, b.base) && sameItem(a.wanted, b.wanted) && a.after == b.after
        && a.renamedFrom == b.renamedFrom && a.note == b.note;
}

SetKind kindOf(NamespaceAction action)
{
    const std::array<SetKind, 6> kinds{kind::Edit{},    kind::Create{},     kind::Delete{},
                                       kind::Restore{}, kind::MakePublic{}, kind::MakePrivate{}};
    return kinds.at(static_cast<std::size_t>(action));
}

NamespaceAction ItemChangeSet::action() const
{
    using enum NamespaceAction;
    constexpr std::array<NamespaceAction, std::variant_size_v<SetKind>> Actions{
        Edit, Create, Delete, Restore, Edit, Edit, Edit, MakePublic, MakePrivate};
    return Actions.at(kind.index());
}

std::optional<GrayAction> ItemChangeSet::grayAction() const
{
    if (is<kind::SendGray>())
        return GrayAction::Send;
    if (is<kind::EndGray>())
        return GrayAction::End;
    return is<kind::TrimGray>() ? std::optional(GrayAction::Trim) : std::nullopt;
}

Revision ItemChangeSet::grayBase() const
{
    return std::visit(
        [](const auto &own) -> Revision {
            if constexpr (requires { own.base; })
                return own.base;
            return 0;
        },
        kind);
}

const Audience &ItemChangeSet::audience() const
{
    static const Audience none;
    const auto *sent = std::get_if<kind::SendGray>(&kind);
    return sent ? sent->audience : none;
}

bool ItemChangeSet::releasesEmpty() const
{
    return std::visit(
        [](const auto &own) {
            if constexpr (requires { own.releaseEmpty; })
                return own.releaseEmpty;
            return false;
        },
        kind);
}

bool ItemChangeSet::setReleasesEmpty(bool releases)
{
    return std::visit(
        [&](auto &own) {
            if constexpr (requires { own.releaseEmpty; })
                own.releaseEmpty = releases;
            return requires { own.releaseEmpty; };
        },
        kind);
}

std::string newId()
{
    return QUuid::createUuid().toByteArray(QUuid::WithoutBraces).toStdString();
}

EntryCounts countEntries(std::span<const Entry> entries)
{
    EntryCounts counts;
    addCounts(entries, counts);
    return counts;
}

EntryCounts countEntries(const Change &change)
{
    EntryCounts counts;
    for (const ItemChangeSet &set : change.sets)
        addCounts(set.entries, counts);
    return counts;
}

std::vector<Entry> selectEntries(std::span<const Entry> entries, const std::vector<bool> &selected)
{
    std::unordered_map<std::string_view, std::optional<std::string>> placeOfDropped;
    std::vector<Entry> result;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        Entry entry = entries[i];
        if (entry.after) {
            // A dropped create with no place of its own was to go last, which is where a missing key sends this one.
            const auto dropped = placeOfDropped.find(*entry.after);
            if (dropped != placeOfDropped.end() && dropped->second)
                entry.after = dropped->second;
        }
        if (selected[i])
            result.push_back(std::move(entry));
        else if (entry.kind() == EntryKind::Create)
            placeOfDropped.emplace(entries[i].key(), entry.after);
    }
    return result;
}

bool deletesMuch(const ItemChangeSet &set)
{
    if (set.action() == NamespaceAction::Delete)
        return true;
    const auto renames = static_cast<std::size_t>(
        std::ranges::count_if(set.entries, [](const Entry &entry) { return !entry.renamedFrom.empty(); }));
    const std::size_t deletes = countEntries(set.entries).deletes;
    const std::size_t lost = deletes - std::min(deletes, renames);
    return lost > 0 && (lost >= set.baseItemCount || (lost >= 3 && lost * 2 >= set.baseItemCount) || lost >= 100);
}

std::string suggestTitle(const Change &change)
{
    std::array<NameSample, EnumNames<NamespaceAction>::values.size()> namespaces;
    std::array<NameSample, 3> keys;
    NameSample renames;
    NameSample moves;
    NameSample grays;
    NameSample abandoned;
    NameSample layered;
    // A key that changes in many namespaces is one key.
    std::unordered_map<const NameSample *, std::unordered_set<std::string_view>> counted;
    for (const ItemChangeSet &set : change.sets) {
        namespaces.at(static_cast<std::size_t>(set.action()))
            .add(set.changesSharing() ? set.address.name : set.address.toShortString());
        if (set.grayAction() && set.entries.empty())
            (set.is<kind::SendGray>() ? grays : abandoned).add(set.address.toShortString());
        if (set.is<kind::Edit>() && set.form.layersByKey && set.entries.empty())
            layered.add(set.address.toShortString());
        const bool isDocument = set.documentKind().has_value();
        // The keys beside a whole text are only its secrets.
        if (const auto whole =
                isDocument ? std::ranges::find(set.entries, DocumentKey, &Entry::key) : set.entries.end();
            whole != set.entries.end()) {
            if (!set.is<kind::Create>())
                keys.at(static_cast<std::size_t>(whole->kind())).add(set.address.name);
            continue;
        }
        std::unordered_set<std::string_view> oldKeys;
        for (const Entry &entry : set.entries) {
            if (!entry.renamedFrom.empty())
                oldKeys.insert(entry.renamedFrom);
        }
        bool hasHunks = false;
        for (const Entry &entry : set.entries) {
            if (!entry.wanted && oldKeys.contains(entry.key()))
                continue;
            if (isDocument && isHunk(entry)) {
                hasHunks = true;
                continue;
            }
            const bool isSame = sameItem(entry.base, entry.wanted);
            // An entry that only restates a key is worth naming only if there is nothing else.
            if (isSame && !entry.after && set.entries.size() > 1)
                continue;
            const bool isRename = !entry.renamedFrom.empty();
            NameSample &sample = isRename ? renames
                : isSame && entry.after   ? moves
                                          : keys.at(static_cast<std::size_t>(entry.kind()));
            const std::string_view key = isRename ? std::string_view(entry.renamedFrom) : entry.key();
            if (change.sets.size() == 1 || counted[&sample].insert(key).second)
                sample.add(key);
        }
        if (hasHunks)
            keys[static_cast<std::size_t>(EntryKind::Update)].add(set.address.name);
    }
    QStringList phrases;
    namespaces[static_cast<std::size_t>(NamespaceAction::Create)].describe(QObject::tr("create %1"), phrases);
    namespaces[static_cast<std::size_t>(NamespaceAction::Restore)].describe(QObject::tr("restore %1"), phrases);
    namespaces[static_cast<std::size_t>(NamespaceAction::Delete)].describe(QObject::tr("delete %1"), phrases);
    namespaces[static_cast<std::size_t>(NamespaceAction::MakePublic)].describe(QObject::tr("make %1 public"), phrases);
    namespaces[static_cast<std::size_t>(NamespaceAction::MakePrivate)].describe(QObject::tr("make %1 private"),
                                                                                phrases);
    keys[static_cast<std::size_t>(EntryKind::Create)].describe(QObject::tr("add %1"), phrases);
    keys[static_cast<std::size_t>(EntryKind::Update)].describe(QObject::tr("change %1"), phrases);
    keys[static_cast<std::size_t>(EntryKind::Delete)].describe(QObject::tr("delete %1"), phrases);
    renames.describe(QObject::tr("rename %1"), phrases);
    moves.describe(QObject::tr("move %1"), phrases);
    grays.describe(QObject::tr("start a gray change of %1"), phrases);
    abandoned.describe(QObject::tr("abandon the gray change of %1"), phrases);
    layered.describe(QObject::tr("make %1 override by key"), phrases);
    QString title = phrases.isEmpty() ? QObject::tr("Empty release") : phrases.join(u"; ");
    title[0] = title[0].toUpper();
    return toUtf8(title);
}

QString describeOtherChange(const Conflict &conflict)
{
    const std::optional<Stamp> &stamp = conflict.changedIn;
    if (!stamp)
        return fill(QObject::tr("Someone else changed %1"), inQuotes(conflict.key));
    return fill(conflict.theirs ? QObject::tr("%1 changed %2 in release %3, at %4")
                                : QObject::tr("%1 deleted %2 in release %3, at %4"),
                stamp->author, inQuotes(conflict.key), stamp->release, toLocalString(stamp->time));
}

} // namespace leto
