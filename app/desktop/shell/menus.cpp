#include "app/desktop/shell/menus.h"

#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/language.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/page/command_actions.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/workspace.h"

#include <QActionGroup>
#include <QMenuBar>

namespace leto {
namespace {

/// The texts are in the order of the enum.
template<typename Choice>
QMenu *addChoiceMenu(QMenu &parent, const QString &title, const QStringList &texts, Choice current,
                     const std::function<void(Choice)> &choose)
{
    QMenu *menu = parent.addMenu(title);
    auto *group = new QActionGroup(menu);
    for (int index = 0; index < texts.size(); ++index) {
        const auto choice = static_cast<Choice>(index);
        QAction *action = menu->addAction(texts[index], menu, [choose, choice] { choose(choice); });
        action->setObjectName(toQString(nameOf(choice)));
        action->setCheckable(true);
        action->setChecked(choice == current);
        group->addAction(action);
    }
    return menu;
}

void addPreferenceMenus(QMenu &view, const std::function<void(Language)> &chooseLanguage)
{
    view.addSeparator();
    const QString system = QObject::tr("System");
    addChoiceMenu<Appearance>(view, QObject::tr("Theme"), {system, QObject::tr("Light"), QObject::tr("Dark")},
                              currentAppearance(), applyTheme);
    // Each in its own language, for a user who cannot read the present one.
    addChoiceMenu<Language>(
        view, QObject::tr("Language"), {system, "English", "简体中文"}, currentLanguage(),
        [chooseLanguage, &view](Language language) {
            // The window that has the new language also has a new menu.
            view.findChild<QMenu *>("language")->actions().at(static_cast<int>(currentLanguage()))->setChecked(true);
            if (language != currentLanguage())
                chooseLanguage(language);
        })
        ->setObjectName("language");
}

} // namespace

void fillMenuBar(QMenuBar &bar, const CommandActions &actions, const std::function<void(Language)> &chooseLanguage)
{
    QMenu *menu = nullptr;
    const CommandInfo *previous = nullptr;
    for (const CommandInfo &info : commands()) {
        if (previous && previous->menu == Menu::View && info.menu != Menu::View)
            addPreferenceMenus(*menu, chooseLanguage);
        if (!previous || previous->menu != info.menu)
            menu = bar.addMenu(titleOf(info.menu));
        else if (previous->group != info.group)
            menu->addSeparator();
        menu->addAction(actions.action(info.command));
        menu->setToolTipsVisible(true);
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
        // Of a namespace that the backend has not read yet, nothing is known.
        const QString unreleased = info.revision == 0 ? QString() : QObject::tr("empty");
        addNamespace(info.address, info.release == 0 ? unreleased : fill(QObject::tr("release %1"), info.release));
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
    for (const CommandInfo &info : commands()) {
        if (const QString reason = actions.whyBarred(info.command); !reason.isEmpty())
            choices.push_back({iconOf(Icon::Info), info.text, reason, {}});
    }
    return choices;
}

} // namespace leto
