#include "app/desktop/review/review_page.h"

#include "app/desktop/look/progress.h"
#include "app/desktop/review/change_notes.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/review/confirm_bar.h"
#include "app/desktop/review/emergency_bar.h"
#include "core/model/validate.h"

#include <QLineEdit>
#include <QPushButton>

// The part of ReviewPage that takes a change from Submit to its receipt.
namespace leto {

QString ReviewPage::obstacle() const
{
    if (m_view->isRewriting())
        return tr("Use or cancel the value that you are typing first.");
    const QString gray = m_notes->gray().obstacle();
    return gray.isEmpty() ? m_notes->impacts().obstacle() : gray;
}

void ReviewPage::submit(Confirmed confirmed)
{
    if (m_sending)
        return;
    catchUp();
    // Whatever changes the ticked part withdraws the question, and an answer to it then counts for nothing.
    const bool isEmergency = confirmed == Confirmed::AsEmergency;
    const bool stands = isEmergency ? m_emergency->isAsking()
                                    : m_submit->isEnabled() && (confirmed == Confirmed::No || m_confirm->isAsking());
    if (stands && !m_impactsKnown) {
        m_waitingSubmit = confirmed;
        return m_progress->start(tr("Checking what the change would do…"), [this] { m_waitingSubmit.reset(); });
    }
    if (!stands || !checkSendable())
        return;
    const QString guarded = protectedEnvironments().join(u", ");
    const QString loss = m_notes->impacts().loss();
    if (confirmed == Confirmed::No && !(guarded.isEmpty() && loss.isEmpty()))
        return m_confirm->askToRelease(guarded, loss, m_notes->gray().isAllGray());
    Change change = ticked();
    // A server would suggest the same, but in English.
    if (change.title.empty())
        change.title = toUtf8(fittedTitle(toQString(suggestTitle(change))));
    dispatch(change, isEmergency ? m_emergency->reason() : std::string());
}

bool ReviewPage::checkSendable()
{
    QString reason = obstacle();
    if (reason.isEmpty() && showFirstProblem())
        reason = tr("Nothing was submitted. Settle or untick the selected entry first.");
    const std::string title = toUtf8(m_title->text());
    const Result<> fits = m_workspace->backend().capabilities().limits.checkTitle(title);
    if (const Result<> valid = fits ? validateLabel(tr("The title"), title) : fits; reason.isEmpty() && !valid) {
        reason = valid.error().message;
        m_title->setFocus();
    }
    if (reason.isEmpty()) {
        m_feedback->dismiss();
        return true;
    }
    m_confirm->withdraw();
    m_feedback->showError(reason);
    return false;
}

void ReviewPage::dispatch(const Change &change, const std::string &emergency)
{
    setSending(true);
    whenDone(send(change, emergency), this, [this, change, emergency](const Result<Receipt> &receipt) {
        setSending(false);
        if (receipt)
            return finish(*receipt);
        showFailure(
            receipt.error(),
            tr("It is not known whether the change was released. Sending it again is safe: it lands only once."),
            [this, change, emergency] { dispatch(change, emergency); });
    });
}

void ReviewPage::showFailure(const Error &error, const QString &doubt, std::function<void()> resend)
{
    recover(error);
    checkImpacts();
    if (error.kind == ErrorKind::OutcomeUnknown) {
        m_feedback->showMessage(Banner::Kind::Warning, doubt + u'\n' + error.message);
        m_feedback->addButton(tr("Send again"), std::move(resend));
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
    m_emergency->withdraw();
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
    m_navigator.watchDelivery(receipt);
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
        else if (outcome.gray == GrayAction::Send)
            parts.append(fill(tr("The gray change of %1 is live."), address));
        else if (outcome.gray)
            parts.append(fill(tr("The gray change of %1 has ended."), address));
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
