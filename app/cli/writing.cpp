#include "app/cli/writing.h"

#include "app/cli/change_printer.h"
#include "app/cli/mistake_warnings.h"
#include "app/cli/secrets.h"
#include "core/formats/characters.h"
#include "core/formats/model_json.h"
#include "core/formats/plan.h"
#include "core/model/compose.h"
#include "core/model/digest.h"
#include "core/model/validate.h"

#include <QFileInfo>

#include <iostream>

namespace leto::cli {
namespace {

void printResultJson(Session &session, std::string_view status, const MoreMembers &own, const MoreMembers &more)
{
    JsonWriter json = session.beginJson();
    json.beginObject().member("status", status);
    for (const MoreMembers &members : {own, more}) {
        if (members)
            members(json);
    }
    session.print(json.endObject());
}

Result<Status> rehearse(Session &session, const Change &change, const MoreMembers &more)
{
    LETO_TRY(backend, session.backend());
    LETO_TRY(preview, await(backend->preview(change)));
    if (!session.options.json) {
        if (!std::ranges::all_of(change.sets, &ItemChangeSet::isIdle))
            printChangeHeading(session.out, change);
        printChange(session.out, change, &preview);
        printImpacts(session.out, preview);
    }
    LETO_CHECK(refuseConflicts(preview));
    warnOfMistakes(session, change);
    if (session.options.json)
        printResultJson(
            session, "dry-run", [&](JsonWriter &json) { writeChangeMembers(json, change, &preview); }, more);
    else if (preview.submitted)
        session.out.line(QObject::tr("Dry run: this change has been submitted already."));
    else
        session.out.line(QObject::tr("Dry run: nothing was written."));
    return Status::Done;
}

Result<Status> saveAsPlan(Session &session, const Change &change, const QString &path, const MoreMembers &more)
{
    if (path == u'-') {
        LETO_CHECK(validateChange(change));
        session.out.write(writePlan(change));
        return Status::Done;
    }
    // A slip of the hand must not replace the store, or the file that the plan is made from.
    if (const QFileInfo file(path); file.isFile() && file.size() > 0 && !isPlanFile(path) && !loadPlan(path))
        return fail(ErrorKind::Invalid, QObject::tr("%1 exists and is not a plan, so it was left as it is"),
                    displayPath(path));
    LETO_CHECK(savePlan(path, change));
    warnOfMistakes(session, change);
    const std::string print = fingerprint(change);
    if (session.options.json) {
        const auto members = [&](JsonWriter &json) {
            json.member("file", path).member("id", change.id).member("fingerprint", print);
            writeJson(json.key("counts"), countEntries(change));
        };
        printResultJson(session, "planned", members, more);
        return Status::Done;
    }
    if (session.out.isTerminal())
        printChange(session.out, change);
    session.out.line(fill(QObject::tr("Wrote %1: %2 (%3), fingerprint %4"), displayPath(path), titleOf(change),
                          toQString(tonedCounts(session.out, countEntries(change))), shortFingerprint(print)));
    return Status::Done;
}

QString describeOutcome(const Output &output, const Outcome &outcome)
{
    const std::string address = outcome.address.toShortString();
    if (outcome.gray == GrayAction::Send)
        return fill(QObject::tr("Sent a gray change of %1 to the chosen clients: %2"), address,
                    toQString(tonedCounts(output, outcome.counts)));
    if (outcome.gray && outcome.release == 0)
        return fill(QObject::tr("Ended the gray change of %1, which has no release"), address);
    if (outcome.gray && !outcome.released)
        return fill(QObject::tr("Ended the gray change of %1. All clients get release %2"), address, outcome.release);
    if (outcome.released)
        return fill(outcome.action == NamespaceAction::Create ? QObject::tr("Created %1 with release %2: %3")
                                                              : QObject::tr("Released %1 as release %2: %3"),
                    address, outcome.release, toQString(tonedCounts(output, outcome.counts)));
    const std::array patterns{QObject::tr("No changes to %1"), QObject::tr("Created %1"), QObject::tr("Deleted %1"),
                              QObject::tr("Restored %1")};
    return fill(patterns.at(static_cast<std::size_t>(outcome.action)), address);
}

Result<Status> propose(Session &session, Change change, const WriteOptions &options, const MoreMembers &more)
{
    if (std::ranges::all_of(change.sets, &ItemChangeSet::isIdle) && !options.revises) {
        if (session.options.json)
            printResultJson(session, "unchanged", {}, more);
        else
            session.out.line(QObject::tr("There is nothing to propose."));
        return Status::Done;
    }
    LETO_TRY(proposal,
             options.revises ? session.call(request::ReviseProposal{*options.revises, std::move(change)})
                             : session.call(request::Propose{std::move(change)}));
    const auto members = [&](JsonWriter &json) {
        json.member("proposal", proposal.id).member("fingerprint", proposal.fingerprint);
    };
    if (session.options.json)
        printResultJson(session, "proposed", members, more);
    else
        session.out.line(fill(QObject::tr("Proposal %1 waits for review, with fingerprint %2"), proposal.id,
                              shortFingerprint(proposal.fingerprint)));
    return Status::Done;
}

} // namespace

Result<bool> confirm(Session &session, Output &terminal, const Change &change, const QString &question)
{
    LETO_TRY(backend, session.backend());
    LETO_TRY(preview, await(backend->preview(change)));
    if (preview.submitted || std::ranges::all_of(change.sets, &ItemChangeSet::isIdle))
        return true;
    printChangeHeading(terminal, change);
    printChange(terminal, change, &preview);
    printImpacts(terminal, preview);
    LETO_CHECK(refuseConflicts(preview));

    LETO_TRY(catalog, session.catalog());
    warnOfMistakes(session, change);
    QStringList guarded;
    for (const ItemChangeSet &set : change.sets) {
        if (catalog.isProtected(set.address.env) && !guarded.contains(toQString(set.address.env)))
            guarded.append(toQString(set.address.env));
    }
    for (const QString &environment : guarded)
        terminal.line(terminal.emphasised(Tone::Delete,
                                          toUtf8(fill(QObject::tr("%1 is a protected environment."), environment))));
    terminal.write(toUtf8(question + " [y/N] "));
    LETO_CHECK(terminal.flush());
    std::string answer;
    if (!std::getline(std::cin, answer))
        terminal.line();
    return sameName(trimmed(answer), "y") || sameName(trimmed(answer), "yes");
}

void printReceipt(Session &session, const Receipt &receipt, const MoreMembers &more)
{
    if (!session.options.json) {
        if (receipt.repeated)
            session.out.line(QObject::tr("This change was submitted before, so nothing was written. The result then:"));
        for (const Outcome &outcome : receipt.outcomes)
            session.out.line(describeOutcome(session.out, outcome));
        return;
    }
    const auto members = [&](JsonWriter &json) {
        json.member("id", receipt.changeId).member("fingerprint", receipt.fingerprint);
        if (receipt.outcomes.size() == 1)
            json.member("release", receipt.outcomes.front().release);
        json.member("revision", receipt.revision).key("namespaces").beginArray();
        for (const Outcome &outcome : receipt.outcomes) {
            json.beginObject(JsonStyle::Inline).member("address", outcome.address.toString());
            json.member("action", nameOf(outcome.action)).member("release", outcome.release);
            if (outcome.gray)
                json.member("gray", nameOf(*outcome.gray));
            writeJson(json.member("released", outcome.released).key("counts"), outcome.counts);
            json.endObject();
        }
        json.endArray();
    };
    const char *status = std::ranges::any_of(receipt.outcomes, &Outcome::hadEffect) ? "submitted" : "unchanged";
    printResultJson(session, receipt.repeated ? "repeated" : status, members, more);
}

void defineEmergency(Syntax &syntax, std::string &reason)
{
    syntax.option("--emergency", "REASON", reason,
                  QObject::tr("As an admin, release without the approval that is required"));
}

void WriteOptions::define(Syntax &syntax, bool requiresPlanPath)
{
    defineBasics(syntax, requiresPlanPath);
    reach.define(syntax);
}

void WriteOptions::defineBasics(Syntax &syntax, bool requiresPlanPath)
{
    syntax.option("-m,--title", "TITLE", title, QObject::tr("The title that history shows"));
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
    syntax.flag("-y,--yes", yes, QObject::tr("Do not ask for confirmation"));
}

Result<Status> deliver(Session &session, Change change, const WriteOptions &options, const MoreMembers &more)
{
    if (options.proposes() && (options.planPath || !options.emergency.empty()))
        return fail(ErrorKind::Invalid, QObject::tr("A proposal does not go with --output or --emergency"));
    if (options.waiting.isWanted() && (options.proposes() || options.planPath))
        return fail(ErrorKind::Invalid, QObject::tr("--wait goes only with a release, not with --propose or --output"));
    LETO_CHECK(options.waiting.checkPossible(session));
    if (options.title)
        change.title = *options.title;
    LETO_TRY(shaped, options.reach.applyTo(session, std::move(change)));
    LETO_TRY(safe, protectSecrets(session, std::move(shaped), options.planPath.has_value()));
    change = std::move(safe);
    if (options.dryRun)
        return rehearse(session, change, more);
    if (options.planPath)
        return saveAsPlan(session, change, *options.planPath, more);

    if (Output *terminal = options.yes ? nullptr : session.dialogue()) {
        LETO_TRY(
            confirmed,
            confirm(session, *terminal, change,
                    options.proposes() ? QObject::tr("Propose this change?") : QObject::tr("Submit this change?")));
        if (!confirmed) {
            terminal->line(QObject::tr("Nothing was submitted."));
            if (session.options.json)
                printResultJson(session, "declined", {}, more);
            return Status::Differences;
        }
    } else {
        if (session.out.isTerminal() && !session.options.json
            && !std::ranges::all_of(change.sets, &ItemChangeSet::isIdle))
            printChange(session.out, change);
        LETO_CHECK(noticeHidden(session, change));
    }

    LETO_CHECK(session.backend());
    auto finishing = session.finishBeforeExit();
    if (options.proposes())
        return propose(session, std::move(change), options, more);
    LETO_TRY(receipt, session.call(request::Submit{std::move(change), options.emergency}));
    printReceipt(session, receipt, more);
    if (auto flushed = session.out.flush(); !flushed)
        return withHint(flushed.error(), QObject::tr("The change itself was submitted."));
    finishing.unlock();
    return waitForInstances(session, receipt, options.waiting);
}

void dropIdleSets(Change &change)
{
    if (std::ranges::all_of(change.sets, &ItemChangeSet::isIdle))
        change.sets.resize(std::min<std::size_t>(change.sets.size(), 1));
    else
        std::erase_if(change.sets, std::mem_fn(&ItemChangeSet::isIdle));
}

Result<> refuseConflicts(const Preview &preview)
{
    if (preview.conflicts.empty())
        return {};
    return Failure(Error{
        ErrorKind::Conflict,
        fill(QObject::tr("The change conflicts with later releases. Keys in conflict: %1"), preview.conflicts.size()),
        std::make_shared<const std::vector<Conflict>>(preview.conflicts)});
}

void writeChangeMembers(JsonWriter &json, const Change &change, const Preview *preview)
{
    json.member("fingerprint", fingerprint(change));
    writeJson(json.key("counts"), countEntries(change));
    writeJson(json.key("plan"), change);
    if (!preview)
        return;
    json.member("submitted", preview->submitted.has_value()).key("check").beginArray();
    for (std::size_t set = 0; set < change.sets.size() && !preview->submitted; ++set) {
        const Standings standings(*preview, change, set);
        const std::string address = change.sets[set].address.toString();
        for (const Entry &entry : change.sets[set].entries) {
            json.beginObject(JsonStyle::Inline).member("address", address).member("key", entry.key());
            json.member("standing", nameOf(standings.of(entry))).endObject();
        }
    }
    json.endArray().key("conflicts").beginArray();
    for (const Conflict &conflict : preview->conflicts)
        writeJson(json, conflict);
    writeImpacts(json.endArray(), *preview);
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

ItemChangeSet setFor(const Address &address, const std::optional<NamespaceState> &target, std::vector<Entry> entries)
{
    return target ? editOf(target->info, std::move(entries)) : creationOf(address, std::move(entries));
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
