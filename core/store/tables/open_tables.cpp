#include "core/store/tables/open_tables.h"

#include "core/model/change/digest.h"
#include "core/store/log/codec.h"
#include "core/store/tables/tables.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <unordered_set>

namespace leto::store {
namespace {

/// A key can be longer than PostgreSQL lets an index entry be, hence its digest.
constexpr std::string_view OfOneEdit = "WHERE draft_id = ? AND key_hash = ?";

/// The stored form is Apollo's JSON for a branch's rules, or empty for none.
std::string encodeBranchRules(const Audience &audience)
{
    const auto arrayOf = [](const std::vector<std::string> &texts) {
        QJsonArray array;
        for (const std::string &text : texts)
            array.append(toQString(text));
        return array;
    };
    QJsonArray rules;
    for (const AudienceRule &rule : audience)
        rules.append(QJsonObject{{"clientAppId", toQString(rule.app)},
                                 {"clientIpList", arrayOf(rule.ips)},
                                 {"clientLabelList", arrayOf(rule.labels)},
                                 {"clientPercent", qint64{rule.percent}},
                                 {"clientLabelPercent", qint64{rule.labelPercent}}});
    return rules.isEmpty()
        ? ""
        : QJsonDocument(QJsonObject{{"ruleItems", rules}}).toJson(QJsonDocument::Compact).toStdString();
}

Audience decodeBranchRules(const QByteArray &stored)
{
    const auto textsOf = [](const QJsonValue &array) {
        std::vector<std::string> texts;
        for (const auto &text : array.toArray())
            texts.push_back(toUtf8(text.toString()));
        return texts;
    };
    Audience audience;
    for (const auto &item : QJsonDocument::fromJson(stored)["ruleItems"].toArray()) {
        const QJsonObject rule = item.toObject();
        audience.push_back({toUtf8(rule["clientAppId"].toString()), textsOf(rule["clientIpList"]),
                            textsOf(rule["clientLabelList"]), rule["clientPercent"].toInteger(),
                            rule["clientLabelPercent"].toInteger()});
    }
    return audience;
}

OpenDraft readOpenDraft(SqlRow &row)
{
    return {row.text(),   row.text(), row.number(), row.number(),
            row.number(), row.text(), row.time(),   decodeBranchRules(row.blob())};
}

} // namespace

Result<OpenApp> loadOpenApp(Database &database, const NamespaceInfo &member)
{
    LETO_TRY(app,
             tables::OpenApps.selectOne(database, "WHERE app_key = ? AND app_epoch = ?",
                                        {folded(member.address.app), member.appEpoch}, [](SqlRow &row) {
                                            return OpenApp{row.text(), row.text(), row.text(), row.text(), row.text()};
                                        }));
    return std::move(app).value_or(OpenApp{});
}

Result<> saveOpenApp(Database &database, const NamespaceInfo &member, const OpenApp &app)
{
    return tables::OpenApps.insertIfAbsent(
        database,
        {app.name, app.orgId, app.orgName, app.ownerName, app.ownerEmail, folded(member.address.app), member.appEpoch});
}

Result<std::string> loadOpenComment(Database &database, const NamespaceInfo &info)
{
    LETO_TRY(comment,
             tables::OpenComments.selectOne(database, "WHERE app_key = ? AND app_epoch = ? AND name_key = ?",
                                            {folded(info.address.app), info.appEpoch, folded(info.address.name)},
                                            std::mem_fn(&SqlRow::text)));
    return std::move(comment).value_or("");
}

Result<> saveOpenComment(Database &database, const NamespaceInfo &info, const std::string &comment)
{
    return tables::OpenComments.put(database,
                                    {comment, folded(info.address.app), info.appEpoch, folded(info.address.name)});
}

Result<std::optional<OpenDraft>> loadOpenDraft(Database &database, const std::string &id)
{
    return tables::OpenDrafts.selectOne(database, "WHERE id = ?", {id}, readOpenDraft);
}

Result<std::vector<OpenDraft>> loadOpenDrafts(Database &database)
{
    return tables::OpenDrafts.select(database, "", {}, readOpenDraft);
}

Result<> saveOpenDraft(Database &database, const OpenDraft &draft)
{
    return tables::OpenDrafts.put(database,
                                  {draft.id, draft.namespaceId, draft.proposal, draft.writes, draft.proposed,
                                   draft.editor, draft.time, encodeBranchRules(draft.audience)});
}

Result<> deleteOpenDraft(Database &database, const std::string &id)
{
    LETO_CHECK(deleteOpenEdits(database, id, INT64_MAX));
    return database.execute("DELETE FROM open_drafts WHERE id = ?", {id});
}

Result<std::vector<OpenEdit>> loadOpenEdits(Database &database, const std::string &draftId, std::int64_t since,
                                            std::optional<std::string_view> key)
{
    const auto read = [](SqlRow &row) { return std::array{row.text(), row.text()}; };
    LETO_TRY(rows,
             key ? tables::OpenEdits.select(database, "WHERE draft_id = ? AND key_hash = ? AND last_write > ?",
                                            {draftId, digest(*key), since}, read)
                 : tables::OpenEdits.select(database, "WHERE draft_id = ? AND last_write > ? ORDER BY first_write",
                                            {draftId, since}, read));
    std::vector<OpenEdit> edits;
    edits.reserve(rows.size());
    for (const auto &[itemKey, bytes] : rows) {
        const auto entries = codec::decodeEntries(bytes);
        if (!entries)
            return failAsDamaged(QObject::tr("The store is damaged at a script's edit of %1"), inQuotes(itemKey));
        edits.push_back({itemKey, entries->empty() ? std::nullopt : std::optional(entries->front())});
    }
    return edits;
}

Result<> rewriteOpenEdits(Database &database, const std::string &namespaceId,
                          const std::function<Result<bool>(std::vector<Entry> &)> &rewrite)
{
    LETO_TRY(drafts,
             database.select("SELECT id FROM open_drafts WHERE namespace_id = ?", {namespaceId},
                             std::mem_fn(&SqlRow::text)));
    for (const std::string &id : drafts) {
        LETO_TRY(edits, loadOpenEdits(database, id, 0));
        std::vector<Entry> entries;
        std::unordered_set<std::string> unwritten;
        for (OpenEdit &edit : edits) {
            if (!edit.entry)
                continue;
            unwritten.insert(edit.key);
            entries.push_back(std::move(*edit.entry));
        }
        LETO_TRY(changed, rewrite(entries));
        if (!changed)
            continue;
        // An entry that is new stands for a value that was cut out of the text, and counts as written with that.
        LETO_TRY(write,
                 database.selectNumber("SELECT last_write FROM open_edits WHERE draft_id = ? AND key_hash = ?",
                                       {id, digest(DocumentKey)}));
        for (const Entry &entry : entries) {
            unwritten.erase(entry.key());
            const std::string bytes = codec::encodeEntries(std::span(&entry, 1));
            LETO_TRY(found,
                     tables::OpenEdits.update(database, OfOneEdit, {id, digest(entry.key())}, {{"entry", bytes}}));
            if (found == 0)
                LETO_CHECK(
                    tables::OpenEdits.insert(database, {entry.key(), bytes, id, digest(entry.key()), write, write}));
        }
        for (const std::string &key : unwritten)
            LETO_CHECK(
                database.execute("DELETE FROM open_edits WHERE draft_id = ? AND key_hash = ?", {id, digest(key)}));
    }
    return {};
}

Result<> saveOpenEdit(Database &database, const OpenDraft &draft, const OpenEdit &edit)
{
    const std::string bytes = codec::encodeEntries(edit.entry ? std::vector{*edit.entry} : std::vector<Entry>());
    LETO_TRY(found,
             tables::OpenEdits.update(database, OfOneEdit, {draft.id, digest(edit.key)},
                                      {{"entry", bytes}, {"last_write", draft.writes}}));
    if (found != 0)
        return {};
    return tables::OpenEdits.insert(database,
                                    {edit.key, bytes, draft.id, digest(edit.key), draft.writes, draft.writes});
}

Result<> deleteOpenEdits(Database &database, const std::string &draftId, std::int64_t upTo)
{
    return database.execute("DELETE FROM open_edits WHERE draft_id = ? AND last_write <= ?", {draftId, upTo});
}

Result<std::optional<OpenRelease>> loadOpenRelease(Database &database, const std::string &namespaceId,
                                                   ReleaseNumber number)
{
    return tables::OpenReleases.selectOne(database, "WHERE namespace_id = ? AND number = ? ORDER BY echo DESC LIMIT 1",
                                          {namespaceId, number}, [](SqlRow &row) {
                                              return OpenRelease{row.number(), row.number(), row.text(),
                                                                 row.text(),   row.text(),   row.time()};
                                          });
}

Result<> saveOpenRelease(Database &database, const std::string &namespaceId, const OpenRelease &release)
{
    return tables::OpenReleases.put(
        database,
        {release.number, release.echo, release.title, release.comment, release.author, release.time, namespaceId});
}

Result<> deleteOpenRelease(Database &database, const std::string &namespaceId, const OpenRelease &release)
{
    return database.execute("DELETE FROM open_releases WHERE namespace_id = ? AND number = ? AND echo = ?",
                            {namespaceId, release.number, release.echo});
}

Result<ReleaseNumber> loadRestoredRelease(Database &database, const std::string &namespaceId, ReleaseNumber number)
{
    LETO_TRY(restores,
             tables::OpenRollbacks.selectOne(database, "WHERE namespace_id = ? AND number = ?", {namespaceId, number},
                                             std::mem_fn(&SqlRow::number)));
    return restores.value_or(number);
}

Result<> saveRestoredRelease(Database &database, const std::string &namespaceId, ReleaseNumber number,
                             ReleaseNumber restores)
{
    return tables::OpenRollbacks.insert(database, {restores, namespaceId, number});
}

} // namespace leto::store
