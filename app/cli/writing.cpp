#include "app/cli/writing.h"

#include "app/cli/change_printer.h"
#include "app/cli/finding_printer.h"
#include "app/cli/secrets.h"
#include "core/checks/entry_findings.h"
#include "core/compare/document_edits.h"
#include "core/formats/plan/model_json.h"
#include "core/formats/plan/plan.h"
#include "core/model/change/compose.h"
#include "core/model/change/digest.h"
#include "core/model/change/validate.h"

#include <QFileInfo>

#include <set>

namespace leto::cli {
namespace {

bool isIdle(const Change &change)
{
    return std::ranges::all_of(change.sets, &ItemChangeSet::isIdle);
}

/// The result as JSON if that is wanted, and else as `text`; then the findings.
void printResult(Session &session, std::string_view status, const QString &text, std::span<const Finding> findings,
                 const MoreMembers &own, const MoreMembers &more)
{
    if (session.options.json) {
        JsonWriter json = session.beginJson();
        json.beginObject().member("status", status);
        for (const MoreMembers &members : {own, more}) {
            if (members)
                members(json);
        }
        writeFindings(json, findings);
        session.print(json.endObject());
    } else if (!text.isEmpty()) {
        session.out.line(text);
    }
    session.notice(findings);
}

Result<> noticeFreezes(Session &session, const Change &change)
{
    LETO_TRY(backend, session.backend());
    LETO_TRY(catalog, backend->capabilities().has(Feature::Accounts) ? session.catalogFor(change) : Catalog());
    std::set<const Freeze *> told;
    for (const ItemChangeSet &set : change.sets) {
        if (const Freeze *freeze = findFreeze(catalog.freezes, set.address, currentTime());
            freeze && told.insert(freeze).second)
            session.notice(describeFreeze(*freeze));
    }
    return {};
}

Result<Status> rehearse(Session &session, const Change &given, const ConsentOptions &consent, const MoreMembers &more)
{
    LETO_TRY(preview, session.call(request::PreviewChange{given}));
    LETO_TRY(change, sealSecretKeys(session, given));
    if (!session.options.json) {
        if (!isIdle(change))
            printChangeHeading(session.out, change);
        printChange(session.out, change, &preview);
    }
    if (!preview.conflicts.empty())
        session.notice(preview.findings);
    LETO_CHECK(refuseConflicts(preview));
    printResult(
        session, "dry-run",
        preview.submitted ? QObject::tr("Dry run: this change has been submitted already.")
                          : QObject::tr("Dry run: nothing was written."),
        preview.findings, [&](JsonWriter &json) { writeChangeMembers(json, change, &preview); }, more);
    if (const std::vector<Finding> lacking = consent.lacking(preview.findings); !lacking.empty())
        session.notice(describeWaysOn(lacking));
    LETO_CHECK(noticeFreezes(session, change));
    return Status::Done;
}

Result<Status> saveAsPlan(Session &session, Change given, const QString &path, const MoreMembers &more)
{
    LETO_TRY(backend, session.backend());
    LETO_TRY(change, sealSecretKeys(session, given));
    const Reply<Preview> checking = backend->preview(std::move(given));
    const auto findings = [&] {
        // A plan that could not be submitted now is still worth passing on.
        Result<Preview> preview = await(checking);
        return preview ? std::move(preview->findings) : findOffline(change);
    };
    if (path == u'-') {
        LETO_CHECK(validateChange(change));
        session.out.write(writePlan(change));
        session.notice(findings());
        return Status::Done;
    }
    LETO_CHECK(checkHoldsNothingElse(path));
    LETO_CHECK(savePlan(path, change));
    const std::string print = fingerprint(change);
    if (session.out.isTerminal() && !session.options.json)
        printChange(session.out, change);
    const auto members = [&](JsonWriter &json) {
        json.member("file", path).member("id", change.id).member("fingerprint", print);
        writeJson(json.key("counts"), countEntries(change));
    };
    printResult(session, "planned",
                fill(QObject::tr("Wrote %1: %2 (%3), fingerprint %4"), displayPath(path), titleOf(change),
                     toQString(tonedCounts(session.out, countEntries(change))), shortFingerprint(print)),
                findings(), members, more);
    return Status::Done;
}

QString describeOutcome(const Output &output, const Outcome &outcome)
{
    const std::string address = outcome.address.toShortString();
    if (outcome.gray == GrayAction::Send)
        return fill(QObject::tr("Sent a gray change of %1 to the chosen clients: %2"), address,
                    toQString(tonedCounts(output, outcome.counts)));
    if (outcome.gray == GrayAction::Trim && !outcome.released)
        return fill(QObject::tr("Took keys out of the gray change of %1"), address);
    if (outcome.gray && !outcome.released && outcome.action == NamespaceAction::Edit)
        return outcome.release == 0
            ? fill(QObject::tr("Ended the gray change of %1, which has no release"), address)
            : fill(QObject::tr("Ended the gray change of %1. All clients get release %2"), address, outcome.release);
    if (outcome.released)
        return fill(outcome.action == NamespaceAction::Create ? QObject::tr("Created %1 with release %2: %3")
                                                              : QObject::tr("Released %1 as release %2: %3"),
                    address, outcome.release, toQString(tonedCounts(output, outcome.counts)));
    const std::array patterns{QObject::tr("No changes to %1"),
                              QObject::tr("Created %1"),
                              QObject::tr("Deleted %1"),
                              QObject::tr("Restored %1"),
                              QObject::tr("Every app can read %1"),
                              QObject::tr("%1 is private")};
    return fill(patterns.at(static_cast<std::size_t>(outcome.action)), address);
}

Result<> propose(Session &session, Change change, const WriteOptions &options, const Consent &accept,
                 const MoreMembers &more)
{
    if (isIdle(change) && !options.revises) {
        printResult(session, "unchanged", QObject::tr("There is nothing to propose."), {}, {}, more);
        return {};
    }
    LETO_TRY(proposal,
             options.revises ? session.call(request::ReviseProposal{*options.revises, std::move(change), accept})
                             : session.call(request::Propose{std::move(change), accept}));
    const auto members = [&](JsonWriter &json) {
        if (proposal.branch.empty())
            json.member("proposal", proposal.id);
        else
            json.member("branch", proposal.branch);
        json.member("fingerprint", proposal.fingerprint).member("link", proposal.link);
    };
    if (!proposal.branch.empty()) {
        printResult(session, "proposed", describeSideBranch(proposal), proposal.findings, members, more);
        return {};
    }
    const QString text =
        fill(proposal.isApproved() ? QObject::tr("Proposal %1 has this change, and is approved, with fingerprint %2")
                                   : QObject::tr("Proposal %1 waits for review, with fingerprint %2"),
             proposal.id, shortFingerprint(proposal.fingerprint));
    printResult(session, "proposed", proposal.link.empty() ? text : text + u'\n' + printable(proposal.link),
                proposal.findings, members, more);
    return {};
}

} // namespace

Result<Change> shapeChange(Session &session, Change change, const WriteOptions &options)
{
    if (options.title)
        change.title = *options.title;
    if (options.description)
        change.description = toUtf8(toQString(*options.description).replace("\r\n", "\n"));
    // First, so that a copy of the default cluster overwrites no key that the gray change has already.
    LETO_CHECK(options.gray.applyTo(session, change));
    if (options.copyDefault || options.includeUnreleased) {
        LETO_TRY(preview, session.call(request::PreviewChange{change}));
        for (const Finding &finding : preview.findings) {
            const bool isWanted = (finding.kind == FindingKind::LostKeys && options.copyDefault)
                || (finding.kind == FindingKind::Unreleased && options.includeUnreleased);
            if (isWanted && !finding.remedy.empty())
                change = withRemedy(std::move(change), finding);
        }
    }
    return protectSecrets(session, std::move(change));
}

Result<bool> confirm(Session &session, Output &terminal, const Change &given, const QString &question)
{
    LETO_TRY(preview, session.call(request::PreviewChange{given}));
    if (preview.submitted || isIdle(given))
        return true;
    LETO_TRY(change, sealSecretKeys(session, given));
    printChangeHeading(terminal, change);
    printChange(terminal, change, &preview);
    printFindings(terminal, preview.findings);
    LETO_CHECK(refuseConflicts(preview));
    session.reviewed = std::move(preview.findings);

    LETO_TRY(catalog, session.catalogFor(change));
    QStringList guarded;
    for (const ItemChangeSet &set : change.sets) {
        if (catalog.isProtected(set.address.env) && !guarded.contains(toQString(set.address.env)))
            guarded.append(toQString(set.address.env));
    }
    for (const QString &environment : guarded)
        terminal.line(terminal.emphasised(Tone::Delete,
                                          toUtf8(fill(QObject::tr("%1 is a protected environment."), environment))));
    return askYesOrNo(terminal, question);
}

Result<> printReceipt(Session &session, const Receipt &receipt, const MoreMembers &more)
{
    QStringList lines;
    if (receipt.repeated)
        lines.append(QObject::tr("This change was submitted before, so nothing was written. The result then:"));
    for (const Outcome &outcome : receipt.outcomes)
        lines.append(describeOutcome(session.out, outcome));
    if (std::ranges::count_if(receipt.outcomes, &Outcome::hadEffect) > 1)
        lines.append(fill(QObject::tr("These are one change: %1"), shortChangeId(receipt.changeId)));
    const auto members = [&](JsonWriter &json) {
        json.member("id", receipt.changeId).member("fingerprint", receipt.fingerprint);
        if (receipt.outcomes.size() == 1)
            json.member("release", receipt.outcomes.front().release);
        json.member("revision", receipt.revision).key("namespaces").beginArray();
        for (const Outcome &outcome : receipt.outcomes) {
            writeOutcomeMembers(json.beginObject(JsonStyle::Inline), outcome);
            json.endObject();
        }
        json.endArray();
    };
    const char *status = std::ranges::any_of(receipt.outcomes, &Outcome::hadEffect) ? "submitted" : "unchanged";
    printResult(session, receipt.repeated ? "repeated" : status, lines.join(u'\n'), receipt.findings, members, more);
    if (auto flushed = session.out.flush(); !flushed)
        return withHint(flushed.error(), QObject::tr("The change itself was submitted."));
    return {};
}

void defineEmergency(Syntax &syntax, std::string &reason)
{
    syntax.option("--emergency", "REASON", reason,
                  QObject::tr("As an admin, go ahead in a freeze, or without the approval that is required"));
}

void WriteOptions::define(Syntax &syntax, bool requiresPlanPath)
{
    defineBasics(syntax, requiresPlanPath);
    gray.define(syntax);
    syntax.flag("--copy-default", copyDefault,
                QObject::tr("In a cluster's first release, also copy the keys of the default cluster"));
    syntax.flag("--include-unreleased", includeUnreleased,
                QObject::tr("On Apollo, also release the edits that others have saved there"));
}

void WriteOptions::defineBasics(Syntax &syntax, bool requiresPlanPath)
{
    syntax.option("-m,--title", "TITLE", title, QObject::tr("The title that history shows"));
    syntax.option("--description", "TEXT", description, QObject::tr("Why, for those who review the proposal or plan"));
    syntax.flag("--dry-run", dryRun, QObject::tr("Check and print the diff, and write nothing"));
    syntax
        .option("-o,--output", "PLAN", planPath,
                QObject::tr("Write the change to a .letoplan file (- for standard output) instead of submitting it"))
        .isRequired = requiresPlanPath;
    syntax.flag("--propose", propose, QObject::tr("Put the change up for review instead of releasing it"));
    syntax.option("--revise", "ID", revises,
                  QObject::tr("Make it the new content of your proposal, which voids its approvals"));
    defineEmergency(syntax, emergency);
    waiting.define(syntax);
    consent.define(syntax);
    syntax.flag("-y,--yes", yes, QObject::tr("Do not ask for confirmation. It is not consent"));
}

Result<Status> deliver(Session &session, Change given, const WriteOptions &options, const MoreMembers &more)
{
    if (PatternResults *results = session.collecting) {
        results->changes.push_back(std::move(given));
        // What one file implies is not consent for the others.
        auto shared = std::make_shared<WriteOptions>(options);
        shared->consent.isImplied = nullptr;
        results->options = std::move(shared);
        return Status::Done;
    }
    if (options.proposes() && (options.planPath || !options.emergency.empty()))
        return fail(ErrorKind::Invalid, QObject::tr("A proposal cannot be used with --output or --emergency"));
    if (options.waiting.isWanted() && (options.proposes() || options.planPath))
        return fail(ErrorKind::Invalid,
                    QObject::tr("--wait needs a release, so it cannot be used with --propose or --output"));
    LETO_CHECK(options.waiting.checkPossible(session));
    LETO_TRY(change, shapeChange(session, std::move(given), options));
    if (options.dryRun)
        return rehearse(session, change, options.consent, more);
    if (options.planPath)
        return saveAsPlan(session, std::move(change), *options.planPath, more);

    Output *terminal = options.yes ? nullptr : session.dialogue();
    if (!terminal && session.out.isTerminal() && !session.options.json && !isIdle(change)) {
        LETO_TRY(sealed, sealSecretKeys(session, change));
        printChange(session.out, sealed);
    }
    const QString question =
        options.proposes() ? QObject::tr("Propose this change?") : QObject::tr("Submit this change?");
    LETO_TRY(confirmed, terminal ? confirm(session, *terminal, change, question) : true);

    LETO_CHECK(session.backend());
    Receipt receipt;
    const auto attempt = [&](const Consent &accept) -> Result<> {
        const auto finishing = session.finishBeforeExit();
        const bool maySendAgain = terminal || options.consent.isImplied;
        Change sent = maySendAgain ? change : std::move(change);
        if (options.proposes())
            return propose(session, std::move(sent), options, accept, more);
        LETO_TRY(submitted, session.call(request::Submit{std::move(sent), options.emergency, accept}));
        receipt = std::move(submitted);
        return printReceipt(session, receipt, more);
    };
    LETO_TRY(isDone, confirmed ? options.consent.send(terminal, attempt) : false);
    if (isDone)
        return waitForInstances(session, receipt, options.waiting);
    terminal->line(QObject::tr("Nothing was submitted."));
    printResult(session, "declined", {}, std::vector(session.reviewed), {}, more);
    return Status::Differences;
}

Result<> addGrayKeys(Session &session, const WriteOptions &options, const std::optional<NamespaceState> &target,
                     const KeyFilter &isNamed, std::vector<Entry> &entries)
{
    if (!target || target->info.gray == 0)
        return {};
    // A plan or a proposal holds only what is to change.
    if (!options.gray.isGiven() && (options.planPath || options.proposes()))
        return noticeGray(session, target->info);
    LETO_TRY(gray, requireGray(session, target->info));
    restateGrayKeys(entries, *target, gray, isNamed);
    return {};
}

void dropIdleSets(Change &change)
{
    if (std::ranges::all_of(change.sets, &ItemChangeSet::isIdle))
        change.sets.resize(std::min<std::size_t>(change.sets.size(), 1));
    else
        std::erase_if(change.sets, std::mem_fn(&ItemChangeSet::isIdle));
}

Result<std::optional<NamespaceState>> readTarget(Session &session, const Catalog &catalog, const Address &address,
                                                 bool mayCreate)
{
    const Result<NamespaceInfo> info = requireNamespace(catalog, address);
    if (!info && info.error().kind == ErrorKind::Forbidden)
        return Failure(info.error());
    if (!info && mayCreate)
        return std::optional<NamespaceState>();
    if (!info)
        return withHint(
            info.error(),
            fill(QObject::tr("To create it, add --create or run: letoctl create %1"), address.toShortString()));
    LETO_TRY(state, session.read(*info));
    return std::optional(std::move(state));
}

ItemChangeSet setFor(const Address &address, DocumentForm form, const std::optional<NamespaceState> &target,
                     std::vector<Entry> entries)
{
    return target ? editOfKeys(*target, std::move(entries)) : creationOf(address, std::move(entries), form.isChosen);
}

Result<> checkHoldsNothingElse(const QString &planPath)
{
    if (const QFileInfo file(planPath);
        file.isFile() && file.size() > 0 && !isPlanFile(planPath) && !loadPlan(planPath))
        return fail(ErrorKind::Invalid, QObject::tr("%1 exists and is not a plan, so it was left as it is"),
                    displayPath(planPath));
    return {};
}

Result<Change> loadPlans(std::span<const QString> paths)
{
    std::vector<Change> changes;
    for (const QString &path : paths) {
        LETO_TRY(change, loadPlan(path));
        changes.push_back(std::move(change));
    }
    return combineChanges(std::move(changes));
}

} // namespace leto::cli
