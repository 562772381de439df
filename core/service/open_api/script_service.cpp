#include "core/service/open_api/script_service.h"

#include "core/service/core.h"
#include "core/service/open_api/script_draft.h"
#include "core/store/tables/proposal_tables.h"

namespace leto::service::open_api {
namespace {

/// Null if it has been revoked or has expired. One whose user is not confirmed just now can come back.
const TokenInfo *findLivingToken(const Call &call, const std::string &hash)
{
    const TokenInfo *token = call.access().findToken(hash);
    return token && token->expires.value_or(Time::max()) > call.now ? token : nullptr;
}

Result<> catchUpProposal(const ScriptCall &script, const Target &target)
{
    const NamespaceInfo *info = script.call.ledger.findById(target.info.id);
    if (!info || info->deleted || !script.call.may(Role::Modify, *info))
        return {};
    LETO_TRY(draft, ScriptDraft::load(script, {*info, target.isBranch}));
    return draft.proposeIfPossible();
}

Result<> findNeglectedDrafts(Call &call, LaggingDrafts &lagging)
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
        lagging.add(draft.id, {caller, {{name.namespaceId, {}}, name.isBranch}});
    }
    return {};
}

} // namespace

void ScriptService::tick()
{
    for (const auto &[id, lagging] : m_lagging.takePaused())
        catchUp(id, lagging);
    if (takeSweep())
        m_core.runForAnyone(
            request::Lane::SlowRead, {}, [this](Call &call) { return findNeglectedDrafts(call, m_lagging); },
            [](const Result<> &) {});
}

/// Edits that were accepted reach the proposal even if their token has gone since, or a part could pass for the whole.
void ScriptService::catchUp(const std::string &draftId, const LaggingDrafts::Lagging &lagging)
{
    m_core.runForAnyone(
        request::Lane::Write, lagging.caller,
        [this, draftId, target = lagging.target](Call &call) -> Result<> {
            const Result<> caughtUp = call.ledger.attempt([&] { return catchUpProposal(scriptCall(call), target); });
            const bool mayWorkLater = !caughtUp && caughtUp.error().kind == ErrorKind::Unavailable;
            if (mayWorkLater || findLivingToken(call, call.caller().tokenHash))
                return caughtUp;
            return store::deleteOpenDraft(call.ledger.database(), draftId);
        },
        [this, draftId, lagging](const Result<> &result) {
            if (!result && result.error().kind == ErrorKind::Busy)
                m_lagging.add(draftId, lagging);
        });
}

bool ScriptService::takeSweep()
{
    const std::scoped_lock lock(m_mutex);
    if (!m_nextSweep.hasExpired())
        return false;
    m_nextSweep.setRemainingTime(std::chrono::minutes(1));
    return true;
}

} // namespace leto::service::open_api
