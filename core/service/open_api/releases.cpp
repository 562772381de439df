#include "core/service/open_api/releases.h"

#include "core/document/gray.h"
#include "core/model/change/compose.h"
#include "core/model/change/digest.h"
#include "core/model/change/validate.h"
#include "core/service/handlers.h"
#include "core/service/open_api/script_draft.h"
#include "core/service/served/grays.h"

#include <QStringList>

namespace leto::service::open_api {
namespace {

constexpr std::int64_t EchoesPerRelease = std::int64_t{1} << 20;
constexpr qsizetype ConflictsNamed = 20;

/// An id must name its namespace, and exist for releases that no script made. So each namespace counts from a point
/// drawn from its own id, low enough for JavaScript to hold the sum exactly.
std::int64_t releaseIdOf(const NamespaceInfo &info, ReleaseNumber number, std::int64_t echo)
{
    return std::stoll(digest(info.id).substr(0, 13), nullptr, 16) + number * EchoesPerRelease + echo;
}

/// The top of the stack. The namespace has a release.
Result<store::OpenRelease> latestOf(const ScriptCall &script, const NamespaceInfo &info)
{
    LETO_TRY(number, store::loadRestoredRelease(script.database(), info.id, info.release));
    LETO_TRY(noted, store::loadOpenRelease(script.database(), info.id, number));
    if (noted)
        return std::move(*noted);
    LETO_TRY(history, store::loadHistory(script.database(), info, {info.id, {}, number + 1, 1}));
    const Release release = history.empty() ? Release{} : history.front().release;
    return store::OpenRelease{
        number, 0, release.title, {}, release.onBehalfOf.empty() ? release.author : release.onBehalfOf, release.time};
}

/// As the namespace or branch is now, which is later than `target` knows after a write.
Result<LatestRelease> latestViewOf(const ScriptCall &script, Target target)
{
    const NamespaceInfo &info = target.info = *script.call.ledger.findById(target.info.id);
    if (info.release == 0 && !target.isBranch)
        return LatestRelease();
    LETO_TRY(position, script.released(info));
    if (!target.isBranch) {
        LETO_TRY(latest, latestOf(script, info));
        return ReleaseView{target,
                           releaseIdOf(info, latest.number, latest.echo),
                           {latest.title, latest.comment},
                           latest.author,
                           latest.time,
                           shownItems(info, position.items)};
    }
    LETO_TRY(gray, loadGray(script.call.ledger, info));
    if (!gray)
        return LatestRelease();
    LETO_TRY(items, withGray(info.documentKind(), position.items, *gray));
    return ReleaseView{target, gray->revision, {gray->title}, gray->author, gray->time, shownItems(info, items)};
}

/// Notes a call that found the namespace as `before`.
Result<> noteRelease(const ScriptCall &script, const NamespaceInfo &before, const ReleaseNote &note)
{
    store::OpenRelease release{
        script.call.ledger.findById(before.id)->release, 0, note.title, note.comment, script.actor(), script.call.now};
    if (release.number == before.release) {
        LETO_TRY(latest, latestOf(script, before));
        release.number = latest.number;
        release.echo = std::min(latest.echo + 1, EchoesPerRelease - 1);
    }
    return store::saveOpenRelease(script.database(), before.id, release);
}

/// Tells a script, which sees only the message, how to go on from a conflict.
template<typename T>
Result<T> withWayOn(Result<T> result)
{
    if (result || !result.error().conflicts)
        return result;
    QStringList keys;
    for (const Conflict &conflict : *result.error().conflicts)
        keys.append(inQuotes(conflict.key));
    const QString list = keys.mid(0, ConflictsNamed).join(", ") + (keys.size() > ConflictsNamed ? ", ..." : "");
    return fail(ErrorKind::Conflict,
                QObject::tr("Nothing was released: someone else has changed %1 since this token did. releases/latest "
                            "has their values. Write or delete each of these keys again, then release"),
                list);
}

/// Returns whether the draft had anything to release.
Result<bool> releaseDraft(const ScriptCall &script, ScriptDraft &draft, const ReleaseNote &note)
{
    LETO_CHECK(withWayOn(draft.propose(note.title)));
    if (!draft.proposal())
        return false;
    const Proposal &proposal = *draft.proposal();
    if (!note.comment.empty() && std::ranges::count(proposal.events, note.comment, &ProposalEvent::text) == 0)
        LETO_CHECK(handle(script.call, request::ReviewProposal{proposal.id, Verdict::Comment, note.comment}));
    LETO_CHECK(withWayOn(script.release(proposal)));
    LETO_CHECK(draft.discard());
    return true;
}

Result<LatestRelease> releaseBranch(const ScriptCall &script, ScriptDraft &draft, const ReleaseNote &note,
                                    std::span<const std::string> deletedKeys)
{
    for (const std::string &key : deletedKeys) {
        LETO_CHECK(validateKey(key));
        LETO_CHECK(draft.put(key, nullptr));
    }
    LETO_CHECK(releaseDraft(script, draft, note));
    LETO_TRY(sent, latestViewOf(script, draft.target()));
    return std::move(sent).value_or(ReleaseView{draft.target(), 0, note, script.actor(), script.call.now,
                                                shownItems(draft.target().info, draft.released())});
}

/// The namespace whose latest release has the id.
Result<NamespaceInfo> findByLatestId(const ScriptCall &script, std::string_view env, std::int64_t id)
{
    for (const NamespaceInfo *visible : script.call.visibleWithin({})) {
        const NamespaceInfo &info = *visible;
        if (info.deleted || !sameName(info.address.env, env) || id < releaseIdOf(info, 1, 0)
            || id >= releaseIdOf(info, info.release + 1, 0))
            continue;
        LETO_TRY(latest, latestOf(script, info));
        if (releaseIdOf(info, latest.number, latest.echo) == id)
            return info;
    }
    return fail(ErrorKind::Invalid, QObject::tr("%1 is not the latest release of a namespace in %2 that %3 may view"),
                id, env, script.call.user());
}

} // namespace

Result<LatestRelease> readLatestRelease(const ScriptCall &script, const Path &path)
{
    LETO_TRY(target, script.find(path, Role::View));
    return latestViewOf(script, target);
}

Result<LatestRelease> createRelease(const ScriptCall &script, const Path &path, const ReleaseNote &note,
                                    std::span<const std::string> deletedKeys)
{
    LETO_TRY(draft, ScriptDraft::at(script, path, Role::Release));
    if (draft.target().isBranch)
        return releaseBranch(script, draft, note, deletedKeys);
    const NamespaceInfo &info = draft.target().info;
    LETO_TRY(released, releaseDraft(script, draft, note));
    // The approver released it while the script waited, so that is the release which a rollback must undo.
    if (!released && draft.wasReleased())
        return latestViewOf(script, draft.target());
    if (!released && info.release == 0) {
        ItemChangeSet set = editOf(info, {});
        set.setReleasesEmpty(true);
        LETO_CHECK(script.submit(script.changeOf({std::move(set)}, note.title)));
    } else if (!released) {
        LETO_CHECK(script.call.audit("submit", info.address.toString(), QStringLiteral("no effect")));
    }
    LETO_CHECK(noteRelease(script, info, note));
    return latestViewOf(script, draft.target());
}

Result<> rollBack(const ScriptCall &script, std::string_view env, std::int64_t id)
{
    LETO_TRY(info, findByLatestId(script, env, id));
    LETO_CHECK(script.call.require(Role::Release, info.address, info.id));
    LETO_TRY(latest, latestOf(script, info));
    if (latest.echo > 0) {
        LETO_CHECK(store::deleteOpenRelease(script.database(), info.id, latest));
        LETO_CHECK(script.call.audit("submit", info.address.toString(), QStringLiteral("no effect")));
        return {};
    }
    if (latest.number == 1)
        return fail(ErrorKind::Invalid, QObject::tr("%1 has no earlier release to go back to"),
                    info.address.toString());
    LETO_TRY(earlier, store::loadRestoredRelease(script.database(), info.id, latest.number - 1));
    LETO_TRY(from, script.released(info));
    LETO_TRY(to, script.call.ledger.load(info, earlier));
    const Catalog catalog{.storeId = script.call.ledger.storeId(), .user = script.call.user()};
    LETO_TRY(receipt,
             script.submit(rollbackOf(catalog, {info, from.release, from.items}, {info, to.release, to.items})));
    if (const Outcome &outcome = receipt.outcomes.front(); outcome.released)
        LETO_CHECK(store::saveRestoredRelease(script.database(), info.id, outcome.release, earlier));
    return {};
}

Result<LatestRelease> mergeBranch(const ScriptCall &script, const Path &path, const ReleaseNote &note,
                                  bool deletesBranch)
{
    LETO_TRY(branch, ScriptDraft::at(script, path, Role::Release));
    const NamespaceInfo &info = branch.target().info;
    LETO_TRY(trunk, ScriptDraft::load(script, {info}));
    LETO_TRY(unreleased, trunk.entries());
    if (!unreleased.empty())
        return fail(ErrorKind::Invalid, QObject::tr("This token has unreleased edits in %1: release them first"),
                    info.address.toString());
    LETO_TRY(entries, branch.entries());
    if (info.gray != 0 || !entries.empty()) {
        ItemChangeSet set = editOf(info, std::move(entries));
        if (info.gray != 0)
            set.kind = kind::EndGray{info.gray};
        LETO_CHECK(withWayOn(script.submit(script.changeOf({std::move(set)}, note.title))));
    }
    LETO_CHECK(noteRelease(script, info, note));
    LETO_CHECK(branch.discard());
    if (!deletesBranch) {
        LETO_TRY(next, ScriptDraft::load(script, {*script.call.ledger.findById(info.id), true}));
        LETO_CHECK(next.begin(branch.audience()));
    }
    return latestViewOf(script, {info});
}

} // namespace leto::service::open_api
