#include "app/desktop/page/shortcuts.h"

#include <QKeyEvent>
#include <QSet>
#include <QWidget>

#include <map>

namespace leto {
namespace {

/// DeleteRows has none: the further keys of QKeySequence::Delete are for deleting a character while typing.
QKeySequence::StandardKey standardKeyOf(Command command)
{
    static const std::map<Command, QKeySequence::StandardKey> Keys{
        {Command::Open, QKeySequence::Open},
        {Command::SavePlan, QKeySequence::SaveAs},
        {Command::CloseTab, QKeySequence::Close},
        {Command::Quit, QKeySequence::Quit},
        {Command::Undo, QKeySequence::Undo},
        {Command::Redo, QKeySequence::Redo},
        {Command::Cut, QKeySequence::Cut},
        {Command::Copy, QKeySequence::Copy},
        {Command::Paste, QKeySequence::Paste},
        {Command::SelectAll, QKeySequence::SelectAll},
        {Command::AddRow, QKeySequence::New},
        {Command::Filter, QKeySequence::Find},
        {Command::Replace, QKeySequence::Replace},
        {Command::NextTab, QKeySequence::NextChild},
        {Command::PreviousTab, QKeySequence::PreviousChild},
        {Command::Review, QKeySequence::Save},
        {Command::Shortcuts, QKeySequence::HelpContents},
    };
    const auto found = Keys.find(command);
    return found == Keys.end() ? QKeySequence::UnknownKey : found->second;
}

/// The keys, or those that take their place. On macOS, Qt's Ctrl is the Command key and its Meta is the Control key.
QKeySequence usableKeys(QKeySequence keys, KeyScheme scheme)
{
    // Qt has two names for Shift+Tab, and a key press that matches both would be ambiguous.
    if (keys[0].key() == Qt::Key_Backtab)
        keys = QKeyCombination(keys[0].keyboardModifiers() | Qt::ShiftModifier, Qt::Key_Tab);
    static const std::map<QString, QString> OnMac{
        {"Ctrl+H", "Ctrl+Alt+F"},
        {"Ctrl+M", "Ctrl+Shift+M"},
        {"Ctrl+Tab", "Meta+Tab"},
        {"Ctrl+Shift+Tab", "Meta+Shift+Tab"},
    };
    const auto found = scheme == KeyScheme::Mac ? OnMac.find(keys.toString()) : OnMac.end();
    return found == OnMac.end() ? keys : QKeySequence(found->second);
}

} // namespace

KeyScheme nativeKeyScheme()
{
#if defined(Q_OS_MACOS)
    return KeyScheme::Mac;
#elif defined(Q_OS_WIN)
    return KeyScheme::Windows;
#else
    return KeyScheme::Linux;
#endif
}

void adaptShortcuts(std::vector<CommandInfo> &table, KeyScheme scheme, const StandardBindings &standard)
{
    QSet<QKeySequence> taken;
    const auto give = [&](CommandInfo &info, const QList<QKeySequence> &wanted) {
        for (const QKeySequence &one : wanted) {
            if (const QKeySequence keys = usableKeys(one, scheme); !taken.contains(keys))
                info.shortcuts += *taken.insert(keys);
        }
    };
    for (CommandInfo &info : table)
        give(info, std::exchange(info.shortcuts, {}));
    for (CommandInfo &info : table) {
        if (const auto key = standardKeyOf(info.command); key != QKeySequence::UnknownKey)
            give(info, standard(key));
    }
}

AltGrGuard::AltGrGuard(QWidget *window) : QObject(window)
{
    window->installEventFilter(this);
}

bool AltGrGuard::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() != QEvent::ShortcutOverride)
        return false;
    const auto *press = static_cast<QKeyEvent *>(event);
    if (!press->modifiers().testFlags(Qt::ControlModifier | Qt::AltModifier) || press->text().isEmpty())
        return false;
    // Where the layout has no character for the keys, Qt reports the key's own letter.
    const QChar typed = press->text().front();
    if (!typed.isPrint() || (typed.unicode() < 128 && typed.isLetter()))
        return false;
    event->accept();
    return true;
}

} // namespace leto
