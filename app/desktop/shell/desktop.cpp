#include "app/desktop/shell/desktop.h"

#include "app/desktop/connections/account.h"
#include "app/desktop/connections/connection_form.h"
#include "app/desktop/shell/main_window.h"
#include "app/desktop/shell/settings.h"
#include "app/desktop/shell/toast.h"
#include "app/desktop/workspace/workspace.h"
#include "core/platform/file_system.h"

#include <QCoreApplication>

namespace leto {
namespace {

QString namedTarget(const QString &target)
{
    return target.isEmpty() ? qEnvironmentVariable("LETO_CONNECT") : target;
}

Desktop::Opening openingOf(const ProposalLink &link)
{
    return [id = link.id](MainWindow &window) { window.openProposal(id); };
}

} // namespace

struct Desktop::Running {
    Lifecycle lifecycle;
    std::unique_ptr<Workspace> workspace;
    std::unique_ptr<SettingsFile> settings;
    std::unique_ptr<Account> account;
    std::unique_ptr<MainWindow> window;
};

Desktop::Places Desktop::Places::standard()
{
    return {SettingsFile::defaultPath(), platform::pathOf(platform::UserFolder::Settings) + "/connections.json",
            Workspace::defaultDraftFolder(), platform::pathOf(platform::UserFolder::Cache) + "/servers"};
}

Desktop::Desktop(Lifecycle &lifecycle, Places places, std::unique_ptr<Keychain> keychain)
    : m_places(std::move(places)), m_connections(lifecycle, std::move(keychain), m_places.connections, m_places.caches),
      m_registration(lifecycle.add(tr("the window"), Phase::Flush, [this](QDeadlineTimer) -> Result<> {
          if (!m_running)
              return {};
          m_running->window->saveForExit();
          const ShutdownReport report = m_running->lifecycle.close();
          if (report.isClean())
              return {};
          return Failure(Error{ErrorKind::Unavailable,
                               report.failures.isEmpty() ? fill(tr("%1 took too long"), report.overrunBy)
                                                         : report.failures.join("; ")});
      }))
{
    // Queued, since whoever asks is about to be deleted.
    connect(
        &m_connections, &Connections::switchRequested, this,
        [this](const ConnectionSpec &connection) { switchTo(connection); }, Qt::QueuedConnection);
}

Desktop::~Desktop() = default;

MainWindow *Desktop::window() const
{
    return m_running ? m_running->window.get() : nullptr;
}

Workspace *Desktop::workspace() const
{
    return m_running ? m_running->workspace.get() : nullptr;
}

Result<> Desktop::start(const QString &target, Opening opening)
{
    const QString named = namedTarget(target);
    LETO_TRY(connection, m_connections.choose(named));
    return startOn(connection, named, std::move(opening));
}

Result<> Desktop::startAt(const ProposalLink &link, const QString &target)
{
    if (link.isOn(namedTarget(target)))
        return start(target, openingOf(link));
    if (const std::optional<ConnectionSpec> saved = m_connections.serving(link)) {
        LETO_TRY(connection, checked(*saved));
        return startOn(connection, {}, openingOf(link));
    }
    // The last connection could ask for its own sign-in on top of the form.
    LETO_CHECK(open(m_connections.at(defaultStorePath()), {}));
    follow(link);
    return {};
}

void Desktop::follow(const ProposalLink &link)
{
    if (link.isOn(workspace()->backend().location()))
        return window()->openProposal(link.id);
    if (const std::optional<ConnectionSpec> saved = m_connections.serving(link))
        return switchTo(*saved, openingOf(link));
    askForLinkedServer(m_connections, link, window(), [this, link](const ConnectionSpec &added) {
        switchTo(added, link.isOn(added.location) ? openingOf(link) : Opening());
    });
}

Result<> Desktop::startOn(const ConnectionSpec &connection, const QString &named, Opening opening)
{
    m_opening = std::move(opening);
    if (!named.isEmpty() && connection.isServer())
        m_givenToken = qgetenv("LETO_TOKEN").toStdString();
    else if (connection.isDatabase() && !named.isEmpty() && named != connection.location)
        m_givenToken = toUtf8(named);
    if (!m_givenToken.empty())
        m_connections.holdToken(connection.location, m_givenToken);
    if (!m_givenToken.empty() || connection.user.isEmpty())
        return open(connection, m_givenToken);

    const auto openWith = [this, connection](const std::string &token) {
        if (!m_running) {
            if (const Result<> opened = open(connection, token); !opened) {
                qWarning("%s", qUtf8Printable(opened.error().message));
                QCoreApplication::exit(1);
            }
        } else if (!token.empty() && workspace()->backend().location() == connection.location
                   && !m_connections.holdsToken(connection.location)) {
            if (connection.isDatabase())
                return switchTo(connection);
            workspace()->backend().setToken(token);
            workspace()->refresh();
        }
    };
    m_connections.findToken(connection, this, openWith);
    // A keychain that is locked or slow must not keep the window away.
    QTimer::singleShot(std::chrono::milliseconds(400), this, [openWith] { openWith({}); });
    return {};
}

Result<> Desktop::open(const ConnectionSpec &connection, const std::string &token)
{
    const bool isGiven = !token.empty() && token == m_givenToken;
    const QString cache = m_connections.cacheFolder(connection.location, isGiven ? token : toUtf8(connection.user));
    auto next = std::make_unique<Running>();
    LETO_TRY(backend, connectBackend(next->lifecycle, connection.options(token, cache)));
    // First, so that the new window finds the drafts free and the settings written.
    if (m_running)
        m_running->lifecycle.close();
    next->workspace = std::make_unique<Workspace>(next->lifecycle, std::move(backend), m_places.drafts);
    next->settings = std::make_unique<SettingsFile>(next->lifecycle, connection.location, m_places.settings);
    if (!m_running)
        applyTheme(next->settings->settings().appearance);
    next->account = std::make_unique<Account>(next->lifecycle, m_connections, *next->workspace, cache);
    next->window = makeWindow(*next);
    if (m_opening)
        m_opening(*next->window);
    next->window->show();
    const auto previous = std::exchange(m_running, std::move(next));
    // What was said a moment ago, such as about the sign-in, has not been read yet.
    if (const auto *toast = previous ? previous->window->findChild<Toast *>() : nullptr; toast && toast->isVisible())
        emit m_connections.notice(toast->text());
    return {};
}

std::unique_ptr<MainWindow> Desktop::makeWindow(Running &running)
{
    auto made = std::make_unique<MainWindow>(*running.account, *running.settings);
    // Queued, since the window that asks is about to be deleted.
    connect(made.get(), &MainWindow::languageChanged, this, &Desktop::translateWindow, Qt::QueuedConnection);
    connect(made.get(), &MainWindow::linkChosen, this, &Desktop::follow);
    return made;
}

void Desktop::translateWindow()
{
    window()->saveForExit();
    std::unique_ptr<MainWindow> next = makeWindow(*m_running);
    next->inheritUndo(*window());
    next->show();
    m_running->window = std::move(next);
}

void Desktop::switchTo(const ConnectionSpec &connection, const Opening &opening)
{
    m_connections.findToken(connection, window(), [this, connection, opening](const std::string &token) {
        window()->leave([this, connection, opening, token] {
            // From the event loop, with nothing of the old window running.
            QTimer::singleShot(0, this, [this, connection, opening, token] {
                const bool isOther = workspace()->backend().location() != connection.location;
                if (isOther || workspace()->hasCatalog())
                    m_opening = opening;
                window()->saveForExit();
                if (const Result<> opened = open(connection, token); !opened)
                    window()->showError(opened.error().message);
                else if (isOther)
                    m_connections.noteUsed(connection);
            });
        });
    });
}

} // namespace leto
