#include "app/cli/applications/supervisor.h"
#include "app/cli/command.h"
#include "core/formats/files.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace leto::cli {
namespace {

class RunCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Start a program with the served keys as variables"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "The key db.max-size gives DB_MAX_SIZE, and secrets are in clear. Signals go to the program, and its exit "
            "status is this command's.\nWith an access key in LETO_ACCESS_KEY, this reads as an application: it gets "
            "gray changes, and is among the instances.");
        syntax.argument("ADDRESS", m_addresses, QObject::tr("A namespace. No two keys may give one name"));
        syntax.argument("COMMAND", m_words, QObject::tr("The program and its arguments")).followsDashes = true;
        syntax.flag("--watch", m_follow.watch, QObject::tr("Restart the program when a release changes a variable"));
        syntax.option("--signal", "NAME", m_signal,
                      QObject::tr("Send this signal, such as HUP, instead of restarting. The new variables are in the "
                                  "file of --keep"));
        syntax.option("--grace", "DURATION", m_launch.grace,
                      QObject::tr("How long the program may take to stop before it is killed; 10s unless given"));
        syntax.option("--settle", "DURATION", m_launch.settling,
                      QObject::tr("How long it must stay up for a release to count as applied; 1s unless given"));
        syntax.option("--keep", "FILE", m_keep,
                      QObject::tr("Keep a copy here, with secrets in clear, and start from it in an outage"));
        syntax.option("--prefix", "TEXT", m_launch.prefix, QObject::tr("Put this before each variable's name"));
        m_follow.define(syntax);
        syntax.examples = {"run shop/prod -- ./migrate.sh", "run shop/prod shop/prod/db --watch -- python3 app.py"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(prepare());
        if (m_launch.path.isEmpty())
            return m_launch.refuse(session, QObject::tr("there is no such program in PATH"));
        const QString task = QStringLiteral("run ") + QFileInfo(m_launch.words.front()).fileName();
        LETO_TRY(
            follower,
            Follower::start(session, m_follow, m_addresses,
                            m_follow.watch ? task + u' ' + QString::number(QCoreApplication::applicationPid()) : task));
        LETO_TRY(start, findStart(session, *follower));
        if (m_follow.watch || !platform::CanReplaceProcess)
            return Supervisor(session, *follower, m_follow, m_launch)
                .run(std::move(start.variables), std::move(start.copies));

        if (start.copies) {
            LETO_CHECK(m_launch.kept ? m_launch.kept->save(start.variables) : Result<>());
            follower->report(*start.copies);
            follower->flush();
        }
        session.lifecycle().close();
        return m_launch.refuse(
            session, platform::replaceProcess(m_launch.path, m_launch.words, environmentWith(start.variables)));
    }

private:
    struct Start {
        Variables variables;
        /// Nothing for a kept copy.
        std::optional<ServedCopies> copies{};
    };

    Result<> prepare()
    {
        static const QRegularExpression nameStart(QStringLiteral(R"(\A([A-Za-z_]\w*)?\z)"));
        if (!nameStart.match(toQString(m_launch.prefix)).hasMatch())
            return fail(ErrorKind::Invalid, QObject::tr("--prefix takes letters, digits and \"_\", as in APP_"));
        if (m_signal) {
            m_launch.signal = platform::signalNamed(*m_signal);
            if (!m_launch.signal)
                return fail(ErrorKind::Invalid,
                            QObject::tr("--signal takes HUP, INT, QUIT, TERM, USR1, USR2 or WINCH. Windows has none"));
            m_follow.watch = true;
        }
        if (m_keep) {
            std::string source;
            for (const std::string &text : m_addresses) {
                LETO_TRY(address, Address::parse(text));
                source += (source.empty() ? "" : " ") + folded(address.toShortString());
            }
            source += m_follow.section.empty() ? "" : " --section " + m_follow.section;
            m_launch.kept.emplace(*m_keep, source + (m_launch.prefix.empty() ? "" : " --prefix " + m_launch.prefix));
        }
        for (const std::string &word : m_words)
            m_launch.words.append(toQString(word));
        const QString &program = m_launch.words.front();
        m_launch.path =
            QDir::fromNativeSeparators(program).contains(u'/') ? program : QStandardPaths::findExecutable(program);
        return {};
    }

    Result<Start> findStart(Session &session, Follower &follower) const
    {
        Result<ServedCopies> copies = follower.first();
        if (!copies && isOutage(copies.error()) && m_launch.kept && !isYetToBeMade(m_launch.kept->path())) {
            LETO_TRY(variables, m_launch.kept->load());
            if (m_follow.watch)
                follower.noticeTrouble(copies.error());
            else
                session.notice(QStringLiteral("letoctl: ") + copies.error().message);
            session.notice(
                fill(QObject::tr("letoctl: starting from the copy in %1"), displayPath(m_launch.kept->path())));
            return Start{std::move(variables)};
        }
        if (!copies && isOutage(copies.error()) && m_follow.watch) {
            follower.noticeTrouble(copies.error());
            if (std::optional<ServedCopies> later = follower.next())
                copies = std::move(*later);
        }
        LETO_CHECK(copies);
        Result<Variables> variables = variablesOf(*copies, m_follow.section, m_launch.prefix);
        if (!variables) {
            follower.report(*copies, ApplyFailure::Keys);
            follower.flush();
            return Failure(variables.error());
        }
        return Start{std::move(*variables), std::move(*copies)};
    }

    std::vector<std::string> m_addresses;
    std::vector<std::string> m_words;
    std::optional<QString> m_signal;
    std::optional<QString> m_keep;
    FollowOptions m_follow;
    Launch m_launch;
};

LETO_COMMAND(RunCommand, "run", Topic::Applications);

} // namespace
} // namespace leto::cli
