#include "core/client/apollo/submission.h"

#include "core/client/apollo/planning.h"
#include "core/document/document.h"
#include "core/document/key_names.h"
#include "core/model/change/digest.h"

namespace leto::portal {
namespace {

/// Refuses what would overwrite or ship the work of others.
Result<> checkClear(const std::vector<Step> &steps)
{
    std::vector<Conflict> conflicts;
    bool isUnreleased = false;
    for (const Step &step : steps) {
        const Snapshot released = leto::keysOf(step.address.documentKind(), step.found.published.values);
        for (const Conflict &conflict : step.conflicts) {
            isUnreleased |= !agree(conflict.theirs, released.find(conflict.key)) && !hunkLineOf(conflict.key);
            conflicts.push_back(conflict);
        }
    }
    if (!conflicts.empty()) {
        std::vector<std::string> keys;
        std::ranges::transform(conflicts, std::back_inserter(keys), &Conflict::key);
        Failure failure = fail(ErrorKind::Conflict,
                               isUnreleased ? QObject::tr("Someone else has edited %1 and not released it. Release or "
                                                          "revoke that in the portal first. Nothing was written")
                                            : QObject::tr("Someone else has changed %1. Nothing was written"),
                               nameKeys(keys));
        failure.value().conflicts = std::make_shared<const std::vector<Conflict>>(std::move(conflicts));
        return failure;
    }
    for (const Step &step : steps) {
        std::vector<std::string> keys;
        std::ranges::transform(step.unreleased, std::back_inserter(keys), &Entry::key);
        if (!keys.empty())
            return fail(ErrorKind::Conflict,
                        QObject::tr("%1 has unreleased edits that a release would ship too: %2. Read them and include "
                                    "them in the change, or revoke them in the portal. Nothing was written"),
                        step.address.toString(), nameKeys(keys));
    }
    return {};
}

class Submission {
public:
    Submission(Portal &portal, const request::Submit &request, std::string user, std::vector<Step> steps)
        : m_portal(portal), m_request(request), m_user(std::move(user)), m_steps(std::move(steps)),
          m_releases(m_steps.size()), m_fingerprint(fingerprint(request.change))
    {
    }

    Result<Receipt> run(const ReleaseHandler &onRelease)
    {
        // Everything is written before anything is released, so that most failures can still be taken back whole.
        for (std::size_t i = 0; i < m_steps.size(); ++i) {
            if (auto written = write(i); !written)
                return abandon(i, written.error());
        }
        Receipt receipt{m_request.change.id, m_fingerprint};
        for (std::size_t i = 0; i < m_steps.size(); ++i) {
            if (auto released = m_steps[i].releases ? release(i, onRelease) : Result<>(); !released)
                return needsColleague(released.error()) ? leaveSaved(i) : abandon(i, released.error());
            receipt.outcomes.push_back(
                outcomeOf(m_steps[i], m_releases[i] ? m_releases[i] : m_steps[i].found.published.release.number));
        }
        return receipt;
    }

private:
    Writer writerOf(const Step &step) const { return {m_portal, step.address, m_user}; }

    Result<> write(std::size_t index)
    {
        Step &step = m_steps[index];
        if (step.isMissing)
            LETO_CHECK(writerOf(step).create(m_made));
        m_begun = index + 1;
        if (step.writes.empty())
            return {};
        // The writes to earlier namespaces took time, in which someone may have saved one of these keys.
        if (index > 0) {
            LETO_TRY(now, m_portal.read(step.address));
            for (const Write &write : step.writes) {
                if (!sameItem(now.working.items.find(write.key()), write.before)) {
                    m_begun = index;
                    return fail(ErrorKind::Conflict, QObject::tr("Someone else has just edited %1"),
                                inQuotes(write.key()));
                }
            }
        }
        return writerOf(step).write(step.found.working, step.writes);
    }

    Result<> release(std::size_t index, const ReleaseHandler &onRelease)
    {
        const Step &step = m_steps[index];
        LETO_TRY(now, m_portal.read(step.address));
        if (const auto keys = differingKeys(step.target, now.working.items); !keys.empty())
            return fail(ErrorKind::Conflict, QObject::tr("Someone else has just edited %1"), nameKeys(keys));
        if (now.published.release.number != step.found.published.release.number)
            return fail(ErrorKind::Conflict, QObject::tr("Someone else has just released or rolled back"));

        const Change &change = m_request.change;
        const bool isUntitled = toQString(change.title).trimmed().isEmpty();
        const Release wanted{.title = isUntitled ? suggestTitle(change) : change.title,
                             .origin = change.origin,
                             .changeId = change.id,
                             .fingerprint = m_fingerprint};
        Result<Published> published = writerOf(step).release(wanted, !m_request.emergency.empty());
        if (!published && published.error().kind == ErrorKind::OutcomeUnknown) {
            // Apollo may still be at it, so taking the writes back could give it half of them to release.
            Result<Published> latest = m_portal.latest(step.address);
            if (latest && latest->release.changeId == change.id)
                published = std::move(latest);
            else
                m_inDoubt = index;
        }
        LETO_CHECK(published);
        m_releases[index] = published->release.number;
        onRelease(step.address, *published);
        if (const auto keys = differingKeys(step.target, published->values); !keys.empty())
            return fail(ErrorKind::Conflict,
                        QObject::tr("Someone else edited %1 at the moment of the release, which shipped their edit "
                                    "unread. Check it now"),
                        nameKeys(keys));
        return {};
    }

    /// The writes that would restore the keys which still hold what this submit wrote.
    static std::vector<Write> reversal(const Step &step, const WorkingCopy &copy)
    {
        std::vector<Write> writes;
        for (const Write &write : step.writes) {
            if (sameItem(copy.items.find(write.key()), write.after))
                writes.push_back({write.after, write.before});
        }
        return writes;
    }

    static std::vector<std::string> keysOf(const std::vector<Write> &writes)
    {
        std::vector<std::string> keys;
        std::ranges::transform(writes, std::back_inserter(keys), &Write::key);
        return keys;
    }

    /// Says what remains, if anything does.
    std::optional<QString> undo(const Step &step)
    {
        const std::string address = step.address.toString();
        const QString unknown =
            fill(QObject::tr("These edits may remain in %1, unreleased: %2."), address, nameKeys(keysOf(step.writes)));
        Result<Content> now = m_portal.read(step.address);
        if (!now)
            return unknown;
        const std::vector<Write> writes = reversal(step, now->working);
        if (writes.empty())
            return std::nullopt;
        if (now->published.release.number != step.found.published.release.number)
            return fill(
                QObject::tr("Someone else has released %1 meanwhile, perhaps with these edits, which stay: %2."),
                address, nameKeys(keysOf(writes)));
        // Whatever fails here shows in the next read.
        std::ignore = writerOf(step).write(now->working, writes);
        now = m_portal.read(step.address);
        if (!now)
            return unknown;
        if (const std::vector<Write> left = reversal(step, now->working); !left.empty())
            return fill(QObject::tr("These edits remain in %1, unreleased: %2."), address, nameKeys(keysOf(left)));
        return std::nullopt;
    }

    /// With namespace.lock.switch on, whoever has edited a namespace may not release it.
    static bool needsColleague(const Error &error)
    {
        return error.message.contains(u"can not be published by yourself");
    }

    /// Every change takes two people on such a portal, so taking the edits back would leave no way to make it.
    Failure leaveSaved(std::size_t refused) const
    {
        QStringList lines{QObject::tr("Apollo lets only someone else release what you have edited.")};
        for (std::size_t i = 0; i < m_steps.size(); ++i) {
            if (m_steps[i].releases)
                lines << fill(i < refused ? QObject::tr("%1 has been released.")
                                          : QObject::tr("The edits are saved in %1, unreleased."),
                              m_steps[i].address.toString());
        }
        lines << QObject::tr("A colleague can release them in the portal, or submit this same change.");
        return fail(ErrorKind::Forbidden, QStringLiteral("%1"), lines.join(u'\n'));
    }

    Failure abandon(std::size_t failed, const Error &cause)
    {
        QStringList remains;
        for (std::size_t i = 0; i < m_steps.size(); ++i) {
            const Step &step = m_steps[i];
            if (m_releases[i] != 0 || step.isDone)
                remains.append(fill(QObject::tr("%1 has been released."), step.address.toString()));
            else if (m_inDoubt == i)
                remains.append(fill(QObject::tr("The edits are saved in %1, and may or may not have been released."),
                                    step.address.toString()));
            else if (const auto left = i < m_begun && !step.writes.empty() ? undo(step) : std::nullopt)
                remains.append(*left);
        }
        const bool isClean = remains.isEmpty();
        if (isClean)
            remains.append(QObject::tr("Nothing was released, and no edit of this change remains."));
        else if (m_releases.back() == 0)
            remains.append(QObject::tr("Submit the change again to finish."));
        if (isClean && cause.kind == ErrorKind::OutcomeUnknown)
            remains.append(QObject::tr("If Apollo handles that request late, it will show as an unreleased edit."));
        if (!m_made.isEmpty())
            remains.append(fill(QObject::tr("What was created stays: %1."), m_made.join(u", ")));

        // These two kinds tell a caller whether anything may have been written.
        ErrorKind kind = cause.kind;
        if (kind == ErrorKind::OutcomeUnknown || kind == ErrorKind::Unavailable)
            kind = isClean ? ErrorKind::Unavailable : ErrorKind::OutcomeUnknown;
        return fail(kind, QStringLiteral("%1: %2\n%3"), m_steps[failed].address.toString(), cause.message,
                    remains.join(u'\n'));
    }

    Portal &m_portal;
    const request::Submit &m_request;
    std::string m_user;
    std::vector<Step> m_steps;
    /// For each step, the release that it has made, or 0.
    std::vector<ReleaseNumber> m_releases;
    std::string m_fingerprint;
    /// How many steps may have written something.
    std::size_t m_begun = 0;
    std::optional<std::size_t> m_inDoubt;
    QStringList m_made;
};

} // namespace

Result<Receipt> submit(Portal &portal, const request::Submit &request, const ReleaseHandler &onRelease)
{
    LETO_TRY(user, portal.user());
    LETO_TRY(steps, plan(portal, request.change));
    if (std::optional<Receipt> earlier = earlierReceipt(request.change, steps))
        return std::move(*earlier);
    LETO_CHECK(checkClear(steps));
    LETO_TRY(findings, findingsOf(portal, steps, request.change.origin));
    for (Finding &finding : findings)
        finding.remedy.clear();
    LETO_CHECK(refuseWithoutConsent(request.accept.lacking(findings)));
    LETO_TRY(receipt, Submission(portal, request, std::move(user), std::move(steps)).run(onRelease));
    receipt.findings = std::move(findings);
    return std::move(receipt);
}

} // namespace leto::portal
