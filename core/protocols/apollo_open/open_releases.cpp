#include "core/protocols/apollo_open/open_handlers.h"
#include "core/protocols/apollo_open/open_json.h"
#include "core/service/open_api/branches.h"
#include "core/service/open_api/releases.h"

namespace leto::openapi {
namespace {

Result<calls::ReleaseNote> noteInBody(const Fields &body)
{
    LETO_TRY(title, body.required("releaseTitle"));
    LETO_TRY(comment, body.label("releaseComment"));
    return calls::ReleaseNote{std::move(title), std::move(comment)};
}

std::string releaseJson(const calls::LatestRelease &release)
{
    if (!release)
        return {};
    const Address &address = release->target.info.address;
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("id", release->id).member("appId", address.app);
    json.member("clusterName", release->target.clusterName()).member("namespaceName", address.name);
    json.member("name", release->note.title).member("comment", release->note.comment);
    json.key("configurations").beginObject();
    for (const Row &row : release->items)
        json.member(row.item->key, row.item->value.exported());
    writeAuthorship(json.endObject(), release->author, release->time);
    return json.endObject().take();
}

void writeTexts(JsonWriter &json, const std::vector<std::string> &texts)
{
    json.beginArray();
    for (const std::string &text : texts)
        json.value(text);
    json.endArray();
}

} // namespace

Reply getLatestRelease(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(latest, calls::readLatestRelease(open.script, path));
    return releaseJson(latest);
}

Reply createRelease(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(note, noteInBody(open.body));
    LETO_TRY(deleted, path.branch.empty() ? std::vector<std::string>() : open.body.texts("grayDelKeys"));
    LETO_TRY(latest, calls::createRelease(open.script, path, note, deleted));
    return releaseJson(latest);
}

Reply rollBack(const OpenCall &open)
{
    LETO_TRY(env, open.parameters.name("env"));
    LETO_TRY(id, open.parameters.number("releaseId", 0));
    LETO_CHECK(calls::rollBack(open.script, env, id));
    return {};
}

Reply createBranch(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(branch, calls::createBranch(open.script, path));
    return namespaceJson(branch);
}

Reply mergeBranch(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(note, noteInBody(open.body));
    LETO_TRY(deletesBranch, open.parameters.flag("deleteBranch", true));
    LETO_TRY(latest, calls::mergeBranch(open.script, path, note, deletesBranch));
    return releaseJson(latest);
}

Reply deleteBranch(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_CHECK(calls::deleteBranch(open.script, path));
    return {};
}

Reply getRules(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(rules, calls::readRules(open.script, path));
    const Address &address = rules.target.info.address;
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("appId", address.app).member("clusterName", address.cluster);
    json.member("namespaceName", address.name).member("branchName", rules.target.clusterName());
    json.key("ruleItems").beginArray();
    for (const AudienceRule &rule : rules.audience) {
        json.beginObject().member("clientAppId", rule.app);
        writeTexts(json.key("clientIpList"), rule.ips);
        writeTexts(json.key("clientLabelList"), rule.labels);
        if (rule.percent > 0)
            json.member("clientPercent", rule.percent);
        if (rule.labelPercent > 0)
            json.member("clientLabelPercent", rule.labelPercent);
        json.endObject();
    }
    return json.endArray().endObject().take();
}

Reply setRules(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(audience, open.body.audience());
    LETO_CHECK(calls::setRules(open.script, path, audience));
    return {};
}

} // namespace leto::openapi
