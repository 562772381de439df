#include "core/service/open_api/branches.h"

#include "core/service/open_api/script_draft.h"
#include "core/service/served/grays.h"

namespace leto::service::open_api {
namespace {

/// The branch of the namespace at the path, whether or not it exists.
Result<ScriptDraft> branchOf(const ScriptCall &script, const Path &path, Role role)
{
    LETO_TRY(target, script.find(path, role));
    return ScriptDraft::load(script, {target.info, true});
}

Result<NamespaceView> viewOfBranch(const ScriptCall &script, const ScriptDraft &branch, WithItems withItems)
{
    return readNamespace(script, {branch.target().info.address, branch.target().clusterName()}, withItems);
}

} // namespace

Result<std::optional<NamespaceView>> findBranch(const ScriptCall &script, const Path &path, WithItems withItems)
{
    LETO_TRY(branch, branchOf(script, path, Role::View));
    if (!branch.exists())
        return std::optional<NamespaceView>();
    LETO_TRY(view, viewOfBranch(script, branch, withItems));
    return std::optional(std::move(view));
}

Result<NamespaceView> createBranch(const ScriptCall &script, const Path &path)
{
    LETO_TRY(branch, branchOf(script, path, Role::Modify));
    if (branch.exists())
        return fail(ErrorKind::Invalid, QObject::tr("%1 has a branch already"),
                    branch.target().info.address.toString());
    LETO_CHECK(branch.begin({}));
    return viewOfBranch(script, branch, WithItems::Yes);
}

Result<> deleteBranch(const ScriptCall &script, const Path &path)
{
    LETO_TRY(branch, ScriptDraft::at(script, path, Role::Modify));
    if (const NamespaceInfo &info = branch.target().info; info.gray != 0)
        LETO_CHECK(script.submit(script.changeOf({abandonmentOf(info)})));
    return branch.discard();
}

Result<BranchRules> readRules(const ScriptCall &script, const Path &path)
{
    LETO_TRY(branch, ScriptDraft::at(script, path, Role::View));
    return BranchRules{branch.target(), branch.audience()};
}

Result<> setRules(const ScriptCall &script, const Path &path, const Audience &audience)
{
    LETO_TRY(branch, ScriptDraft::at(script, path, Role::Modify));
    LETO_CHECK(validateAudience(audience));
    const NamespaceInfo &info = branch.target().info;
    LETO_TRY(gray, loadGray(script.call.ledger, info));
    if (!gray)
        return branch.begin(audience);
    if (gray->audience == audience)
        return {};
    LETO_CHECK(script.submit(script.changeOf({wideningOf(info, *gray, audience)}, gray->title)));
    // Unreleased edits of the branch were proposed against the gray change that has just been replaced.
    LETO_TRY(widened, ScriptDraft::at(script, path, Role::Modify));
    return widened.proposeIfPossible();
}

} // namespace leto::service::open_api
