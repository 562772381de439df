#include "app/desktop/page/command_actions.h"

#include "app/desktop/page/shortcuts.h"

#include <QTextDocument>

namespace leto {

CommandActions::CommandActions(QWidget *window) : QObject(window)
{
    for (const CommandInfo &info : commands()) {
        auto *action = new QAction(info.text, this);
        action->setObjectName(QLatin1String(info.name));
        action->setShortcuts(info.shortcuts);
        action->setEnabled(false);
        // By default macOS would move an action to the application menu because of words in its text.
        action->setMenuRole(info.command == Command::Quit        ? QAction::QuitRole
                                : info.command == Command::About ? QAction::AboutRole
                                                                 : QAction::NoRole);
        // A held key must not run through a confirmation.
        action->setAutoRepeat(info.menu == Menu::Edit || info.menu == Menu::View);
        connect(action, &QAction::triggered, this, [this, command = info.command] { dispatch(command); });
        window->addAction(action);
        m_bindings.push_back({action});
    }
    if (nativeKeyScheme() == KeyScheme::Windows)
        new AltGrGuard(window);
}

QAction *CommandActions::action(Command command) const
{
    return m_bindings.at(static_cast<std::size_t>(command)).action;
}

void CommandActions::setPage(Page *page)
{
    if (m_page)
        m_page->disconnect(this);
    m_page = page;
    if (page)
        connect(page, &Page::stateChanged, this, &CommandActions::refresh);
    refresh();
}

void CommandActions::setFallback(Command command, std::function<void()> run, std::function<bool()> isPossible)
{
    Binding &binding = m_bindings.at(static_cast<std::size_t>(command));
    binding.run = std::move(run);
    binding.isPossible = std::move(isPossible);
    refresh();
}

void CommandActions::bar(Command command, const QString &reason)
{
    Binding &binding = m_bindings.at(static_cast<std::size_t>(command));
    if (std::exchange(binding.barred, reason) == reason)
        return;
    // A reason may quote names, which must stay text.
    binding.action->setToolTip(reason.isEmpty() ? QString() : Qt::convertFromPlainText(reason, Qt::WhiteSpaceNormal));
    refresh();
}

QString CommandActions::whyBarred(Command command) const
{
    return m_bindings.at(static_cast<std::size_t>(command)).barred;
}

void CommandActions::refresh()
{
    for (std::size_t i = 0; i < m_bindings.size(); ++i) {
        const bool pageCan = m_page && m_page->supports(static_cast<Command>(i));
        m_bindings[i].action->setEnabled(m_bindings[i].barred.isEmpty() && (pageCan || m_bindings[i].canFallBack()));
    }
}

void CommandActions::dispatch(Command command)
{
    const Binding &binding = m_bindings.at(static_cast<std::size_t>(command));
    if (m_page && m_page->supports(command))
        m_page->run(command);
    else if (binding.canFallBack())
        binding.run();
}

} // namespace leto
