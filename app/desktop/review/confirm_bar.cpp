#include "app/desktop/review/confirm_bar.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/review/submission.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>

namespace leto {

ConfirmBar::ConfirmBar(Submission &submission) : m_submission(submission), m_reason(new QLineEdit)
{
    setObjectName("confirmation");
    setClosable(false);
    m_reason->setObjectName("emergencyReason");
    m_reason->setAccessibleName(tr("Reason for the emergency release"));
    m_reason->setPlaceholderText(tr("Why it cannot wait"));
    m_reason->installEventFilter(this);
    qobject_cast<QBoxLayout *>(layout())->insertWidget(1, m_reason, 1);
    connect(&submission, &Submission::changed, this, &ConfirmBar::follow);
}

void ConfirmBar::follow()
{
    if (m_submission.state() != Submission::State::AwaitingConfirmation) {
        if (!isHidden() && isAncestorOf(window()->focusWidget()))
            parentWidget()->setFocus();
        return dismiss();
    }
    const bool isEmergency = m_submission.route() == Submission::Route::Emergency;
    const QString environments = m_submission.protectedEnvironments().join(u", ");
    QString question =
        tr("This goes live in a protected environment: %1. Press Enter to release it, or Escape to go back.");
    QString answer = tr("Release to %1");
    if (m_submission.isAllGray()) {
        question =
            tr("This is a gray release in a protected environment: %1. Press Enter to send it, or Escape to go back.");
        answer = tr("Send to %1");
    }
    question = isEmergency ? describeEmergency() : fill(question, environments);
    if (question == text())
        return;
    m_reason->setVisible(isEmergency);
    showMessage(Kind::Danger, question);
    addButton(tr("Cancel"), [this] { m_submission.cancel(); })->installEventFilter(this);
    QPushButton *yes = addButton(isEmergency ? tr("Release now") : withoutMnemonics(fill(answer, environments)),
                                 [this] { confirm(); });
    setButtonRole(yes, ButtonRole::Danger);
    yes->installEventFilter(this);
    if (!isEmergency)
        return yes->setFocus();
    const auto enable = [this, yes] { yes->setEnabled(!m_reason->text().trimmed().isEmpty()); };
    connect(m_reason, &QLineEdit::textChanged, yes, enable);
    enable();
    m_reason->setFocus();
}

QString ConfirmBar::describeEmergency() const
{
    if (m_submission.whyFrozen().isEmpty())
        return tr("This goes live without approval. History will flag it, with your reason.");
    return m_submission.lacksApproval()
        ? tr("This goes live in a freeze, without approval. History will flag it, with your reason.")
        : tr("This goes live in a freeze. History will flag it, with your reason.");
}

void ConfirmBar::confirm()
{
    m_submission.confirm(toUtf8(m_reason->text().trimmed()));
}

bool ConfirmBar::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() != QEvent::KeyPress)
        return Banner::eventFilter(watched, event);
    const auto *press = static_cast<QKeyEvent *>(event);
    if (press->key() == Qt::Key_Escape)
        m_submission.cancel();
    else if (press->key() != Qt::Key_Return && press->key() != Qt::Key_Enter)
        return false;
    else if (!press->isAutoRepeat() && !(press->modifiers() & ~Qt::KeypadModifier))
        watched == m_reason ? confirm() : static_cast<QPushButton *>(watched)->click();
    return true;
}

} // namespace leto
