#include "core/client/foreign/submission.h"

#include "core/checks/entry_findings.h"
#include "core/document/document.h"
#include "core/model/change/compose.h"
#include "core/model/change/digest.h"
#include "core/model/change/merge.h"
#include "core/model/change/reviews.h"
#include "core/model/change/validate.h"

#include "core/service/submit/document_merge.h"
#include <QRandomGenerator>
#include <QThread>

namespace leto::foreign {
namespace {

constexpr int MostAttempts = 20;

std::optional<Feature> featureFor(const ItemChangeSet &set)
{
    if (set.is<kind::Delete>())
        return Feature::Deletion;
    if (set.is<kind::Restore>())
        return Feature::Undeletion;
    if (set.changesSharing())
        return Feature::Sharing;
    if (set.grayAction())
        return Feature::Gray;
    if (std::ranges::any_of(set.entries, [](const Entry &entry) { return entry.wanted && entry.wanted->isSecret(); }))
        return Feature::Secrets;
    return std::nullopt;
}

QString describeWritten(const Step &step)
{
    return fill(step.action == NamespaceAction::Delete ? QObject::tr("%1 has been deleted.")
                                                       : QObject::tr("%1 has been released."),
                step.info.address.toString());
}

} // namespace

std::string idOf(const Address &address)
{
    return digest(folded(address.toString()));
}

void takeSpelling(Address &address, const Address &known)
{
    for (const auto part : {&Address::app, &Address::env, &Address::cluster, &Address::name}) {
        if (!sameName(address.*part, known.*part))
            return;
        address.*part = known.*part;
    }
}

std::vector<Finding> findingsIn(const Step &step, Origin origin)
{
    const Snapshot keys = keysOf(step.info.documentKind(), step.target);
    std::vector<Finding> findings = findInEntries(step.info.address, step.entries, {&keys, 1}, origin, step.info.form);
    // These stores have no secrets, so nothing could be done about it.
    std::erase_if(findings, [](const Finding &finding) { return finding.kind == FindingKind::LooksLikeSecret; });
    return findings;
}

Result<bool> repeatWhileOvertaken(const std::function<Result<bool>()> &attempt)
{
    for (int failures = 0; failures < MostAttempts; ++failures) {
        LETO_TRY(isDone, attempt());
        if (isDone)
            return true;
        // Two writers that both try again at once would meet again.
        QThread::msleep(QRandomGenerator::global()->bounded(1 + 25 * failures));
    }
    return false;
}

Error alwaysOvertaken()
{
    return {ErrorKind::Busy, fill(QObject::tr("Someone else wrote first, %1 times in a row"), MostAttempts)};
}

Submission::Submission(const Change &change, Capabilities capabilities)
    : m_change(change), m_capabilities(std::move(capabilities)), m_written(change.sets.size())
{
}

Result<> Submission::validate() const
{
    LETO_CHECK(validateChange(m_change));
    for (const ItemChangeSet &set : m_change.sets) {
        if (const std::optional<Feature> needed = featureFor(set))
            LETO_CHECK(m_capabilities.require(*needed));
    }
    return {};
}

std::string Submission::title() const
{
    return toQString(m_change.title).trimmed().isEmpty() ? suggestTitle(m_change) : m_change.title;
}

std::vector<Conflict> Submission::conflicts() const
{
    std::vector<Conflict> all;
    for (std::size_t i = 0; i < stepCount(); ++i)
        std::ranges::copy(step(i).conflicts, std::back_inserter(all));
    return all;
}

Result<> Submission::checkClear() const
{
    std::vector<Conflict> all = conflicts();
    return all.empty() ? Result<>() : refuseConflicts(std::move(all));
}

bool Submission::isRepeated() const
{
    bool isKnown = false;
    for (std::size_t i = 0; i < stepCount(); ++i) {
        if (step(i).needsWriting() || !step(i).conflicts.empty())
            return false;
        isKnown = isKnown || step(i).isDone;
    }
    return isKnown;
}

Receipt Submission::receipt() const
{
    Receipt receipt{.changeId = m_change.id, .fingerprint = m_fingerprint, .repeated = isRepeated()};
    for (std::size_t i = 0; i < stepCount(); ++i) {
        const Step &each = step(i);
        receipt.outcomes.push_back({each.info.id, each.info.address, each.action,
                                    m_written[i].value_or(each.info.release), each.releases,
                                    service::countMerged(each.info.documentKind(), each.entries)});
    }
    return receipt;
}

Result<Preview> Submission::preview()
{
    LETO_CHECK(validate());
    m_fingerprint = fingerprint(m_change);
    LETO_CHECK(merge());
    LETO_TRY(found, findings());
    Preview result{.conflicts = conflicts(), .findings = std::move(found)};
    if (isRepeated())
        result.submitted = receipt();
    for (std::size_t i = 0; i < stepCount(); ++i) {
        const Step &each = step(i);
        ItemChangeSet &set = result.sets.emplace_back(editOf(each.info, {}));
        if (each.isDone)
            continue;
        set.entries = each.entries;
        set.kind = kindOf(each.action);
        set.setReleasesEmpty(each.releases && set.entries.empty());
        if (set.is<kind::Create>())
            set.namespaceId.clear();
    }
    return result;
}

Result<std::vector<Finding>> Submission::prepare(const Consent &accept)
{
    LETO_CHECK(merge());
    LETO_CHECK(checkClear());
    LETO_TRY(found, findings());
    for (Finding &finding : found)
        finding.remedy.clear();
    LETO_CHECK(refuseWithoutConsent(accept.lacking(found)));
    return std::move(found);
}

Result<Receipt> Submission::submit(const Consent &accept)
{
    LETO_CHECK(refuseRejections(m_change));
    LETO_CHECK(validate());
    m_fingerprint = fingerprint(m_change);
    Result<std::vector<Finding>> found;
    LETO_TRY(hasLanded, repeatWhileOvertaken([&]() -> Result<bool> {
                 found = prepare(accept);
                 if (!found && std::ranges::any_of(m_written, &std::optional<ReleaseNumber>::has_value)) {
                     // The usual words for a conflict say that nothing was released.
                     if (const auto &all = found.error().conflicts)
                         found.error().message = fill(QStringLiteral("%1: %2"), all->front().address.toString(),
                                                      describeOtherChange(all->front()));
                     return abandon(found.error());
                 }
                 LETO_CHECK(found);
                 LETO_TRY(landing, isRepeated() ? Landing::Landed : write());
                 return landing == Landing::Landed;
             }));
    if (!hasLanded)
        return abandon(alwaysOvertaken());
    Receipt result = receipt();
    result.findings = std::move(*found);
    return result;
}

Failure Submission::abandon(std::size_t index, const Error &cause)
{
    return abandon(failAt(printable(step(index).info.address.toString()), cause).value());
}

Failure Submission::abandon(Error cause)
{
    QStringList lines;
    bool isUnfinished = false;
    for (std::size_t i = 0; i < stepCount(); ++i) {
        if (isWritten(i) || step(i).isDone) {
            lines.append(describeWritten(step(i)));
            continue;
        }
        isUnfinished = true;
        if (const std::optional<QString> left = undo(i))
            lines.append(*left);
    }
    const bool isClean = lines.isEmpty();
    if (isClean)
        lines.append(QObject::tr("Nothing was released."));
    else if (isUnfinished)
        lines.append(QObject::tr("Submit the change again to finish."));
    lines.append(remarks(cause, isClean));

    // These two kinds tell a caller whether anything may have been written.
    if (cause.kind == ErrorKind::OutcomeUnknown || cause.kind == ErrorKind::Unavailable)
        cause.kind = isClean ? ErrorKind::Unavailable : ErrorKind::OutcomeUnknown;
    cause.isPartial = !isClean;
    cause.message += u'\n' + lines.join(u'\n');
    return Failure(std::move(cause));
}

} // namespace leto::foreign
