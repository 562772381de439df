#include "core/store/tables/open_tables.h"

#include "core/model/change/digest.h"
#include "core/store/log/codec.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <unordered_set>

namespace leto::store {
namespace {

constexpr std::string_view OpenDraftsQuery =
    "SELECT id, namespace_id, proposal_id, writes, proposed, editor, time, rules FROM open_drafts";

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
                                 {"clientPercent", qint64{rule.percent}}});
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
                            textsOf(rule["clientLabelList"]), rule["clientPercent"].toInteger()});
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
             database.selectOne("SELECT name, org_id, org_name, owner_name, owner_email FROM open_apps "
                                "WHERE app_key = ? AND app_epoch = ?",
                                {folded(member.address.app), member.appEpoch}, [](SqlRow &row) {
                                    return OpenApp{row.text(), row.text(), row.text(), row.text(), row.text()};
                                }));
    return std::move(app).value_or(OpenApp{});
}

Result<> saveOpenApp(Database &database, const NamespaceInfo &member, const OpenApp &app)
{
    return database.execute(
        "INSERT INTO open_apps VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (app_key, app_epoch) DO NOTHING",
        {folded(member.address.app), member.appEpoch, app.name, app.orgId, app.orgName, app.ownerName, app.ownerEmail});
}

Result<std::string> loadOpenComment(Database &database, const NamespaceInfo &info)
{
    LETO_TRY(comment,
             database.selectOne("SELECT remark FROM open_comments WHERE app_key = ? AND app_epoch = ? AND name_key = ?",
                                {folded(info.address.app), info.appEpoch, folded(info.address.name)},
                                std::mem_fn(&SqlRow::text)));
    return std::move(comment).value_or("");
}

Result<> saveOpenComment(Database &database, const NamespaceInfo &info, const std::string &comment)
{
    return database.execute("INSERT INTO open_comments VALUES (?, ?, ?, ?) "
                            "ON CONFLICT (app_key, app_epoch, name_key) DO UPDATE SET remark = excluded.remark",
                            {folded(info.address.app), info.appEpoch, folded(info.address.name), comment});
}

Result<std::optional<OpenDraft>> loadOpenDraft(Database &database, const std::string &id)
{
    return database.selectOne(std::string(OpenDraftsQuery) + " WHERE id = ?", {id}, readOpenDraft);
}

Result<std::vector<OpenDraft>> loadOpenDrafts(Database &database)
{
    return database.select(OpenDraftsQuery, {}, readOpenDraft);
}

Result<> saveOpenDraft(Database &database, const OpenDraft &draft)
{
    return database.execute("INSERT INTO open_drafts VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                            "proposal_id = excluded.proposal_id, writes = excluded.writes, "
                            "proposed = excluded.proposed, editor = excluded.editor, time = excluded.time, "
                            "rules = excluded.rules",
                            {draft.id, draft.namespaceId, draft.proposal, draft.writes, draft.proposed, draft.editor,
                             draft.time, encodeBranchRules(draft.audience)});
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
             key ? database.select("SELECT item_key, entry FROM open_edits "
                                   "WHERE draft_id = ? AND key_hash = ? AND last_write > ?",
                                   {draftId, digest(*key), since}, read)
                 : database.select("SELECT item_key, entry FROM open_edits "
                                   "WHERE draft_id = ? AND last_write > ? ORDER BY first_write",
                                   {draftId, since}, read));
    std::vector<OpenEdit> edits;
    edits.reserve(rows.size());
    for (const auto &[itemKey, bytes] : rows) {
        const auto entries = codec::decodeEntries(bytes);
        if (!entries)
            return fail(ErrorKind::Unavailable, QObject::tr("The store is damaged at a script's edit of %1"),
                        inQuotes(itemKey));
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
            LETO_CHECK(database.execute(
                "INSERT INTO open_edits VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (draft_id, key_hash) "
                "DO UPDATE SET entry = excluded.entry",
                {id, digest(entry.key()), entry.key(), write, write, codec::encodeEntries(std::span(&entry, 1))}));
        }
        for (const std::string &key : unwritten)
            LETO_CHECK(
                database.execute("DELETE FROM open_edits WHERE draft_id = ? AND key_hash = ?", {id, digest(key)}));
    }
    return {};
}

Result<> saveOpenEdit(Database &database, const OpenDraft &draft, const OpenEdit &edit)
{
    // A key can be longer than PostgreSQL lets an index entry be.
    return database.execute("INSERT INTO open_edits VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (draft_id, key_hash) "
                            "DO UPDATE SET last_write = excluded.last_write, entry = excluded.entry",
                            {draft.id, digest(edit.key), edit.key, draft.writes, draft.writes,
                             codec::encodeEntries(edit.entry ? std::vector{*edit.entry} : std::vector<Entry>())});
}

Result<> deleteOpenEdits(Database &database, const std::string &draftId, std::int64_t upTo)
{
    return database.execute("DELETE FROM open_edits WHERE draft_id = ? AND last_write <= ?", {draftId, upTo});
}

Result<std::optional<OpenRelease>> loadOpenRelease(Database &database, const std::string &namespaceId,
                                                   ReleaseNumber number)
{
    return database.selectOne("SELECT echo, title, remark, author, time FROM open_releases "
                              "WHERE namespace_id = ? AND number = ? ORDER BY echo DESC LIMIT 1",
                              {namespaceId, number}, [number](SqlRow &row) {
                                  return OpenRelease{number,     row.number(), row.text(),
                                                     row.text(), row.text(),   row.time()};
                              });
}

Result<> saveOpenRelease(Database &database, const std::string &namespaceId, const OpenRelease &release)
{
    return database.execute(
        "INSERT INTO open_releases VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (namespace_id, number, echo) DO UPDATE SET "
        "title = excluded.title, remark = excluded.remark, author = excluded.author, time = excluded.time",
        {namespaceId, release.number, release.echo, release.title, release.comment, release.author, release.time});
}

Result<> deleteOpenRelease(Database &database, const std::string &namespaceId, const OpenRelease &release)
{
    return database.execute("DELETE FROM open_releases WHERE namespace_id = ? AND number = ? AND echo = ?",
                            {namespaceId, release.number, release.echo});
}

Result<ReleaseNumber> loadRestoredRelease(Database &database, const std::string &namespaceId, ReleaseNumber number)
{
    LETO_TRY(restores,
             database.selectNumber("SELECT restores FROM open_rollbacks WHERE namespace_id = ? AND number = ?",
                                   {namespaceId, number}));
    return restores != 0 ? restores : number;
}

Result<> saveRestoredRelease(Database &database, const std::string &namespaceId, ReleaseNumber number,
                             ReleaseNumber restores)
{
    return database.execute("INSERT INTO open_rollbacks VALUES (?, ?, ?)", {namespaceId, number, restores});
}

} // namespace leto::store
