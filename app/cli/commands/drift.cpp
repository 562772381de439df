#include "core/compare/drift.h"
#include "app/cli/desired_state.h"
#include "app/cli/documents.h"
#include "app/cli/drift_report.h"
#include "app/cli/finding_printer.h"
#include "app/cli/table.h"
#include "core/client/comparing.h"
#include "core/compare/document_edits.h"
#include "core/formats/files.h"
#include "core/model/change/compose.h"
#include "core/model/requests/served_requests.h"

#include <QFileInfo>

namespace leto::cli {
namespace {

using namespace std::chrono_literals;

class DriftCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Compare with the desired state in files, and repair"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "Reports changed, missing and extra keys, each as what a repair would do, and who last touched them. Exits "
            "with 1 if there is drift and it was not repaired.\nWith --watch it checks until it gets a signal, and "
            "prints only when something is new. It repairs without asking, but never from a file that is missing, "
            "empty or still changing, never by deleting much of a namespace, and never without consent that is "
            "needed.");
        defineDesiredState(syntax, m_address, m_path);
        syntax.flag("--repair", m_repair, QObject::tr("Release the desired state, as one change"));
        syntax.flag("--prune", m_prune,
                    QObject::tr("In a repair, delete the extra keys. A document always gets the file's text"));
        syntax.flag("--allow-empty", m_allowEmpty, QObject::tr("In a repair, let an empty file empty the namespace"));
        syntax.flag("--create", m_create, QObject::tr("In a repair, create namespaces that do not exist"));
        syntax.flag("--strict", m_strict,
                    QObject::tr("Exit with 4 if there is no drift but a secret was not compared"));
        syntax.flag("--watch", m_watch, QObject::tr("Keep checking"));
        syntax.option("--interval", "DURATION", m_interval, QObject::tr("The time between checks; 5s unless given"));
        syntax.option("--min-interval", "DURATION", m_minInterval,
                      QObject::tr("The least time since the last repair in history; with --watch, 1h unless given"));
        m_file.define(syntax);
        m_file.defineLayout(syntax);
        m_write.define(syntax);
        syntax.examples = {"drift shop/prod application.properties", "drift shop config/ --repair --prune",
                           "drift shop config/ --repair --watch --min-interval 10m"};
    }

    /// A repair submits by itself, and a watch does not end.
    bool runsForEachMatch() const override { return !m_repair && !m_watch && QFileInfo(m_path).isFile(); }

    Result<Status> run(Session &session) override
    {
        if (!m_repair && !m_write.submits())
            return fail(ErrorKind::Invalid, QObject::tr("--dry-run and --output need --repair"));
        if (m_watch)
            return watch(session);
        LETO_TRY(found, check(session));
        LETO_TRY(status, settle(session, found));
        const auto isPartial = [](const NamespaceDrift &drift) { return !drift.uncompared.empty(); };
        const bool fails = m_strict && status == Status::Done && std::ranges::any_of(found.drifts, isPartial);
        return fails ? Status::NotPermitted : status;
    }

private:
    struct Check {
        std::vector<NamespaceDrift> drifts{};
        QStringList notices{};
        /// Set if there is something to repair now.
        std::optional<Change> repair{};
        /// There is something to repair, but not now.
        bool isHeld = false;

        /// Whether printing it would say the same.
        bool tellsTheSameAs(const Check &other) const
        {
            const auto same = [](const NamespaceDrift &a, const NamespaceDrift &b) {
                return a.address == b.address && a.hasDrifted() == b.hasDrifted() && a.entries == b.entries
                    && a.uncompared == b.uncompared
                    && (a.gray ? a.gray->revision : 0) == (b.gray ? b.gray->revision : 0);
            };
            return notices == other.notices && std::ranges::equal(drifts, other.drifts, same);
        }
    };

    static Result<> compareDocument(NamespaceDrift &drift, const Document &document, DesiredNamespace &file)
    {
        if (!isDocumentText(document.kind(), file.items)) {
            LETO_CHECK(requireKeys(drift.address, document));
            drift.entries = diffSourceKeys(document, std::move(file.items), Prune::Yes);
        } else if (auto found = findDocumentDrift(drift, document.kind(), std::move(file.items.front().value));
                   !found) {
            return failAt(displayPath(file.path), found.error());
        }
        return {};
    }

    /// Takes the items out of the files.
    Result<std::vector<NamespaceDrift>> compare(Session &session, const Catalog &catalog, DesiredState &desired) const
    {
        LETO_TRY(backend, session.backend());
        std::vector<NamespaceDrift> drifts;
        SecretQuestions questions(catalog);
        for (DesiredNamespace &file : desired.namespaces) {
            if (!m_repair && !desired.isFolder)
                LETO_CHECK(requireNamespace(catalog, file.address));
            LETO_TRY(actual, readTarget(session, catalog, file.address, m_create || !m_repair));
            NamespaceDrift drift{actual ? actual->info.address : file.address, actual, {}};
            const std::optional<Document> document = documentAt(drift.address, file.form, actual);
            if (!document)
                drift.entries = findDrift(actual ? actual->items : Snapshot(), std::move(file.items));
            if (document || countEntries(drift.entries).creates > 0) {
                LETO_TRY(keys, await(secretKeysAt(*backend, catalog, drift.address)));
                drift.secretKeys = std::move(keys);
            }
            if (document)
                LETO_CHECK(compareDocument(drift, *document, file));
            addQuestions(questions, drift.address, drift.entries);
            if (actual && actual->info.gray != 0) {
                LETO_TRY(gray, session.call(request::GetGray{actual->info.id}));
                drift.gray = std::move(gray);
            }
            drifts.push_back(std::move(drift));
        }
        const SecretMatches matches = PendingMatches(*backend, std::move(questions)).wait();
        if (matches.error())
            return Failure(*matches.error());
        for (NamespaceDrift &drift : drifts)
            drift.uncompared = applyMatches(drift.entries, matches);
        return drifts;
    }

    Result<Check> check(Session &session) const
    {
        LETO_TRY(catalog, session.catalogFor(m_address));
        LETO_TRY(desired, loadDesiredState(catalog, m_address, m_path, m_file));
        std::vector<bool> isEmpty;
        std::ranges::transform(desired.namespaces, std::back_inserter(isEmpty), &DesiredNamespace::isEmpty);
        LETO_TRY(drifts, compare(session, catalog, desired));
        Check found{std::move(drifts), desired.notices};
        for (const Address &address : desired.withoutFile)
            found.notices.append(fill(QObject::tr("%1 has no file, so it is not checked."), address.toShortString()));

        Change change = makeChange(catalog, {}, toUtf8(QObject::tr("Repair drift")), Origin::DriftRepair);
        for (std::size_t i = 0; m_repair && i < found.drifts.size(); ++i) {
            const NamespaceDrift &drift = found.drifts[i];
            LETO_TRY(set,
                     drift.kind ? documentRepairOf(drift, catalog.publicKey)
                                : setFor(drift.address, desired.namespaces[i].form, drift.actual,
                                         repairOf(drift.actual ? keysOf(*drift.actual) : Snapshot(), drift.entries,
                                                  m_prune ? Prune::Yes : Prune::No)));
            if (isEmpty[i] && !m_allowEmpty && countEntries(set.entries).creates < set.entries.size())
                return refuseEmptyFile(desired.namespaces[i]);
            if (!drift.actual || !set.entries.empty())
                change.sets.push_back(std::move(set));
        }
        const auto hasExtra = [](const NamespaceDrift &drift) {
            return !drift.kind && countEntries(drift.entries).deletes > 0;
        };
        if (m_repair && !m_prune && std::ranges::any_of(found.drifts, hasExtra))
            found.notices.append(QObject::tr("A repair keeps the extra keys. To delete them, add --prune."));
        if (change.sets.empty())
            return found;

        LETO_TRY(reason, reasonToHold(session, found, change));
        if (reason)
            found.notices.append(*reason);
        else
            found.repair = std::move(change);
        found.isHeld = reason.has_value();
        return found;
    }

    Result<std::optional<QString>> reasonToHold(Session &session, const Check &found, const Change &change) const
    {
        if (const auto set = std::ranges::find_if(change.sets, deletesMuch); m_watch && set != change.sets.end())
            return fill(QObject::tr("Not repaired: that would delete much of %1. If the file is right, repair it once "
                                    "without --watch."),
                        set->address.toShortString());
        const Duration least = m_minInterval.value_or(m_watch ? 1h : 0h);
        const Time since = currentTime() - least;
        std::optional<Time> last;
        for (const NamespaceDrift &drift : found.drifts) {
            if (!drift.actual || least == 0h)
                continue;
            LETO_CHECK(session.visitHistory({drift.actual->info.id}, [&](const HistoryRecord &record) {
                const Release &release = record.release;
                if (release.time > since && release.origin == Origin::DriftRepair)
                    last = std::max(last.value_or(release.time), release.time);
                return release.time > since && release.origin != Origin::DriftRepair;
            }));
        }
        if (!last)
            return m_watch ? lackOfConsent(session, change) : std::optional<QString>();
        return fill(QObject::tr("Not repaired: the last repair was at %1, so the next is due at %2."), label(*last),
                    label(*last + least));
    }

    /// A watch has nobody to ask, and would be refused in every round.
    Result<std::optional<QString>> lackOfConsent(Session &session, const Change &change) const
    {
        LETO_TRY(shaped, shapeChange(session, change, m_write));
        LETO_TRY(preview, session.call(request::PreviewChange{std::move(shaped)}));
        const std::vector<Finding> lacking = m_write.consent.lacking(preview.findings);
        if (lacking.empty())
            return std::optional<QString>();
        QStringList lines{QObject::tr("Not repaired: that needs consent.")};
        std::ranges::transform(lacking, std::back_inserter(lines), describeFinding);
        return (lines << describeWaysOn(lacking)).join(u'\n');
    }

    /// Prints what was found, and makes its repair.
    Result<Status> settle(Session &session, Check &found) const
    {
        for (NamespaceDrift &drift : found.drifts)
            LETO_CHECK(attribute(session, drift));
        const bool hasDrifted = std::ranges::any_of(found.drifts, &NamespaceDrift::hasDrifted);
        if (!session.options.json) {
            printDrift(session.out, found.drifts);
        } else if (!found.repair) {
            JsonWriter json = session.beginJson();
            writeDrift(json.beginObject().member("status", hasDrifted ? "drifted" : "unchanged"), found.drifts);
            session.print(json.endObject());
        }
        LETO_CHECK(session.out.flush());
        for (const QString &notice : found.notices)
            session.notice(notice);
        if (found.repair)
            return deliver(session, *found.repair, m_write, [&](JsonWriter &json) { writeDrift(json, found.drifts); });
        if (m_write.planPath)
            session.notice(fill(QObject::tr("There is no repair to make, so %1 was not written."),
                                displayPath(*m_write.planPath)));
        return hasDrifted && (!m_repair || found.isHeld) ? Status::Differences : Status::Done;
    }

    Result<Status> watch(Session &session)
    {
        if (!m_write.submits() || m_write.proposes() || !m_write.emergency.empty() || m_allowEmpty || m_path == u'-')
            return fail(ErrorKind::Invalid,
                        QObject::tr("--watch cannot be used with --dry-run, --output, --propose, --emergency, "
                                    "--allow-empty or standard input"));
        LETO_CHECK(Scope::parse(m_address));
        LETO_CHECK(session.backend());
        session.handleInterrupts();
        session.jsonStyle = JsonStyle::Inline;
        m_write.yes = true;

        std::optional<Check> previous;
        QString previousError;
        do {
            const Result<> round = watchOnce(session, previous);
            if (!session.pause(0s))
                break;
            LETO_CHECK(session.out.flush());
            if (!round && round.error().message != previousError) {
                session.report(round.error());
                previous.reset();
            }
            previousError = round ? QString() : round.error().message;
        } while (session.pause(std::max(m_interval, Duration(10ms))));
        return Status::Done;
    }

    Result<> watchOnce(Session &session, std::optional<Check> &previous) const
    {
        LETO_TRY(found, check(session));
        if (found.repair) {
            // A file that is being written can be cut short at a place where it still parses.
            if (!session.pause(500ms))
                return {};
            LETO_TRY(again, check(session));
            if (!again.repair || !again.tellsTheSameAs(found))
                return {};
        } else if (previous && previous->tellsTheSameAs(found)) {
            return {};
        }
        if (!session.options.json)
            session.out.line(session.out.quiet(label(currentTime())));
        LETO_CHECK(settle(session, found));
        previous = std::move(found);
        return {};
    }

    std::string m_address;
    QString m_path;
    bool m_repair = false;
    bool m_prune = false;
    bool m_allowEmpty = false;
    bool m_create = false;
    bool m_strict = false;
    bool m_watch = false;
    Duration m_interval = 5s;
    std::optional<Duration> m_minInterval;
    FileOptions m_file;
    WriteOptions m_write;
};

LETO_COMMAND(DriftCommand, "drift", Topic::Environments);

} // namespace
} // namespace leto::cli
