#include "app/cli/drift_report.h"

#include "app/cli/change_printer.h"
#include "app/cli/table.h"
#include "core/document/key_names.h"
#include "core/formats/plan/model_json.h"
#include "core/model/items/secret_text.h"

namespace leto::cli {
namespace {

QString describeDrift(const Entry &entry, const StampPtr &stamp)
{
    const auto kind = static_cast<std::size_t>(driftKindOf(entry));
    if (!stamp)
        return std::array{QObject::tr("missing"), QObject::tr("changed"), QObject::tr("extra")}.at(kind);
    const std::array patterns{QObject::tr("missing; deleted by %1 in release %2, %3"),
                              QObject::tr("changed; last set by %1 in release %2, %3"),
                              QObject::tr("extra; last set by %1 in release %2, %3")};
    return fill(patterns.at(kind), stamp->author, stamp->release, label(stamp->time));
}

std::vector<std::string> grayKeysOf(const Gray &gray)
{
    std::vector<std::string> keys;
    std::ranges::transform(gray.entries, std::back_inserter(keys), &Entry::key);
    return keys;
}

} // namespace

Result<> attribute(Session &session, NamespaceDrift &drift)
{
    drift.stamps.assign(drift.entries.size(), nullptr);
    if (!drift.actual)
        return {};
    const Snapshot actual = keysOf(*drift.actual);
    std::unordered_map<std::string, std::size_t> missing;
    for (std::size_t i = 0; i < drift.entries.size(); ++i) {
        drift.stamps[i] = actual.stampOf(drift.entries[i].key());
        if (!drift.entries[i].base && !(drift.kind && hunkLineOf(drift.entries[i].key())))
            missing.emplace(drift.entries[i].key(), i);
    }
    LETO_TRY(backend, session.backend());
    if (missing.empty() || !backend->capabilities().has(Feature::History))
        return {};

    // One pass over the releases that deleted something serves any number of missing keys.
    const HistoryQuery query{.namespaceId = drift.actual->info.id, .before = drift.actual->release.number + 1};
    return session.visitHistory(query, [&](const HistoryRecord &record) -> Result<bool> {
        const Release &release = record.release;
        if (release.counts.deletes == 0)
            return true;
        LETO_TRY(changes, await(backend->changesOf(query.namespaceId, release.number)));
        const auto stamp = std::make_shared<const Stamp>(Stamp{release.number, release.author, release.time});
        for (const Entry &entry : changes.entries) {
            if (const auto found = missing.extract(entry.key()))
                drift.stamps[found.mapped()] = stamp;
        }
        return !missing.empty();
    });
}

void printDrift(Output &output, std::span<const NamespaceDrift> drifts)
{
    EntryCounts total;
    for (const NamespaceDrift &drift : drifts) {
        if (!drift.hasDrifted())
            continue;
        output.line(output.bold(drift.address.toString()));
        if (!drift.actual)
            output.line("  " + toUtf8(QObject::tr("The namespace does not exist.")));
        const auto print = drift.kind ? printDocumentEntry : printEntry;
        for (std::size_t i = 0; i < drift.entries.size(); ++i)
            print(output, shownEntry(drift, i), describeDrift(drift.entries[i], drift.stamps[i]), false);
        output.line();
        const EntryCounts counts = countEntries(drift.entries);
        total = {total.creates + counts.creates, total.updates + counts.updates, total.deletes + counts.deletes};
    }
    bool isPartial = false;
    for (const NamespaceDrift &drift : drifts) {
        if (drift.gray)
            output.line(
                fill(QObject::tr(
                         "%1 has a gray change, which is not checked. Its clients (%2) get their own values for %3."),
                     drift.address.toShortString(), describeAudience(drift.gray->audience),
                     fewKeys(grayKeysOf(*drift.gray))));
        if (!drift.uncompared.empty()) {
            output.line(
                fill(QObject::tr("These secrets were not compared, because that needs the release role on %1: %2"),
                     drift.address.toShortString(), fewKeys(drift.uncompared)));
            isPartial = true;
        }
    }
    if (std::ranges::none_of(drifts, &NamespaceDrift::hasDrifted))
        output.line(isPartial ? QObject::tr("No drift in the rest.") : QObject::tr("No drift."));
    else
        output.line(
            fill(QObject::tr("Changed: %1, missing: %2, extra: %3"), total.updates, total.creates, total.deletes));
}

void writeDrift(JsonWriter &json, std::span<const NamespaceDrift> drifts)
{
    json.key("drift").beginArray();
    for (const NamespaceDrift &drift : drifts) {
        if (!drift.hasDrifted())
            continue;
        json.beginObject().member("address", drift.address.toString()).member("exists", drift.actual.has_value());
        json.key("keys").beginArray();
        for (std::size_t i = 0; i < drift.entries.size(); ++i) {
            const Entry entry = masked(shownEntry(drift, i));
            json.beginObject(JsonStyle::Inline).member("key", entry.key()).member("kind", nameOf(driftKindOf(entry)));
            writeJson(json.key("actual"), entry.base);
            writeJson(json.key("desired"), entry.wanted);
            if (const StampPtr &stamp = drift.stamps[i])
                writeStampMembers(json, *stamp);
            json.endObject();
        }
        json.endArray().endObject();
    }
    json.endArray().key("gray").beginArray();
    for (const NamespaceDrift &drift : drifts) {
        if (!drift.gray)
            continue;
        json.beginObject(JsonStyle::Inline).member("address", drift.address.toString());
        json.member("audience", describeAudience(drift.gray->audience)).key("keys").beginArray();
        for (const Entry &entry : drift.gray->entries)
            json.value(entry.key());
        json.endArray().endObject();
    }
    json.endArray();
    if (std::ranges::all_of(drifts, [](const NamespaceDrift &drift) { return drift.uncompared.empty(); }))
        return;
    json.key("uncompared").beginArray();
    for (const NamespaceDrift &drift : drifts) {
        for (const std::string &key : drift.uncompared)
            json.beginObject(JsonStyle::Inline)
                .member("address", drift.address.toString())
                .member("key", key)
                .endObject();
    }
    json.endArray();
}

} // namespace leto::cli
