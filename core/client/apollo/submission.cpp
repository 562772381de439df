#include "core/client/apollo/submission.h"

#include "core/document/document.h"
#include "core/document/key_names.h"

namespace leto::portal {
namespace {

/// The writes that would restore the keys which still hold what this submit wrote.
std::vector<Write> reversal(const Step &step, const WorkingCopy &copy)
{
    std::vector<Write> writes;
    for (const Write &write : step.writes) {
        if (sameItem(copy.items.find(write.key()), write.after))
            writes.push_back({write.after, write.before});
    }
    return writes;
}

std::vector<std::string> keysWritten(const std::vector<Write> &writes)
{
    std::vector<std::string> keys;
    std::ranges::transform(writes, std::back_inserter(keys), &Write::key);
    return keys;
}

/// With namespace.lock.switch on, whoever has edited a namespace may not release it.
bool needsColleague(const Error &error)
{
    return error.message.contains(u"can not be published by yourself");
}

} // namespace

Submission::Submission(Portal &portal, const Change &change, bool isEmergency, ReleaseHandler onRelease)
    : foreign::Submission(change, capabilitiesOf(portal.settings(), portal.link().hasLogin())), m_portal(portal),
      m_isEmergency(isEmergency), m_onRelease(std::move(onRelease))
{
}

Result<> Submission::merge()
{
    LETO_TRY(steps, plan(m_portal, change(), changeFingerprint()));
    m_steps = std::move(steps);
    return {};
}

Result<std::vector<Finding>> Submission::findings()
{
    return findingsOf(m_portal, m_steps, change().origin);
}

Result<> Submission::checkClear() const
{
    std::vector<Conflict> conflicts;
    bool isUnreleased = false;
    for (const Step &step : m_steps) {
        const Snapshot released = leto::keysOf(step.info.address.documentKind(), step.found.published.values);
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
    for (const Step &step : m_steps) {
        std::vector<std::string> keys;
        std::ranges::transform(step.unreleased, std::back_inserter(keys), &Entry::key);
        if (!keys.empty())
            return fail(ErrorKind::Conflict,
                        QObject::tr("%1 has unreleased edits that a release would ship too: %2. Read them and include "
                                    "them in the change, or revoke them in the portal. Nothing was written"),
                        step.info.address.toString(), nameKeys(keys));
    }
    return {};
}

Result<Submission::Landing> Submission::write()
{
    LETO_TRY(user, m_portal.user());
    m_user = std::move(user);
    // Everything is saved before anything is released, so that most failures can still be taken back whole.
    for (std::size_t i = 0; i < m_steps.size(); ++i) {
        if (auto saved = save(i); !saved)
            return abandon(i, saved.error());
    }
    for (std::size_t i = 0; i < m_steps.size(); ++i) {
        if (auto released = m_steps[i].releases && !m_steps[i].isDone ? release(i) : Result<>(); !released)
            return needsColleague(released.error()) ? leaveSaved(i) : abandon(i, released.error());
    }
    return Landing::Landed;
}

Result<> Submission::save(std::size_t index)
{
    Step &step = m_steps[index];
    if (step.acts)
        LETO_CHECK(writerOf(step).create(m_made));
    m_begun = index + 1;
    if (step.writes.empty())
        return {};
    // The writes to earlier namespaces took time, in which someone may have saved one of these keys.
    if (index > 0) {
        LETO_TRY(now, m_portal.read(step.info.address));
        for (const Write &write : step.writes) {
            if (!sameItem(now.working.items.find(write.key()), write.before)) {
                m_begun = index;
                return fail(ErrorKind::Conflict, QObject::tr("Someone else has just edited %1"), inQuotes(write.key()));
            }
        }
    }
    return writerOf(step).write(step.found.working, step.writes);
}

Result<> Submission::release(std::size_t index)
{
    const Step &step = m_steps[index];
    LETO_TRY(now, m_portal.read(step.info.address));
    if (const auto keys = differingKeys(step.target, now.working.items); !keys.empty())
        return fail(ErrorKind::Conflict, QObject::tr("Someone else has just edited %1"), nameKeys(keys));
    if (now.published.release.number != step.found.published.release.number)
        return fail(ErrorKind::Conflict, QObject::tr("Someone else has just released or rolled back"));

    const Release wanted{
        .title = title(), .origin = change().origin, .changeId = change().id, .fingerprint = changeFingerprint()};
    Result<Published> published = writerOf(step).release(wanted, m_isEmergency);
    if (!published && published.error().kind == ErrorKind::OutcomeUnknown) {
        // Apollo may still be at it, so taking the writes back could give it half of them to release.
        Result<Published> latest = m_portal.latest(step.info.address);
        if (latest && latest->release.changeId == change().id)
            published = std::move(latest);
        else
            m_inDoubt = index;
    }
    LETO_CHECK(published);
    noteWritten(index, published->release.number);
    m_onRelease(step.info.address, *published);
    if (const auto keys = differingKeys(step.target, published->values); !keys.empty())
        return fail(ErrorKind::Conflict,
                    QObject::tr("Someone else edited %1 at the moment of the release, which shipped their edit "
                                "unread. Check it now"),
                    nameKeys(keys));
    return {};
}

std::optional<QString> Submission::undo(std::size_t index)
{
    const Step &step = m_steps[index];
    const std::string address = step.info.address.toString();
    if (m_inDoubt == index)
        return fill(QObject::tr("The edits are saved in %1, and may or may not have been released."), address);
    if (index >= m_begun || step.writes.empty())
        return std::nullopt;
    const QString unknown =
        fill(QObject::tr("These edits may remain in %1, unreleased: %2."), address, nameKeys(keysWritten(step.writes)));
    Result<Content> now = m_portal.read(step.info.address);
    if (!now)
        return unknown;
    const std::vector<Write> writes = reversal(step, now->working);
    if (writes.empty())
        return std::nullopt;
    if (now->published.release.number != step.found.published.release.number)
        return fill(QObject::tr("Someone else has released %1 meanwhile, perhaps with these edits, which stay: %2."),
                    address, nameKeys(keysWritten(writes)));
    // Whatever fails here shows in the next read.
    std::ignore = writerOf(step).write(now->working, writes);
    now = m_portal.read(step.info.address);
    if (!now)
        return unknown;
    if (const std::vector<Write> left = reversal(step, now->working); !left.empty())
        return fill(QObject::tr("These edits remain in %1, unreleased: %2."), address, nameKeys(keysWritten(left)));
    return std::nullopt;
}

Failure Submission::leaveSaved(std::size_t refused) const
{
    QStringList lines{QObject::tr("Apollo lets only someone else release what you have edited.")};
    for (std::size_t i = 0; i < m_steps.size(); ++i) {
        if (m_steps[i].releases)
            lines << fill(i < refused ? QObject::tr("%1 has been released.")
                                      : QObject::tr("The edits are saved in %1, unreleased."),
                          m_steps[i].info.address.toString());
    }
    lines << QObject::tr("A colleague can release them in the portal, or submit this same change.");
    return fail(ErrorKind::Forbidden, QStringLiteral("%1"), lines.join(u'\n'));
}

QStringList Submission::remarks(const Error &cause, bool isClean) const
{
    QStringList lines;
    if (isClean)
        lines.append(QObject::tr("In the portal, no edit of this change remains."));
    if (isClean && cause.kind == ErrorKind::OutcomeUnknown)
        lines.append(QObject::tr("If Apollo handles that request late, it will show as an unreleased edit."));
    if (!m_made.isEmpty())
        lines.append(fill(QObject::tr("What was created stays: %1."), m_made.join(u", ")));
    return lines;
}

} // namespace leto::portal
