#include "core/api/open_handlers.h"
#include "core/api/open_json.h"
#include "core/model/compose.h"
#include "core/model/digest.h"
#include "core/model/validate.h"
#include "core/service/grays.h"
#include "core/service/handlers.h"

#include <QStringList>

// Apollo has a stack of releases: each call pushes one, even with nothing edited, and a rollback pops one. Leto's log
// only grows, and only by changes. So a call that changed nothing is noted as an echo of the current release, and a
// rollback as standing for the release that it brought back.
namespace leto::openapi {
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
Result<store::OpenRelease> latestOf(const OpenCall &open, const NamespaceInfo &info)
{
    LETO_TRY(number, store::loadRestoredRelease(open.database(), info.id, info.release));
    LETO_TRY(noted, store::loadOpenRelease(open.database(), info.id, number));
    if (noted)
        return std::move(*noted);
    LETO_TRY(history, store::loadHistory(open.database(), info, {info.id, {}, number + 1, 1}));
    const Release release = history.empty() ? Release{} : history.front().release;
    return store::OpenRelease{
        number, 0, release.title, {}, release.onBehalfOf.empty() ? release.author : release.onBehalfOf, release.time};
}

/// As the namespace or branch is now, which is later than `target` knows after a write.
Reply latestJson(const OpenCall &open, Target target)
{
    const NamespaceInfo &info = target.info = *open.call.ledger.findById(target.info.id);
    if (info.release == 0 && !target.isBranch)
        return {};
    LETO_TRY(position, open.released(info));
    if (!target.isBranch) {
        LETO_TRY(latest, latestOf(open, info));
        return releaseJson(target, releaseIdOf(info, latest.number, latest.echo), latest, position.items);
    }
    LETO_TRY(gray, service::loadGray(open.call.ledger, info));
    if (!gray)
        return {};
    return releaseJson(target, gray->revision, {0, 0, gray->title, {}, gray->author, gray->time},
                       withGray(position.items, *gray));
}

Result<store::OpenRelease> releaseInBody(const OpenCall &open)
{
    LETO_TRY(title, open.body.required("releaseTitle"));
    LETO_TRY(comment, open.body.label("releaseComment"));
    return store::OpenRelease{0, 0, std::move(title), std::move(comment), open.actor(), open.call.now};
}

/// Notes a call that found the namespace as `before`.
Result<> noteRelease(const OpenCall &open, const NamespaceInfo &before, store::OpenRelease release)
{
    release.number = open.call.ledger.findById(before.id)->release;
    if (release.number == before.release) {
        LETO_TRY(latest, latestOf(open, before));
        release.number = latest.number;
        release.echo = std::min(latest.echo + 1, EchoesPerRelease - 1);
    }
    return store::saveOpenRelease(open.database(), before.id, release);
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
Result<bool> releaseDraft(const OpenCall &open, Draft &draft, const store::OpenRelease &release)
{
    LETO_CHECK(withWayOn(draft.propose(release.title)));
    if (!draft.proposal())
        return false;
    const Proposal &proposal = *draft.proposal();
    if (!release.comment.empty() && std::ranges::count(proposal.events, release.comment, &ProposalEvent::text) == 0)
        LETO_CHECK(service::handle(open.call, request::ReviewProposal{proposal.id, Verdict::Comment, release.comment}));
    LETO_CHECK(withWayOn(open.release(proposal)));
    LETO_CHECK(draft.discard());
    return true;
}

Reply releaseBranch(const OpenCall &open, Draft &draft, const store::OpenRelease &release)
{
    LETO_TRY(deleted, open.body.texts("grayDelKeys"));
    for (const std::string &key : deleted)
        LETO_CHECK(validateKey(key));
    for (const std::string &key : deleted)
        LETO_CHECK(draft.put(key, nullptr));
    LETO_CHECK(releaseDraft(open, draft, release));
    LETO_TRY(sent, latestJson(open, draft.target()));
    return sent.empty() ? releaseJson(draft.target(), 0, release, draft.released()) : std::move(sent);
}

/// The namespace whose latest release has the id.
Result<NamespaceInfo> findByLatestId(const OpenCall &open, std::string_view env, std::int64_t id)
{
    for (const auto &[key, info] : open.call.ledger.namespaces()) {
        if (info.deleted || !sameName(info.address.env, env) || id < releaseIdOf(info, 1, 0)
            || id >= releaseIdOf(info, info.release + 1, 0) || !open.call.may(Role::View, info))
            continue;
        LETO_TRY(latest, latestOf(open, info));
        if (releaseIdOf(info, latest.number, latest.echo) == id)
            return info;
    }
    return fail(ErrorKind::Invalid, QObject::tr("%1 is not the latest release of a namespace in %2 that %3 may view"),
                id, env, open.call.user());
}

} // namespace

Reply getLatestRelease(const OpenCall &open)
{
    LETO_TRY(target, open.target(Role::View));
    return latestJson(open, target);
}

Reply createRelease(const OpenCall &open)
{
    LETO_TRY(draft, Draft::named(open, Role::Release));
    LETO_TRY(release, releaseInBody(open));
    if (draft.target().isBranch)
        return releaseBranch(open, draft, release);
    const NamespaceInfo &info = draft.target().info;
    LETO_TRY(released, releaseDraft(open, draft, release));
    // The approver released it while the script waited, so that is the release which a rollback must undo.
    if (!released && draft.wasReleased())
        return latestJson(open, draft.target());
    if (!released && info.release == 0) {
        ItemChangeSet set = editOf(info, {});
        set.setReleasesEmpty(true);
        LETO_CHECK(open.submit(open.changeOf({std::move(set)}, release.title)));
    } else if (!released) {
        LETO_CHECK(open.call.audit("submit", info.address.toString(), QStringLiteral("no effect")));
    }
    LETO_CHECK(noteRelease(open, info, release));
    return latestJson(open, draft.target());
}

Reply rollBack(const OpenCall &open)
{
    LETO_TRY(env, open.parameters.name("env"));
    LETO_TRY(id, open.parameters.number("releaseId", 0));
    LETO_TRY(info, findByLatestId(open, env, id));
    LETO_CHECK(open.call.require(Role::Release, info.address, info.id));
    LETO_TRY(latest, latestOf(open, info));
    if (latest.echo > 0) {
        LETO_CHECK(store::deleteOpenRelease(open.database(), info.id, latest));
        LETO_CHECK(open.call.audit("submit", info.address.toString(), QStringLiteral("no effect")));
        return {};
    }
    if (latest.number == 1)
        return fail(ErrorKind::Invalid, QObject::tr("%1 has no earlier release to go back to"),
                    info.address.toString());
    LETO_TRY(earlier, store::loadRestoredRelease(open.database(), info.id, latest.number - 1));
    LETO_TRY(from, open.released(info));
    LETO_TRY(to, open.call.ledger.load(info, earlier));
    const Catalog catalog{.storeId = open.call.ledger.storeId(), .user = open.call.user()};
    LETO_TRY(receipt, open.submit(rollbackOf(catalog, {info, from.release, from.items}, {info, to.release, to.items})));
    if (const Outcome &outcome = receipt.outcomes.front(); outcome.released)
        LETO_CHECK(store::saveRestoredRelease(open.database(), info.id, outcome.release, earlier));
    return {};
}

Reply mergeBranch(const OpenCall &open)
{
    LETO_TRY(branch, Draft::named(open, Role::Release));
    LETO_TRY(release, releaseInBody(open));
    LETO_TRY(deletesBranch, open.parameters.flag("deleteBranch", true));
    const NamespaceInfo &info = branch.target().info;
    LETO_TRY(trunk, Draft::load(open, {info}));
    LETO_TRY(unreleased, trunk.entries());
    if (!unreleased.empty())
        return fail(ErrorKind::Invalid, QObject::tr("This token has unreleased edits in %1: release them first"),
                    info.address.toString());
    LETO_TRY(entries, branch.entries());
    if (info.gray != 0 || !entries.empty()) {
        ItemChangeSet set = editOf(info, std::move(entries));
        if (info.gray != 0)
            set.kind = kind::EndGray{info.gray};
        LETO_CHECK(withWayOn(open.submit(open.changeOf({std::move(set)}, release.title))));
    }
    LETO_CHECK(noteRelease(open, info, release));
    LETO_CHECK(branch.discard());
    if (!deletesBranch) {
        LETO_TRY(next, Draft::load(open, {*open.call.ledger.findById(info.id), true}));
        LETO_CHECK(next.begin(branch.audience()));
    }
    return latestJson(open, {info});
}

} // namespace leto::openapi
