#include "core/api/open_handlers.h"
#include "core/api/open_json.h"
#include "core/service/grays.h"

namespace leto::openapi {
namespace {

/// The branch of the namespace that the path names, whether or not it exists.
Result<Draft> branchOf(const OpenCall &open, Role role)
{
    LETO_TRY(target, open.target(role));
    return Draft::load(open, {target.info, true});
}

} // namespace

Reply getBranch(const OpenCall &open)
{
    LETO_TRY(branch, branchOf(open, Role::View));
    return branch.exists() ? namespaceJson(open, branch) : Reply();
}

Reply createBranch(const OpenCall &open)
{
    LETO_TRY(branch, branchOf(open, Role::Modify));
    const NamespaceInfo &info = branch.target().info;
    if (branch.exists())
        return fail(ErrorKind::Invalid, QObject::tr("%1 has a branch already"), info.address.toString());
    LETO_CHECK(branch.begin({}));
    return namespaceJson(open, branch);
}

Reply deleteBranch(const OpenCall &open)
{
    LETO_TRY(branch, Draft::named(open, Role::Modify));
    if (const NamespaceInfo &info = branch.target().info; info.gray != 0)
        LETO_CHECK(open.submit(open.changeOf({abandonmentOf(info)})));
    LETO_CHECK(branch.discard());
    return {};
}

Reply getRules(const OpenCall &open)
{
    LETO_TRY(branch, Draft::named(open, Role::View));
    const Address &address = branch.target().info.address;
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("appId", address.app).member("clusterName", address.cluster);
    json.member("namespaceName", address.name).member("branchName", branch.target().clusterName());
    writeRuleItems(json, branch.audience());
    return json.endObject().take();
}

Reply setRules(const OpenCall &open)
{
    LETO_TRY(branch, Draft::named(open, Role::Modify));
    LETO_TRY(audience, open.body.audience());
    const NamespaceInfo &info = branch.target().info;
    LETO_TRY(gray, service::loadGray(open.call.ledger, info));
    if (!gray) {
        LETO_CHECK(branch.begin(audience));
    } else if (gray->audience != audience) {
        LETO_CHECK(open.submit(open.changeOf({wideningOf(info, *gray, audience)}, gray->title)));
        // Unreleased edits of the branch were proposed against the gray change that has just been replaced.
        LETO_TRY(widened, Draft::named(open, Role::Modify));
        LETO_CHECK(widened.proposeIfPossible());
    }
    return {};
}

} // namespace leto::openapi
