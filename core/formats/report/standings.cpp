#include "core/formats/report/standings.h"

#include "core/document/key_names.h"
#include "core/formats/plan/model_json.h"
#include "core/model/change/digest.h"

namespace leto {
namespace {

std::string shiftlessEffectOf(const Entry &entry)
{
    const std::string name = hunkLineOf(entry.key()) ? std::string() : withoutIndexes(entry.key());
    return name + (entry.wanted ? '\n' + entry.wanted->value.shown() : '\0' + entry.base->value.shown());
}

} // namespace

Standings::Standings(const Preview &preview, const Change &change, std::size_t set)
    : m_isDocument(change.sets[set].documentKind().has_value())
{
    const Address &address = change.sets[set].address;
    const auto previewed = set < preview.sets.size() && preview.sets[set].address == address
        ? preview.sets.begin() + static_cast<std::ptrdiff_t>(set)
        : std::ranges::find(preview.sets, address, &ItemChangeSet::address);
    for (const Entry &entry : previewed == preview.sets.end() ? std::span<const Entry>() : previewed->entries) {
        m_standings[entry.key()] = Standing::Applies;
        if (m_isDocument) {
            m_effects.insert(shiftlessEffectOf(entry));
            m_standings[DocumentKey] = Standing::Applies;
        }
    }
    for (const Conflict &conflict : preview.conflicts) {
        if (conflict.address != address)
            continue;
        m_standings[conflict.key] = Standing::Conflicts;
        if (m_isDocument)
            m_standings[DocumentKey] = Standing::Conflicts;
    }
}

Standing Standings::of(const Entry &entry) const
{
    if (const auto found = m_standings.find(entry.key()); found != m_standings.end())
        return found->second;
    return m_isDocument && m_effects.contains(shiftlessEffectOf(entry)) ? Standing::Applies : Standing::AlreadyTrue;
}

QString describeStanding(Standing standing)
{
    if (standing == Standing::Applies)
        return {};
    return standing == Standing::Conflicts ? QObject::tr("conflicts with a later release")
                                           : QObject::tr("already applied");
}

void noteStandings(Change &change, const Preview &preview)
{
    for (std::size_t set = 0; set < change.sets.size(); ++set) {
        const Standings standings(preview, change, set);
        for (Entry &entry : change.sets[set].entries) {
            if (const std::string remark = toUtf8(describeStanding(standings.of(entry))); !remark.empty())
                entry.note = entry.note.str() + (entry.note.empty() ? "(" : " (") + remark + ')';
        }
    }
}

Result<> refuseConflicts(const Preview &preview)
{
    if (preview.conflicts.empty())
        return {};
    return Failure(Error{ErrorKind::Conflict,
                         plural(preview.conflicts.size(), QObject::tr("The change has %1 conflict with later releases"),
                                QObject::tr("The change has %1 conflicts with later releases")),
                         std::make_shared<const std::vector<Conflict>>(preview.conflicts)});
}

void writeChangeMembers(JsonWriter &json, const Change &change, const Preview *preview)
{
    json.member("fingerprint", fingerprint(change));
    writeJson(json.key("counts"), countEntries(change));
    writeJson(json.key("plan"), change);
    if (!preview)
        return;
    json.member("submitted", preview->submitted.has_value()).key("check").beginArray();
    for (std::size_t set = 0; set < change.sets.size() && !preview->submitted; ++set) {
        const Standings standings(*preview, change, set);
        const std::string address = change.sets[set].address.toString();
        for (const Entry &entry : change.sets[set].entries) {
            json.beginObject(JsonStyle::Inline).member("address", address).member("key", entry.key());
            json.member("standing", nameOf(standings.of(entry))).endObject();
        }
    }
    json.endArray().key("conflicts").beginArray();
    for (const Conflict &conflict : preview->conflicts)
        writeJson(json, conflict);
    json.endArray();
}

} // namespace leto
