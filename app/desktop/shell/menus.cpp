#include "app/desktop/shell/menus.h"

#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/page/command_actions.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/workspace.h"

#include <QActionGroup>
#include <QMenuBar>

namespace leto {
namespace {

void addThemeMenu(QMenu &view)
{
    view.addSeparator();
    QMenu *menu = view.addMenu(QObject::tr("Theme"));
    auto *group = new QActionGroup(menu);
    const std::array choices{std::pair{Appearance::System, QObject::tr("As the system")},
                             std::pair{Appearance::Light, QObject::tr("Light")},
                             std::pair{Appearance::Dark, QObject::tr("Dark")}};
    for (const auto &[appearance, text] : choices) {
        QAction *action = menu->addAction(text, menu, [appearance = appearance] { applyTheme(appearance); });
        action->setCheckable(true);
        action->setChecked(appearance == currentAppearance());
        group->addAction(action);
    }
}

} // namespace

void fillMenuBar(QMenuBar &bar, const CommandActions &actions)
{
    QMenu *menu = nullptr;
    const CommandInfo *previous = nullptr;
    for (const CommandInfo &info : commands()) {
        if (previous && previous->menu == Menu::View && info.menu != Menu::View)
            addThemeMenu(*menu);
        if (!previous || previous->menu != info.menu)
            menu = bar.addMenu(titleOf(info.menu));
        else if (previous->group != info.group)
            menu->addSeparator();
        menu->addAction(actions.action(info.command));
        previous = &info;
    }
    actions.action(Command::Quit)->setMenuRole(QAction::QuitRole);
    actions.action(Command::About)->setMenuRole(QAction::AboutRole);
}

std::vector<Palette::Choice> paletteChoices(const Workspace &workspace, Navigator &navigator,
                                            const CommandActions &actions)
{
    const Catalog &catalog = workspace.catalog();
    std::map<std::string, QIcon> icons;
    std::vector<Palette::Choice> choices;
    const auto addNamespace = [&](const Address &address, const QString &hint) {
        QIcon &icon = icons[address.env];
        if (icon.isNull())
            icon = environmentIcon(address.env, catalog.isProtected(address.env));
        choices.push_back({icon, toQString(address.toShortString()), hint,
                           [&navigator, address] { navigator.openNamespace(address, {}); }});
    };
    for (const NamespaceInfo &info : catalog.within({})) {
        addNamespace(info.address,
                     info.release == 0 ? QObject::tr("empty") : fill(QObject::tr("release %1"), info.release));
    }
    for (const DraftPtr &draft : workspace.openDrafts()) {
        if (draft->isNew())
            addNamespace(draft->address(), QObject::tr("new"));
    }
    for (const CommandInfo &info : commands()) {
        QAction *action = actions.action(info.command);
        if (action->isEnabled() && info.command != Command::GoTo)
            choices.push_back(
                {iconOf(Icon::ChevronRight), info.text, shortcutText(info.command), [action] { action->trigger(); }});
    }
    return choices;
}

} // namespace leto
