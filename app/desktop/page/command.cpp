#include "app/desktop/page/command.h"

#include "app/desktop/page/shortcuts.h"

#include <QCoreApplication>
#include <QLocale>

#include <map>

namespace leto {
namespace {

class CommandTable {
    Q_DECLARE_TR_FUNCTIONS(CommandTable)

public:
    static std::vector<CommandInfo> make();
    static QStringList menuTitles() { return {tr("&File"), tr("&Edit"), tr("&View"), tr("&Change"), tr("&Help")}; }
};

QList<QKeySequence> keys(const char *portableText)
{
    return QKeySequence::listFromString(QLatin1String(portableText));
}

std::vector<CommandInfo> CommandTable::make()
{
    using enum Command;
    using enum Menu;
    return {
        {NewNamespace, "newNamespace", File, 0, tr("New namespace…"), keys("Ctrl+Shift+N")},
        {Open, "open", File, 0, tr("Open a plan or file…"), keys("Ctrl+O")},
        {ImportFile, "importFile", File, 1, tr("Import a file…")},
        {ImportFolder, "importFolder", File, 1, tr("Import a folder…")},
        {ImportApollo, "importApollo", File, 1, tr("Import from Apollo…")},
        {MoveIn, "moveIn", File, 1, tr("Move in from another connection…")},
        {Export, "export", File, 1, tr("Export…"), keys("Ctrl+E")},
        {SavePlan, "savePlan", File, 2, tr("Save a plan…"), keys("Ctrl+Shift+S")},
        {ExportReport, "exportReport", File, 2, tr("Export a report…")},
        {Connections, "connections", File, 3, tr("Connections…"), keys("Ctrl+Shift+O")},
        {Files, "files", File, 3, tr("Files and layout…")},
        {SignIn, "signIn", File, 3, tr("Sign in…")},
        {SignOut, "signOut", File, 3, tr("Sign out")},
        {ChangePassword, "changePassword", File, 3, tr("Change your password…")},
        {CloseTab, "closeTab", File, 4, tr("Close tab"), keys("Ctrl+W")},
        {Quit, "quit", File, 4, tr("Quit"), keys("Ctrl+Q")},

        {Undo, "undo", Edit, 0, tr("Undo"), keys("Ctrl+Z")},
        {Redo, "redo", Edit, 0, tr("Redo"), keys("Ctrl+Shift+Z; Ctrl+Y")},
        {Cut, "cut", Edit, 1, tr("Cut"), keys("Ctrl+X")},
        {Copy, "copy", Edit, 1, tr("Copy"), keys("Ctrl+C")},
        {Paste, "paste", Edit, 1, tr("Paste"), keys("Ctrl+V")},
        {SelectAll, "selectAll", Edit, 1, tr("Select all"), keys("Ctrl+A")},
        {AddRow, "addRow", Edit, 2, tr("Add a row"), keys("Ctrl+N; Ins")},
        {InsertElement, "insertElement", Edit, 2, tr("Insert a list element"), keys("Ctrl+Alt+N; Alt+Ins")},
        {DeleteRows, "deleteRows", Edit, 2, tr("Delete or restore rows"), keys("Del")},
        {Revert, "revert", Edit, 2, tr("Revert the selection"), keys("Ctrl+Alt+Z")},
        {FillDown, "fillDown", Edit, 2, tr("Fill down"), keys("Ctrl+Shift+D")},
        {MoveUp, "moveUp", Edit, 2, tr("Move rows up"), keys("Ctrl+Shift+Up")},
        {MoveDown, "moveDown", Edit, 2, tr("Move rows down"), keys("Ctrl+Shift+Down")},
        {CommentOut, "commentOut", Edit, 2, tr("Comment lines out or in"), keys("Ctrl+/")},
        {MarkSecret, "markSecret", Edit, 3, tr("Mark or unmark as secret"), keys("Ctrl+L")},
        {Reveal, "reveal", Edit, 3, tr("Reveal the secret"), keys("Ctrl+Shift+L")},
        {Rules, "rules", Edit, 3, tr("Validation rules…")},
        {RulesForAll, "rulesForAll", Edit, 3, tr("Rules for all apps…")},
        {Filter, "filter", Edit, 4, tr("Filter or find"), keys("Ctrl+F")},
        {Replace, "replace", Edit, 4, tr("Replace"), keys("Ctrl+H")},
        {SearchEverywhere, "searchEverywhere", Edit, 4, tr("Search everywhere"), keys("Ctrl+Shift+F")},

        {GoTo, "goTo", View, 0, tr("Go to a namespace or command…"), keys("Ctrl+P")},
        {NextTab, "nextTab", View, 0, tr("Next tab"), keys("Ctrl+Tab; Ctrl+PgDown")},
        {PreviousTab, "previousTab", View, 0, tr("Previous tab"), keys("Ctrl+Shift+Tab; Ctrl+PgUp")},
        {ChangedOnly, "changedOnly", View, 1, tr("Show changed rows only"), keys("Ctrl+Shift+C")},
        {TextView, "textView", View, 1, tr("Switch between table and text"), keys("Ctrl+T")},
        {TextBeside, "textBeside", View, 1, tr("Show the text beside the table"), keys("Ctrl+Shift+T")},
        {GroupRows, "groupRows", View, 1, tr("Group rows by parent"), keys("Ctrl+B")},
        {Fold, "fold", View, 1, tr("Fold or unfold"), keys("Ctrl+[")},
        {ShowDeleted, "showDeleted", View, 1, tr("Show deleted namespaces")},
        {History, "history", View, 2, tr("History"), keys("Ctrl+Shift+H")},
        {Compare, "compare", View, 2, tr("Compare across environments"), keys("Ctrl+D")},
        {AppOverview, "appOverview", View, 2, tr("Overview of the app"), keys("Ctrl+Shift+E")},
        {Across, "across", View, 2, tr("Across apps"), keys("Ctrl+Shift+X")},
        {Activity, "activity", View, 2, tr("Activity"), keys("Ctrl+Shift+Y")},
        {AddColumn, "addColumn", View, 2, tr("Add a column to the comparison…"), keys("Ctrl+Shift+A")},
        {Proposals, "proposals", View, 2, tr("Proposals"), keys("Ctrl+Shift+P")},
        {Gray, "gray", View, 2, tr("Gray change"), keys("Ctrl+Shift+G")},
        {Instances, "instances", View, 2, tr("Instances"), keys("Ctrl+I")},
        {Administration, "administration", View, 2, tr("Administration")},
        {PreviousDifference, "previousDifference", View, 3, tr("Previous difference"), keys("Alt+Up")},
        {NextDifference, "nextDifference", View, 3, tr("Next difference"), keys("Alt+Down")},

        {Review, "review", Change, 0, tr("Review the draft"), keys("Ctrl+S")},
        {Submit, "submit", Change, 0, tr("Submit"), keys("Ctrl+Return; Ctrl+Enter")},
        {Propose, "propose", Change, 0, tr("Propose"), keys("Ctrl+Shift+Return; Ctrl+Shift+Enter")},
        {SendToGray, "sendToGray", Change, 0, tr("Gray release…"), keys("Ctrl+G")},
        {Discard, "discard", Change, 0, tr("Discard the draft")},
        {PushLeft, "pushLeft", Change, 1, tr("Push values to the left"), keys("Alt+Left")},
        {PushRight, "pushRight", Change, 1, tr("Push values to the right"), keys("Alt+Right")},
        {PushTo, "pushTo", Change, 1, tr("Push values to a column…"), keys("Alt+Shift+Right")},
        {MarkKeys, "markKeys", Change, 1, tr("Mark or unmark as meant to differ…"), keys("Ctrl+M")},
        {Promote, "promote", Change, 1, tr("Promote…"), keys("Ctrl+Alt+P")},
        {OrderEnvironments, "orderEnvironments", Change, 1, tr("Order the environments…")},
        {Rollback, "rollback", Change, 2, tr("Roll back to this release"), keys("Ctrl+R")},
        {RollBackToTime, "rollBackToTime", Change, 2, tr("Roll back to a time…")},
        {MakePublic, "makePublic", Change, 3, tr("Make the namespace public or private…")},
        {LinkPublic, "linkPublic", Change, 3, tr("Override a public namespace…")},

        {Shortcuts, "shortcuts", Help, 0, tr("Keyboard shortcuts"), keys("F1")},
        {About, "about", Help, 0, tr("About Leto")},
    };
}

} // namespace

std::vector<CommandInfo> portableCommands()
{
    return CommandTable::make();
}

const std::vector<CommandInfo> &commands()
{
    // The language can change while the program runs.
    static std::map<QLocale::Language, std::vector<CommandInfo>> tables;
    std::vector<CommandInfo> &table = tables[QLocale().language()];
    if (table.empty()) {
        table = portableCommands();
        adaptShortcuts(table, nativeKeyScheme(), QKeySequence::keyBindings);
    }
    return table;
}

const CommandInfo &infoOf(Command command)
{
    const CommandInfo &info = commands().at(static_cast<std::size_t>(command));
    Q_ASSERT(info.command == command);
    return info;
}

QString titleOf(Menu menu)
{
    return CommandTable::menuTitles().at(static_cast<int>(menu));
}

QString tipOf(Command command)
{
    return QStringLiteral("%1 (%2)").arg(infoOf(command).text, shortcutText(command));
}

QString shortcutText(Command command)
{
    return infoOf(command).shortcuts.value(0).toString(QKeySequence::NativeText);
}

} // namespace leto
