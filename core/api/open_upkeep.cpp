#include "core/api/open_upkeep.h"

#include "core/api/open_draft.h"
#include "core/service/core.h"
#include "core/store/proposal_tables.h"

namespace leto::openapi {
namespace {

/// Null if it has been revoked or has expired. A token whose user is disabled can come back.
const TokenInfo *findLivingToken(const Call &call, const std::string &hash)
{
    const auto found = call.access().tokens.find(hash);
    const bool lives = found != call.access().tokens.end() && found->second.expires.value_or(Time::max()) > call.now;
    return lives ? &found->second : nullptr;
}

Result<> catchUpProposal(Call &call, DraftKeeper &drafts, const Target &target)
{
    const NamespaceInfo *info = call.ledger.findById(target.info.id);
    if (!info || info->deleted || !call.may(Role::Modify, *info))
        return {};
    const Fields none;
    const OpenCall open{call, drafts, none, none};
    LETO_TRY(draft, Draft::load(open, {*info, target.isBranch}));
    return draft.proposeIfPossible();
}

/// Edits that were accepted reach the proposal even if their token has gone since, or a part could pass for the whole.
void tendDraft(Core &core, DraftKeeper &drafts, const std::string &id, const DraftKeeper::Lagging &lagging)
{
    core.runForAnyone(
        request::Lane::Write, lagging.caller,
        [&drafts, id, target = lagging.target](Call &call) -> Result<> {
            const Result<> caughtUp = call.ledger.attempt([&] { return catchUpProposal(call, drafts, target); });
            const bool mayWorkLater = !caughtUp && caughtUp.error().kind == ErrorKind::Unavailable;
            if (mayWorkLater || findLivingToken(call, call.caller().tokenHash))
                return caughtUp;
            return store::deleteOpenDraft(call.ledger.database(), id);
        },
        [&drafts, id, lagging](const Result<> &result) {
            if (!result && result.error().kind == ErrorKind::Busy)
                drafts.noteLagging(id, lagging);
        });
}

Result<> noteNeglectedDrafts(Call &call, DraftKeeper &drafts)
{
    LETO_TRY(stored, store::loadOpenDrafts(call.ledger.database()));
    for (const store::OpenDraft &draft : stored) {
        const DraftName name = DraftName::of(draft);
        const TokenInfo *token = findLivingToken(call, name.tokenHash);
        if (token && draft.writes == draft.proposed)
            continue;
        LETO_TRY(proposal, store::loadProposal(call.ledger.database(), draft.proposal));
        const Caller caller{.source = "local",
                            .tokenHash = name.tokenHash,
                            .onBehalfOf = draft.editor,
                            .account = proposal && draft.writes > draft.proposed ? proposal->author : ""};
        drafts.noteLagging(draft.id, {caller, {{name.namespaceId, {}}, name.isBranch}});
    }
    return {};
}

} // namespace

void tendDrafts(Core &core, DraftKeeper &drafts)
{
    for (const auto &[id, lagging] : drafts.takePaused())
        tendDraft(core, drafts, id, lagging);
    if (drafts.takeSweep())
        core.runForAnyone(
            request::Lane::SlowRead, {}, [&drafts](Call &call) { return noteNeglectedDrafts(call, drafts); },
            [](const Result<> &) {});
}

} // namespace leto::openapi
