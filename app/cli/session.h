#pragma once

#include "app/cli/output.h"
#include "app/cli/syntax.h"
#include "core/client/connect.h"
#include "core/formats/json/json_writer.h"

#include <condition_variable>

namespace leto::cli {

/// The options of every command. They can stand before or after its name.
struct GlobalOptions {
    std::optional<QString> target;
    QString caFile;
    bool allowPlainHttp = false;
    bool json = false;
    bool help = false;
    bool version = false;

    void define(Syntax &syntax);
};

/// Waits for a reply and takes its result.
template<typename T>
Result<T> await(Reply<T> reply)
{
    return reply.takeResult();
}

struct WriteOptions;

/// What the runs of a command for the addresses of a pattern leave, to become one result.
struct PatternResults {
    /// With --json, what the last run printed.
    std::string json{};
    std::vector<Change> changes{};
    /// The same for every run.
    std::shared_ptr<const WriteOptions> options{};
};

/// One run of the program: its streams, its backend, and the way it stops.
class Session {
public:
    explicit Session(Lifecycle &lifecycle) : m_lifecycle(lifecycle) {}

    GlobalOptions options;
    /// Results.
    Output out{stdout};
    /// Notices and errors.
    Output err{stderr};
    /// Inline makes each object a line, for a command that prints many.
    JsonStyle jsonStyle = JsonStyle::Pretty;
    /// The findings that a person has just read on the terminal. The next notice of findings leaves them out.
    std::vector<Finding> reviewed;
    /// Set while a command runs for one address of a pattern.
    PatternResults *collecting = nullptr;
    /// A value that was read from standard input, which can be read only once.
    std::optional<std::string> valueFromInput;
    /// With an access key or none, so that a token would not help.
    bool readsAsApplication = false;
    /// What ages such as 2h are counted from.
    const Time started = currentTime();

    JsonWriter beginJson() const { return JsonWriter(jsonStyle); }
    void print(JsonWriter &json);
    void notice(const QString &message);
    void notice(std::span<const Finding> findings);
    /// A mistyped -c looks like an empty store, so whoever finds nothing is told.
    void noticeIfNoStore();
    /// On standard error and, with --json, as an object on standard output.
    void report(const Error &error);

    /// The terminal on which a person can be asked, or null.
    Output *dialogue();

    Lifecycle &lifecycle() const { return m_lifecycle; }
    ConnectOptions connectOptions() const;
    /// Connects on first use.
    Result<Backend *> backend();
    template<typename Request>
    request::ResultOf<Request> call(Request request)
    {
        LETO_TRY(connected, backend());
        return await(connected->call(std::move(request)));
    }
    /// Fails, with the reason, if the store lacks it.
    Result<> require(Feature feature);
    /// Says that a command with no other result has been carried out.
    void printDone(const QString &message, std::optional<std::span<const Finding>> findings = {});
    /// A second connection, as --from-store names it, with the credential in LETO_FROM_TOKEN. Its errors start with
    /// `place`.
    Result<Session *> otherStore(const QString &target, const QString &place = QStringLiteral("--from-store"));
    /// From now on, catalogs and reads are as of that time. Does nothing without one.
    Result<> readAsOf(const std::optional<std::string> &time);
    /// Has at least the namespaces in the scope.
    Result<Catalog> catalog(const Scope &scope = {});
    /// For an address, a prefix or a pattern as the user wrote it: its app's or, if it names none, all.
    Result<Catalog> catalogFor(std::string_view text);
    Result<Catalog> catalogFor(const Change &change);
    /// With no namespace in particular.
    Result<Catalog> settings();
    /// The current release, or the one given. Only with --json is it sure to say who changed each key.
    Result<NamespaceState> read(const NamespaceInfo &info, std::optional<ReleaseNumber> release = {});
    Result<NamespaceState> read(const Catalog &catalog, std::string_view address,
                                std::optional<ReleaseNumber> release = {});
    /// The current release of every namespace in the scope, of which there must be at least one.
    Result<std::vector<NamespaceState>> readAll(const Catalog &catalog, const Scope &scope);
    /// None if the backend keeps no marks.
    Result<std::vector<Mark>> marks(const std::string &app);
    /// Goes through the history, newest first and a page at a time, while `visit` returns true.
    Result<> visitHistory(HistoryQuery query, const std::function<Result<bool>(HistoryRecord &)> &visit);

    /// For the signal hook, on any thread. Closes the backend, which lets a submit in flight finish. Returns whether
    /// the command ends by itself; if not, the caller ends the process.
    bool interrupt();
    /// From now on the command ends by itself once pause() returns false.
    void handleInterrupts();
    /// Returns false, at once, if the session is interrupted.
    bool pause(Duration duration);
    /// While this is held, interrupt() does not return, so that the result of a submit is still printed.
    std::unique_lock<std::mutex> finishBeforeExit() { return std::unique_lock(m_finishing); }

private:
    Lifecycle &m_lifecycle;
    std::unique_ptr<Backend> m_backend;
    std::optional<std::string> m_token;
    std::unique_ptr<Session> m_other;
    std::optional<Time> m_asOf;
    bool m_storeIsAbsent = false;
    std::mutex m_finishing;
    std::mutex m_stopMutex;
    std::condition_variable m_stopChanged;
    bool m_isInterrupted = false;
    bool m_handlesInterrupts = false;
};

/// Catalog::require(), whose error also names the command that brings back a deleted namespace.
Result<NamespaceInfo> requireNamespace(const Catalog &catalog, const Address &address);

/// The error with one more sentence, on a line of its own, that says what to do.
Failure withHint(Error error, const QString &hint);

/// The option --at.
void defineAsOf(Syntax &syntax, std::optional<std::string> &time);
/// The option --from-store.
void defineFromStore(Syntax &syntax, std::optional<QString> &target);

} // namespace leto::cli
