#include "app/desktop/page/shortcuts.h"
#include "tests/app/desktop/driver/steps.h"

#include <QMenuBar>

using namespace leto;
using namespace leto::test;

class ShortcutsTest : public QObject {
    Q_OBJECT

    using Bindings = std::map<QKeySequence::StandardKey, const char *>;

    /// Qt gives only the bindings of the system that it runs on, so these stand in for the others'. They include keys
    /// that Leto uses for something else, and keys that macOS keeps.
    static std::vector<CommandInfo> tableOn(KeyScheme scheme)
    {
        using enum QKeySequence::StandardKey;
        const std::array<Bindings, 3> bindings{
            Bindings{{Delete, "Del; Ctrl+D"}, {Replace, "Ctrl+R"}, {Paste, "Ctrl+V; Shift+Ins"}},
            Bindings{{Close, "Ctrl+F4; Ctrl+W"},
                     {Undo, "Ctrl+Z; Alt+Backspace"},
                     {Redo, "Ctrl+Y; Ctrl+Shift+Z"},
                     {PreviousChild, "Ctrl+Shift+Backtab; Ctrl+Shift+F6"}},
            Bindings{{NextChild, "Ctrl+}; Ctrl+Tab"},
                     {PreviousChild, "Ctrl+{; Ctrl+Shift+Backtab"},
                     {Delete, "Del; Meta+D"},
                     {HelpContents, "Ctrl+?"}}};
        std::vector<CommandInfo> table = portableCommands();
        adaptShortcuts(table, scheme, [&own = bindings.at(static_cast<std::size_t>(scheme))](auto key) {
            return own.contains(key) ? QKeySequence::listFromString(own.at(key)) : QList<QKeySequence>();
        });
        return table;
    }

    static QString keysOn(KeyScheme scheme, Command command)
    {
        return QKeySequence::listToString(tableOn(scheme).at(static_cast<std::size_t>(command)).shortcuts);
    }

private slots:
    void everySystemKeepsAllOwnKeysAndSharesNone()
    {
        const std::vector<CommandInfo> own = portableCommands();
        for (const KeyScheme scheme : {KeyScheme::Linux, KeyScheme::Windows, KeyScheme::Mac}) {
            QSet<QKeySequence> seen;
            if (scheme == KeyScheme::Mac)
                seen = {{"Ctrl+H"},   {"Ctrl+Alt+H"},     {"Ctrl+M"},
                        {"Ctrl+Tab"}, {"Ctrl+Shift+Tab"}, {"Ctrl+Shift+Backtab"}};
            for (const CommandInfo &info : tableOn(scheme)) {
                const QList<QKeySequence> &wanted = own.at(static_cast<std::size_t>(info.command)).shortcuts;
                QVERIFY2(info.shortcuts.size() >= wanted.size(), info.name);
                QVERIFY2(scheme == KeyScheme::Mac || info.shortcuts.first(wanted.size()) == wanted, info.name);
                for (const QKeySequence &keys : info.shortcuts) {
                    QVERIFY2(!seen.contains(keys), info.name);
                    seen.insert(keys);
                }
            }
        }
    }

    void eachSystemGetsItsStandardKeys()
    {
        QCOMPARE(keysOn(KeyScheme::Linux, Command::Replace), "Ctrl+H");
        QCOMPARE(keysOn(KeyScheme::Mac, Command::DeleteRows), "Del");
        QCOMPARE(keysOn(KeyScheme::Windows, Command::CloseTab), "Ctrl+W; Ctrl+F4");
        QCOMPARE(keysOn(KeyScheme::Mac, Command::NextTab), "Meta+Tab; Ctrl+PgDown; Ctrl+}");
        QCOMPARE(keysOn(KeyScheme::Mac, Command::Replace), "Ctrl+Alt+F");
    }

    void theStandardKeysWorkInTheWindow()
    {
        Desk desk;
        desk.release("shop/dev", "pool=4");
        desk.release("shop/prod", "pool=4");
        desk.start("shop/dev");
        Admin admin(desk);
        for (const QKeySequence &keys : QKeySequence::keyBindings(QKeySequence::Undo)) {
            setValue(desk, admin, "pool", "8");
            admin.press(qPrintable(keys.toString()));
            QCOMPARE(desk.draft("shop/dev"), "");
        }
        admin.goTo("shop prod");
        admin.press("Ctrl+Shift+Tab");
        QCOMPARE(desk.page()->title(), "shop/dev/application");
    }

    void altGrTypesItsCharacter()
    {
        Desk desk;
        desk.release("shop/dev", "pool=4");
        desk.start("shop/dev");
        if (nativeKeyScheme() != KeyScheme::Windows)
            new AltGrGuard(&desk.window());
        Admin admin(desk);
        const auto pressWithAltGr = [&](const QString &text) {
            QTest::sendKeyEvent(QTest::Click, QApplication::focusWidget(), Qt::Key_Z, text,
                                Qt::ControlModifier | Qt::AltModifier);
            desk.settle();
        };
        admin.click(gridOf(desk), "pool", GridModel::ValueColumn);
        pressWithAltGr("ż");
        pressWithAltGr("ż");
        admin.press("Return");
        QCOMPARE(desk.draft("shop/dev"), "~pool=żż");
        admin.click(gridOf(desk), "pool");
        pressWithAltGr("z");
        QCOMPARE(desk.draft("shop/dev"), "");
    }

    void onlyAboutAndQuitHaveMenuRoles()
    {
        Desk desk;
        desk.start();
        QStringList roles;
        for (const QMenu *menu : desk.window().menuBar()->findChildren<QMenu *>()) {
            for (const QAction *action : menu->actions()) {
                if (!action->isSeparator() && action->menuRole() != QAction::NoRole)
                    roles += action->text() + '=' + QVariant::fromValue(action->menuRole()).toString();
            }
        }
        QCOMPARE(roles.join(", "), "Quit=QuitRole, About Leto=AboutRole");
    }
};

LETO_TEST(ShortcutsTest)
#include "shortcuts_test.moc"
