#include "app/desktop/shell/start_view.h"

#include "app/desktop/connections/connection_form.h"
#include "app/desktop/connections/connections.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/page/command_actions.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/shell/sample.h"
#include "app/desktop/workspace/workspace.h"

#include <QPushButton>

namespace leto {

StartView::StartView(Workspace &workspace, Connections &connections, Navigator &navigator, CommandActions &actions,
                     QWidget *parent)
    : QStackedWidget(parent), m_workspace(workspace), m_navigator(navigator), m_blank(new EmptyState),
      m_welcome(new EmptyState(Icon::Store, tr("Welcome to Leto"),
                               tr("Edit your configuration as a table, read the diff, and release it in one step.\n"
                                  "This store is empty. How would you like to start?"))),
      m_failure(new EmptyState), m_idle(new EmptyState(Icon::Namespace, tr("No namespace is open"),
                                                       tr("Pick one on the left, or drop a file or a plan here."))),
      m_signedOut(new EmptyState(Icon::User, tr("You are not signed in"), tr("Your drafts are kept until you are."))),
      m_noRole(new EmptyState(Icon::Lock, tr("You have no access yet"),
                              tr("Ask an admin of this server for a role on your app.")))
{
    const auto trigger = [&actions](Command command) {
        return [action = actions.action(command)] { action->trigger(); };
    };
    QPushButton *sample = m_welcome->addButton(
        tr("Try the sample"), [this] { loadSample(); }, ButtonRole::Primary);
    sample->setObjectName("sample");
    m_welcome->setFocusProxy(sample);
    m_welcome->addButton(tr("Import a file…"), trigger(Command::ImportFile));
    m_welcome->addButton(tr("Import a folder…"), trigger(Command::ImportFolder));
    m_welcome->addButton(tr("New app…"), trigger(Command::NewNamespace))->setObjectName("newApp");
    const auto connectTo = [this, &connections](ConnectionKind kind) {
        return [this, &connections, kind] {
            askForConnection(connections, kind, {}, this,
                             [&connections](const ConnectionSpec &added) { emit connections.switchRequested(added); });
        };
    };
    m_welcome->addButtonRow(tr("Is your configuration somewhere already?"));
    m_welcome->addButton(tr("Connect to a Leto server…"), connectTo(ConnectionKind::Server));
    m_welcome->addButton(tr("Connect to Apollo…"), connectTo(ConnectionKind::Apollo));
    m_welcome->addButton(tr("Connect to Nacos…"), connectTo(ConnectionKind::Nacos));
    m_welcome->addButton(tr("Open a git repository…"), connectTo(ConnectionKind::Git));
    m_failure->setFocusProxy(m_failure->addButton(tr("Try again"), [this] { m_workspace.refresh(); }));
    m_idle->setFocusProxy(
        m_idle->addButton(fill(tr("Go to a namespace (%1)"), shortcutText(Command::GoTo)), trigger(Command::GoTo)));
    m_signedOut->setFocusProxy(m_signedOut->addButton(tr("Sign in…"), trigger(Command::SignIn), ButtonRole::Primary));
    if (connections.at(workspace.backend().location()).isGit())
        m_failure->addButton(tr("Files and layout…"), trigger(Command::Files));
    for (EmptyState *state : {m_failure, m_signedOut})
        state->addButton(tr("Connections…"), trigger(Command::Connections));
    for (EmptyState *state : {m_blank, m_welcome, m_failure, m_idle, m_signedOut, m_noRole})
        addWidget(state);
    for (QPushButton *button : findChildren<QPushButton *>())
        button->setAutoDefault(true);
    connect(&workspace, &Workspace::catalogChanged, this, &StartView::showState);
    const QString opening = fill(tr("Opening %1"), connections.at(workspace.backend().location()).title());
    QTimer::singleShot(ProgressIndicator::Delay, this, [this, opening] {
        if (m_blank->heading().isEmpty())
            m_blank->setContent(Icon::Server, opening, {});
    });
    connect(&workspace.backend(), &Backend::progressed, this,
            [this, opening](const QString &task, std::size_t done, std::size_t total) {
                m_blank->setContent(Icon::Server, opening, describeProgress(task, done, total));
            });
    showState();
}

void StartView::showState()
{
    QWidget *state = m_blank;
    const Catalog &catalog = m_workspace.catalog();
    if (m_workspace.needsSignIn()) {
        state = m_signedOut;
    } else if (const auto &error = m_workspace.catalogError()) {
        if (m_workspace.backend().capabilities().signIn)
            m_failure->setContent(Icon::Server, tr("The server cannot be used"),
                                  fill(tr("%1\n\nLeto keeps trying."), error->message));
        else
            m_failure->setContent(Icon::Error, tr("The store cannot be opened"),
                                  fill(tr("%1\n\nLeto has not changed it."), error->message));
        state = m_failure;
    } else if (catalog.namespaces.empty() && catalog.grants
               && std::ranges::all_of(*catalog.grants,
                                      [](const Grant &grant) { return !includesRole(grant.role, Role::Modify); })) {
        state = m_noRole;
    } else if (m_workspace.hasCatalog()) {
        state = catalog.namespaces.empty() || !m_welcome->isEnabled() ? m_welcome : m_idle;
    }
    if (state == currentWidget())
        return;
    setCurrentWidget(state);
    setFocusProxy(state);
    if (isVisible())
        setFocus();
}

void StartView::loadSample()
{
    m_welcome->setEnabled(false);
    addSample(m_workspace, this, [this](const Result<Address> &start) {
        m_welcome->setEnabled(true);
        showState();
        if (!start) {
            emit failed(start.error().message);
            return;
        }
        m_navigator.openNamespace(*start, "server.timeout");
        m_navigator.showStatus(fill(tr("Change a value, then press %1 to review it."), shortcutText(Command::Review)));
    });
}

} // namespace leto
