#include "app/desktop/review/review_page.h"

#include "app/desktop/look/progress.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/review/confirm_bar.h"
#include "core/model/validate.h"

#include <QLineEdit>

// The part of ReviewPage that takes a change from Submit to its receipt.
namespace leto {

QString ReviewPage::obstacle() const
{
    return m_view->isRewriting() ? tr("Use or cancel the value that you are typing first.") : QString();
}

void ReviewPage::submit(Confirmed confirmed)
{
    if (m_sending)
        return;
    catchUp();
    // Whatever changes the ticked part withdraws the question, and an answer to it then counts for nothing.
    if (!supports(Command::Submit) || (confirmed == Confirmed::Yes && !m_confirm->isAsking()))
        return;
    QString reason = obstacle();
    if (reason.isEmpty() && showFirstProblem())
        reason = tr("Nothing was submitted. Settle or untick the selected entry first.");
    if (const Result<> valid = validateLabel(tr("The title"), toUtf8(m_title->text())); reason.isEmpty() && !valid) {
        reason = valid.error().message;
        m_title->setFocus();
    }
    if (!reason.isEmpty()) {
        m_confirm->withdraw();
        return m_feedback->showError(reason);
    }
    m_feedback->dismiss();
    const QString guarded = protectedEnvironments().join(u", ");
    if (confirmed == Confirmed::No && !guarded.isEmpty())
        return m_confirm->ask(
            fill(tr("This goes live in a protected environment: %1. Press Enter to release it, or Escape to go back."),
                 guarded),
            fill(tr("Release to %1"), guarded));
    dispatch(ticked());
}

void ReviewPage::dispatch(const Change &change)
{
    setSending(true);
    whenDone(send(change), this, [this, change](const Result<Receipt> &receipt) {
        setSending(false);
        if (receipt)
            finish(*receipt);
        else
            showFailure(receipt.error(), change);
    });
}

void ReviewPage::showFailure(const Error &error, const Change &change)
{
    recover(error);
    if (error.kind == ErrorKind::OutcomeUnknown) {
        m_feedback->showMessage(Banner::Kind::Warning,
                                fill(tr("It is not known whether the change was released. Sending it again is safe: it "
                                        "lands only once.\n%1"),
                                     error.message));
        m_feedback->addButton(tr("Send again"), [this, change] { dispatch(change); });
    } else if (error.conflicts && showFirstProblem()) {
        m_feedback->showMessage(Banner::Kind::Conflict, tr("Nothing was submitted, because someone else was first."));
    } else {
        m_feedback->showError(error.message);
    }
}

void ReviewPage::setSending(bool sending)
{
    m_sending = sending;
    m_confirm->withdraw();
    m_title->setReadOnly(sending);
    if (sending) {
        m_feedback->dismiss();
        m_progress->start(tr("Submitting…"));
    } else {
        m_progress->stop();
    }
    m_model->setLocked(sending);
    updateButtons();
}

void ReviewPage::finish(const Receipt &receipt)
{
    m_navigator.showStatus(describeReceipt(receipt));
    m_navigator.closePage(this);
}

QString ReviewPage::describeReceipt(const Receipt &receipt)
{
    constexpr std::size_t Named = 3;
    QStringList parts;
    for (const Outcome &outcome : std::span(receipt.outcomes).first(std::min(Named, receipt.outcomes.size()))) {
        const std::string address = outcome.address.toShortString();
        if (outcome.action == NamespaceAction::Delete)
            parts.append(fill(tr("Deleted %1."), address));
        else if (outcome.released)
            parts.append(fill(tr("Release %1 of %2 is live."), outcome.release, address));
        else if (outcome.action == NamespaceAction::Edit)
            parts.append(fill(tr("%1 already held all of this."), address));
        else
            parts.append(
                fill(outcome.action == NamespaceAction::Create ? tr("Created %1.") : tr("Restored %1."), address));
    }
    if (receipt.outcomes.size() > Named)
        parts.append(fill(tr("Further namespaces: %1."), receipt.outcomes.size() - Named));
    return parts.join(u' ');
}

} // namespace leto
