#include "app/desktop/page/page.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace leto {

std::string Page::environment() const
{
    const auto address = currentAddress();
    return address ? address->env : std::string();
}

void Page::showKey(const std::string &) {}

void Page::restoreState(const QVariantMap &) {}

bool Page::supports(Command) const
{
    return false;
}

void Page::run(Command) {}

bool Page::runInTextField(Command command)
{
    static const std::map<Command, const char *> Slots{{Command::Undo, "undo"},   {Command::Redo, "redo"},
                                                       {Command::Cut, "cut"},     {Command::Copy, "copy"},
                                                       {Command::Paste, "paste"}, {Command::SelectAll, "selectAll"}};
    QWidget *field = window()->focusWidget();
    const auto slot = Slots.find(command);
    return slot != Slots.end() && (qobject_cast<QLineEdit *>(field) || qobject_cast<QPlainTextEdit *>(field))
        && isAncestorOf(field) && QMetaObject::invokeMethod(field, slot->second);
}

} // namespace leto
