#include "app/desktop/review/confirm_bar.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "core/model/text.h"

#include <QKeyEvent>
#include <QPushButton>

namespace leto {

ConfirmBar::ConfirmBar(QWidget *parent) : Banner(parent)
{
    setObjectName("confirmation");
    setClosable(false);
}

void ConfirmBar::ask(const QString &question, const QString &answer)
{
    if (isAsking())
        return;
    showMessage(Kind::Danger, question);
    addButton(tr("Cancel"), [this] { withdraw(); })->installEventFilter(this);
    QPushButton *yes = addButton(withoutMnemonics(answer), [this] { emit confirmed(); });
    setButtonRole(yes, ButtonRole::Danger);
    yes->installEventFilter(this);
    yes->setFocus();
}

void ConfirmBar::askToRelease(const QString &environments, const QString &loss, bool isGray)
{
    if (environments.isEmpty())
        return ask(fill(tr("%1 Press Enter to release anyway, or Escape to go back."), loss), tr("Release anyway"));
    const QString question = isGray
        ? tr("Some clients get this in a protected environment: %1. Press Enter to send it, or Escape to go back.")
        : tr("This goes live in a protected environment: %1. Press Enter to release it, or Escape to go back.");
    ask((loss + u' ' + fill(question, environments)).trimmed(),
        fill(isGray ? tr("Send to %1") : tr("Release to %1"), environments));
}

void ConfirmBar::withdraw()
{
    if (!isAsking())
        return;
    if (isAncestorOf(window()->focusWidget()))
        parentWidget()->setFocus();
    dismiss();
}

bool ConfirmBar::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() != QEvent::KeyPress)
        return Banner::eventFilter(watched, event);
    const auto *press = static_cast<QKeyEvent *>(event);
    if (press->key() == Qt::Key_Escape)
        withdraw();
    else if (press->key() != Qt::Key_Return && press->key() != Qt::Key_Enter)
        return false;
    else if (!press->isAutoRepeat() && !(press->modifiers() & ~Qt::KeypadModifier))
        static_cast<QPushButton *>(watched)->click();
    return true;
}

} // namespace leto
