#include "app/cli/session.h"

#include "app/cli/change_printer.h"
#include "app/cli/finding_printer.h"
#include "app/cli/status.h"
#include "core/formats/plan/model_json.h"
#include "core/model/items/secret_text.h"
#include "core/model/requests/activity_requests.h"
#include "core/platform/terminal.h"

#include "core/formats/files.h"
#include <QFileInfo>

namespace leto::cli {

namespace {

/// On one line of the terminal, which is cleared at the end.
void printProgress(const QString &task, std::size_t done, std::size_t total)
{
    const QString line = describeProgress(task, done, total);
    Output terminal(stderr);
    terminal.write('\r' + toUtf8(line.leftJustified(task.size() * 2 + 6)) + '\r');
    std::ignore = terminal.flush();
}

} // namespace

void GlobalOptions::define(Syntax &syntax)
{
    syntax.option("-c,--connect", "TARGET", target,
                  QObject::tr("A store's file, a postgresql:// URL, a server's URL, git+URL, apollo+https://PORTAL or "
                              "nacos+https://HOST:PORT. Without "
                              "it: LETO_CONNECT, else your own store. "
                              "LETO_TOKEN holds the credential for a server"));
    syntax.option("--ca-file", "FILE", caFile,
                  QObject::tr("Trust only these authorities (PEM) for a server. Without it: LETO_CA_FILE"));
    syntax.flag("--allow-plain-http", allowPlainHttp,
                QObject::tr("Send the credential over http:// even to another host"));
    syntax.flag("--json", json, QObject::tr("Print the result, or the error, as JSON"));
    syntax.flag("-h,--help", help, QObject::tr("Print help"));
    syntax.flag("--version", version, QObject::tr("Print the version"));
}

void Session::print(JsonWriter &json)
{
    if (collecting)
        collecting->json = json.take();
    else
        out.write(json.take());
}

void Session::notice(const QString &message)
{
    err.data(toUtf8(message) + '\n');
}

void Session::notice(std::span<const Finding> findings)
{
    // Findings belong below the diff. A failure to write stays on record for the next flush.
    std::ignore = out.flush();
    for (const Finding &finding : findings) {
        const auto isSame = [&](const Finding &known) {
            return std::tie(known.kind, known.address, known.keys)
                == std::tie(finding.kind, finding.address, finding.keys);
        };
        if (std::ranges::none_of(reviewed, isSame))
            printFindings(err, {&finding, 1});
    }
    reviewed.clear();
}

void Session::printDone(const QString &message, std::optional<std::span<const Finding>> findings)
{
    JsonWriter json = beginJson();
    json.beginObject().member("status", "done");
    if (findings)
        writeFindings(json, *findings);
    if (options.json)
        print(json.endObject());
    else
        out.line(message);
    if (findings)
        notice(*findings);
}

void Session::report(const Error &error)
{
    QString message = error.message;
    if (error.findings && !error.findings->empty()) {
        // The message itself tells of the first.
        notice(std::span(*error.findings).subspan(1));
        message += u'\n' + describeWaysOn(*error.findings);
    }
    notice(QStringLiteral("letoctl: ") + message);
    if (error.kind == ErrorKind::NotFound)
        noticeIfNoStore();
    if (error.kind == ErrorKind::Unauthenticated && qEnvironmentVariableIsEmpty("LETO_TOKEN") && !readsAsApplication
        && (!m_backend || m_backend->capabilities().signIn))
        notice(QObject::tr("Put a token in LETO_TOKEN; \"letoctl login\" gives one."));
    if (error.conflicts && !options.json)
        printConflicts(err, *error.conflicts);
    if (!options.json)
        return;
    JsonWriter json = beginJson();
    json.beginObject().key("error").beginObject();
    json.member("kind", nameOf(error.kind)).member("message", message);
    if (error.findings)
        writeFindings(json, *error.findings);
    if (error.proposal)
        json.member("branch", error.proposal->branch).member("link", error.proposal->link);
    if (error.conflicts) {
        json.key("conflicts").beginArray();
        for (const Conflict &conflict : *error.conflicts)
            writeJson(json, masked(conflict));
        json.endArray();
    }
    print(json.endObject().endObject());
    // There is nowhere left to report a failure of this write, and the exit status tells of an error already.
    std::ignore = out.flush();
}

void Session::noticeIfNoStore()
{
    if (m_storeIsAbsent)
        notice(fill(QObject::tr("The store %1 does not exist yet."), printable(toUtf8(m_backend->location()))));
}

Output *Session::dialogue()
{
    if (!platform::isTerminal(stdin))
        return nullptr;
    if (out.isTerminal())
        return &out;
    return err.isTerminal() ? &err : nullptr;
}

ConnectOptions Session::connectOptions() const
{
    return {.target = options.target.value_or(QString()),
            .token = m_token,
            .allowPlainHttp = options.allowPlainHttp,
            .caFile = options.caFile,
            .listingAge = std::chrono::seconds(2)};
}

Result<Backend *> Session::backend()
{
    if (!m_backend) {
        LETO_TRY(connected, connectBackend(m_lifecycle, connectOptions()));
        m_backend = std::move(connected);
        if (err.isTerminal())
            QObject::connect(m_backend.get(), &Backend::progressed, printProgress);
    }
    return m_backend.get();
}

Result<> Session::require(Feature feature)
{
    LETO_TRY(connected, backend());
    return connected->capabilities().require(feature);
}

Result<Session *> Session::otherStore(const QString &target, const QString &place)
{
    if (QFileInfo(target).isDir())
        return fail(
            ErrorKind::Invalid,
            QObject::tr("%1 is a folder, which keeps no marks or secrets. For a source to carry, export to a file "
                        "that ends in .letoexport; for the files as they are, use import or drift"),
            displayPath(target));
    m_other = std::make_unique<Session>(m_lifecycle);
    m_other->options = options;
    m_other->options.target = target;
    // Never LETO_TOKEN: that one is for this server alone.
    m_other->m_token = qgetenv("LETO_FROM_TOKEN").toStdString();
    const Result<Catalog> reached =
        target.isEmpty() ? fail(ErrorKind::Invalid, QObject::tr("The target is empty")) : m_other->settings();
    if (!reached && reached.error().kind == ErrorKind::Unauthenticated && m_other->m_backend->capabilities().signIn)
        return withHint(failAt(place, reached.error()).value(),
                        QObject::tr("Put a token for that server in LETO_FROM_TOKEN."));
    if (!reached)
        return failAt(place, reached.error());
    if (reached->storeId.empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no store at %1"),
                    printable(toUtf8(m_other->m_backend->location())));
    return m_other.get();
}

Result<> Session::readAsOf(const std::optional<std::string> &time)
{
    m_asOf.reset();
    if (time) {
        LETO_TRY(parsed, parsePastTime(*time, started));
        m_asOf = parsed;
    }
    return {};
}

Result<Catalog> Session::catalog(const Scope &scope)
{
    LETO_TRY(catalog, call(request::GetCatalog{scope.parts.empty() ? std::nullopt : std::optional(scope)}));
    m_storeIsAbsent = catalog.storeId.empty();
    if (m_asOf) {
        LETO_TRY(past, call(request::ListReleasesAt{scope, *m_asOf}));
        catalog.namespaces.clear();
        for (auto &[info, release] : past) {
            info.release = release;
            info.gray = 0;
            info.deleted = false;
            catalog.namespaces.push_back(std::move(info));
        }
    }
    return std::move(catalog);
}

Result<Catalog> Session::catalogFor(std::string_view text)
{
    const std::string_view app = takePart(text, '/');
    return catalog(validateName(app) ? Scope{{std::string(app)}} : Scope());
}

Result<Catalog> Session::catalogFor(const Change &change)
{
    const auto isOfFirstApp = [&](const ItemChangeSet &set) {
        return sameName(set.address.app, change.sets.front().address.app);
    };
    return catalogFor(
        !change.sets.empty() && std::ranges::all_of(change.sets, isOfFirstApp) ? change.sets.front().address.app : "");
}

Result<Catalog> Session::settings()
{
    // Nobody would name an app so, and it does no harm if somebody has.
    return catalog({{"-"}});
}

Result<NamespaceState> Session::read(const NamespaceInfo &info, std::optional<ReleaseNumber> release)
{
    return call(request::ReadNamespace{info.id, m_asOf ? release.value_or(info.release) : release, options.json});
}

Result<NamespaceState> Session::read(const Catalog &catalog, std::string_view address,
                                     std::optional<ReleaseNumber> release)
{
    LETO_TRY(parsed, Address::parse(address));
    if (m_asOf && !catalog.find(parsed) && catalog.allows(Role::View, Scope::of(parsed)))
        return fail(ErrorKind::NotFound, QObject::tr("There was no namespace %1 at %2"), parsed.toString(),
                    toLocalString(*m_asOf));
    LETO_TRY(info, requireNamespace(catalog, parsed));
    return read(info, release);
}

Result<std::vector<NamespaceState>> Session::readAll(const Catalog &catalog, const Scope &scope)
{
    LETO_TRY(connected, backend());
    std::vector<Reply<NamespaceState>> replies;
    for (const NamespaceInfo &info : catalog.within(scope))
        replies.push_back(connected->readValues(info.id, m_asOf ? std::optional(info.release) : std::nullopt));
    if (replies.empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no namespace in %1"), scope.toString());
    std::vector<NamespaceState> states;
    for (const Reply<NamespaceState> &reply : replies) {
        LETO_TRY(state, await(reply));
        states.push_back(std::move(state));
    }
    return states;
}

Result<std::vector<Mark>> Session::marks(const std::string &app)
{
    LETO_TRY(connected, backend());
    if (!connected->capabilities().has(Feature::Marks))
        return std::vector<Mark>();
    return await(connected->marks(app));
}

Result<> Session::visitHistory(HistoryQuery query, const std::function<Result<bool>(HistoryRecord &)> &visit)
{
    LETO_TRY(connected, backend());
    for (;;) {
        LETO_TRY(page, await(connected->history(query)));
        if (page.empty())
            return {};
        query.before = page.back().release.number;
        for (HistoryRecord &record : page) {
            LETO_TRY(goOn, visit(record));
            if (!goOn)
                return {};
        }
    }
}

bool Session::interrupt()
{
    bool endsByItself = false;
    {
        const std::lock_guard lock(m_stopMutex);
        m_isInterrupted = true;
        endsByItself = m_handlesInterrupts;
    }
    m_stopChanged.notify_all();
    m_lifecycle.close();
    const std::lock_guard finished(m_finishing);
    return endsByItself;
}

void Session::handleInterrupts()
{
    const std::lock_guard lock(m_stopMutex);
    m_handlesInterrupts = true;
}

bool Session::pause(Duration duration)
{
    std::unique_lock lock(m_stopMutex);
    return !m_stopChanged.wait_for(lock, duration, [this] { return m_isInterrupted; });
}

Result<NamespaceInfo> requireNamespace(const Catalog &catalog, const Address &address)
{
    Result<NamespaceInfo> info = catalog.require(address);
    if (info || std::ranges::count(catalog.ofApp(address.app), address, &NamespaceInfo::address) == 0)
        return info;
    return withHint(info.error(),
                    fill(QObject::tr("To restore it, run: letoctl undelete %1"), address.toShortString()));
}

Failure withHint(Error error, const QString &hint)
{
    error.message += u'\n' + hint;
    return Failure(std::move(error));
}

void defineAsOf(Syntax &syntax, std::optional<std::string> &time)
{
    syntax.option("--at", "TIME", time,
                  QObject::tr("As released then: \"2027-03-01 08:00\", ISO 8601, or an age such as 2h"));
}

void defineFromStore(Syntax &syntax, std::optional<QString> &target)
{
    syntax.option(
        "--from-store", "TARGET", target,
        QObject::tr(
            "The source is on this connection, or in this .letoexport file. LETO_FROM_TOKEN holds its credential"));
}

} // namespace leto::cli
