#include "app/desktop/shell/menus.h"

#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/language.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/page/command_actions.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/natural_order.h"
#include "app/desktop/workspace/workspace.h"

#include <QActionGroup>
#include <QMenuBar>

namespace leto {
namespace {

struct ChoiceLine {
    QString text;
    /// For the palette, in both languages.
    QString keywords;
};

/// The lines are in the order of the enum.
template<typename Choice>
QMenu *addChoiceMenu(QMenu &parent, const QString &title, const QList<ChoiceLine> &lines, Choice current,
                     const std::function<void(Choice)> &choose)
{
    QMenu *menu = parent.addMenu(title);
    menu->menuAction()->setMenuRole(QAction::NoRole);
    auto *group = new QActionGroup(menu);
    for (int index = 0; index < lines.size(); ++index) {
        const auto choice = static_cast<Choice>(index);
        QAction *action = menu->addAction(lines[index].text, menu, [choose, choice] { choose(choice); });
        action->setObjectName(toQString(nameOf(choice)));
        action->setCheckable(true);
        action->setData(lines[index].keywords);
        action->setMenuRole(QAction::NoRole);
        action->setChecked(choice == current);
        group->addAction(action);
    }
    return menu;
}

void addPreferenceMenus(QMenu &view, const std::function<void(Language)> &chooseLanguage)
{
    view.addSeparator();
    const QString system = QObject::tr("System");
    addChoiceMenu<Appearance>(view, QObject::tr("Theme"),
                              {{system, "system theme appearance 跟随系统 主题 外观"},
                               {QObject::tr("Light"), "light theme mode appearance 浅色主题 浅色模式 亮色 外观"},
                               {QObject::tr("Dark"), "dark theme mode appearance 深色主题 深色模式 暗色 外观"}},
                              currentAppearance(), applyTheme);
    // Each in its own language, for a user who cannot read the present one.
    addChoiceMenu<Language>(
        view, QObject::tr("Language"),
        {{system, "system language 跟随系统 语言"},
         {"English", "English language 英文 英语 语言"},
         {"简体中文", "Chinese language 简体中文 汉语 语言"}},
        currentLanguage(),
        [chooseLanguage, &view](Language language) {
            // The window that has the new language also has a new menu.
            view.findChild<QMenu *>("language")->actions().at(static_cast<int>(currentLanguage()))->setChecked(true);
            if (language != currentLanguage())
                chooseLanguage(language);
        })
        ->setObjectName("language");
}

void addSettings(std::vector<Palette::Choice> &choices, const QMenuBar &bar)
{
    for (const QActionGroup *group : bar.findChildren<QActionGroup *>()) {
        const QString title = static_cast<const QMenu *>(group->parent())->title();
        for (QAction *action : group->actions()) {
            choices.push_back({iconOf(Icon::Settings), fill(QObject::tr("%1: %2"), title, action->text()),
                               action->isChecked() ? QObject::tr("current") : QString(),
                               [action] { action->trigger(); }, action->data().toString()});
        }
    }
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
        menu->menuAction()->setMenuRole(QAction::NoRole);
        previous = &info;
    }
}

std::vector<Palette::Choice> paletteChoices(const Workspace &workspace, Navigator &navigator,
                                            const CommandActions &actions, const QMenuBar &bar)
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
    for (const NamespaceInfo &info : listedWithin(catalog, {})) {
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
    addSettings(choices, bar);
    for (const CommandInfo &info : commands()) {
        if (const QString reason = actions.whyBarred(info.command); !reason.isEmpty())
            choices.push_back({iconOf(Icon::Info), info.text, reason, {}});
    }
    return choices;
}

} // namespace leto
