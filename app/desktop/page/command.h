#pragma once

#include <QKeySequence>
#include <QList>

#include <vector>

namespace leto {

/// Everything that the window can be asked to do. The current page gets a command first, then the window.
enum class Command {
    NewNamespace,
    Open,
    ImportFile,
    ImportFolder,
    ImportApollo,
    MoveIn,
    Export,
    SavePlan,
    ExportReport,
    Connections,
    Files,
    SignIn,
    SignOut,
    ChangePassword,
    CloseTab,
    Quit,

    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    SelectAll,
    AddRow,
    InsertElement,
    DeleteRows,
    Revert,
    FillDown,
    MoveUp,
    MoveDown,
    CommentOut,
    MarkSecret,
    Reveal,
    Rules,
    RulesForAll,
    Filter,
    Replace,
    SearchEverywhere,

    GoTo,
    NextTab,
    PreviousTab,
    ChangedOnly,
    TextView,
    TextBeside,
    GroupRows,
    Fold,
    ShowDeleted,
    History,
    Compare,
    AppOverview,
    Across,
    Activity,
    AddColumn,
    Proposals,
    Gray,
    Instances,
    Administration,
    PreviousDifference,
    NextDifference,

    Review,
    Submit,
    Propose,
    SendToGray,
    Discard,
    PushLeft,
    PushRight,
    PushTo,
    MarkKeys,
    Promote,
    OrderEnvironments,
    Rollback,
    RollBackToTime,
    MakePublic,
    LinkPublic,

    Shortcuts,
    About,
};

enum class Menu { File, Edit, View, Change, Help };

struct CommandInfo {
    Command command;
    /// The object name of its action.
    const char *name;
    Menu menu;
    /// Commands of one group stand together in their menu.
    int group;
    QString text;
    QList<QKeySequence> shortcuts{};
};

/// The one table behind the menus, the palette and the shortcut sheet, in the order of Command.
const std::vector<CommandInfo> &commands();
/// The same with only Leto's own shortcuts, before they are adapted to the system.
std::vector<CommandInfo> portableCommands();
const CommandInfo &infoOf(Command command);
QString titleOf(Menu menu);

/// The first shortcut as the user's system writes it, or nothing.
QString shortcutText(Command command);
/// Its text and shortcut, for a button's tooltip.
QString tipOf(Command command);

} // namespace leto
