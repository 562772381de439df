#include "app/desktop/review/change_page.h"

#include "app/desktop/look/counts.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/review/confirm_bar.h"
#include "app/desktop/review/findings_view.h"
#include "core/formats/report/document_entries.h"
#include "core/model/change/digest.h"
#include "core/secrets/sealing.h"
#include <QToolButton>

namespace leto {
namespace {

Result<Entry> sealBothSides(Entry entry, std::string_view publicKey, const Address &address)
{
    // A plain base is sealed only beside a secret, so a delete borrows one.
    LETO_TRY(secret, sealItem(entry.wanted ? *entry.wanted : *entry.base, publicKey, address));
    LETO_TRY(sealed, protectEntry({entry.base, secret}, publicKey, address));
    entry.base = sealed.base;
    entry.wanted = entry.wanted ? secret : nullptr;
    return entry;
}

} // namespace

ChangePage::ChangePage(Submission *submission, Navigator &navigator, ChangeModel::Editing editing, QWidget *parent)
    : Page(parent), m_submission(submission), m_navigator(navigator), m_model(new ChangeModel(editing)),
      m_view(new ChangeView(*m_model)), m_findings(new FindingsView(*submission, *m_model)), m_counts(new CountsLabel),
      m_fingerprint(mutedLabel()), m_notice(new Banner), m_reviewers(new Banner), m_deletions(new Banner),
      m_problems(new Banner), m_grayStep(new Banner), m_feedback(new Banner), m_progress(new ProgressIndicator),
      m_waiting(new ProgressIndicator)
{
    m_notice->setObjectName("notice");
    m_deletions->setObjectName("deletionWarning");
    m_problems->setObjectName("problems");
    m_feedback->setObjectName("feedback");
    for (Banner *banner : {m_notice, m_reviewers, m_deletions, m_problems, m_grayStep})
        banner->setClosable(false);
    m_fingerprint->setObjectName("fingerprint");
    m_fingerprint->setFont(monoFont());
    m_fingerprint->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_fingerprint->setToolTip(tr("The fingerprint of what would be released. The release records it."));
    if (workspace())
        m_view->follow(*workspace());

    connect(m_view, &ChangeView::currentEntryChanged, this, &Page::stateChanged);
    connect(m_findings, &FindingsView::entryRequested, m_view, &ChangeView::showEntry);
    connect(submission, &Submission::changed, this, &ChangePage::showState);
    connect(submission, &Submission::stopped, m_feedback, &Banner::showError);
    connect(submission, &Submission::failed, this, &ChangePage::showFailure);
    connect(submission, &Submission::released, this, &ChangePage::finish);
}

void ChangePage::layOut(std::initializer_list<QWidget *> heading, const QWidget *stretched, QWidget *body,
                        QWidget *footer)
{
    auto *header = new QWidget;
    QHBoxLayout *row = rowIn(header, heading, stretched);
    row->addWidget(m_view->makeTextButton());
    row->addWidget(m_fingerprint);
    stackIn(this,
            {header, separatorLine(), m_notice, m_reviewers, m_deletions, m_problems, m_grayStep, m_findings, body,
             separatorLine(), m_progress, m_waiting, m_feedback, new ConfirmBar(*m_submission), footer},
            body);
    // As the last children, these outlive their views.
    m_model->setParent(this);
    m_submission->setParent(this);
}

void ChangePage::showSummary(const ChangeSummary &summary)
{
    m_fingerprint->setText(summary.fingerprint.empty() ? QString() : shortFingerprint(summary.fingerprint));
    summary.deletions.isEmpty() ? m_deletions->dismiss()
                                : m_deletions->showMessage(Banner::Kind::Danger, summary.deletions);
    summary.graySteps.isEmpty() ? m_grayStep->dismiss()
                                : m_grayStep->showMessage(Banner::Kind::Notice, summary.graySteps);
}

void ChangePage::showPendingFingerprint()
{
    m_fingerprint->setText(QStringLiteral("…"));
}

void ChangePage::showState()
{
    using enum Submission::State;
    const Submission::State state = m_submission->state();
    const Submission::State before = std::exchange(m_shownState, state);
    if (state != before && (state != Ready || before == AwaitingConsent))
        m_feedback->dismiss();
    if (state != before && state == AwaitingConsent) {
        m_feedback->showMessage(
            Banner::Kind::Warning,
            tr("Nothing was sent yet. Read the red notes above, and tick “I accept this” to continue."));
        m_findings->askForConsent();
    }
    const bool isUnchecked = !m_submission->check().preview() && m_submission->check().isBusy();
    if (state != before || !isUnchecked)
        m_waiting->stop();
    if (state == Sending)
        m_waiting->start(tr("Sending…"));
    else if (state == Checking)
        m_waiting->start(tr("Checking what the change would do…"), [this] { m_submission->cancel(); });
    else if (isUnchecked && !m_waiting->isRunning())
        m_waiting->start(tr("Checking what the change would do…"));
    // A button that is disabled would pass the focus on to its neighbour.
    if (state == Sending && qobject_cast<QAbstractButton *>(focusWidget()))
        setFocus();
    m_model->setLocked(state == Sending);
    m_submission->check().setPaused(state == Sending || !isVisible());
    emit stateChanged();
}

void ChangePage::showFailure(const Error &error)
{
    if (error.kind != ErrorKind::OutcomeUnknown)
        return m_feedback->showError(error.message);
    m_feedback->showMessage(
        Banner::Kind::Warning,
        tr("The server did not confirm this change. Sending it again is safe: it is applied only once.") + u'\n'
            + error.message);
    m_feedback->addButton(tr("Send again"), [this] { m_submission->sendAgain(); });
}

void ChangePage::finish(const Receipt &receipt)
{
    m_navigator.showStatus(summariseReceipt(receipt));
    m_navigator.watchDelivery(receipt);
}

std::optional<Change> ChangePage::forFile(Change change)
{
    for (ItemChangeSet &set : change.sets) {
        for (Entry &entry : set.entries) {
            const bool isText = set.documentKind() && (entry.key() == DocumentKey || hunkLineIn(set, entry));
            if (isText && m_model->hasHidden(set.address)) {
                m_feedback->showError(fill(tr("Nothing was written, because the text of %1 may hold a value that has "
                                              "become secret. Prepare the change again."),
                                           set.address.toShortString()));
                return std::nullopt;
            }
            if (!m_model->isHidden(set.address, entry.key()))
                continue;
            Result<Entry> sealed = sealBothSides(entry, workspace()->catalog().publicKey, set.address);
            if (!sealed) {
                m_feedback->showError(sealed.error().message);
                return std::nullopt;
            }
            if (*sealed != entry)
                change.id = newId();
            entry = std::move(*sealed);
        }
    }
    return change;
}

void ChangePage::showEvent(QShowEvent *event)
{
    m_submission->check().setPaused(isSending());
    Page::showEvent(event);
}

void ChangePage::hideEvent(QHideEvent *event)
{
    m_submission->check().setPaused(true);
    Page::hideEvent(event);
}

std::string ChangePage::environment() const
{
    if (const QStringList guarded = m_submission->protectedEnvironments(); !guarded.isEmpty())
        return toUtf8(guarded.front());
    const std::vector<ProposalTarget> &targets = m_submission->targets();
    const auto isElsewhere = [&](const ProposalTarget &one) {
        return !sameName(one.address.env, targets[0].address.env);
    };
    return targets.empty() || std::ranges::any_of(targets, isElsewhere) ? std::string() : targets[0].address.env;
}

std::optional<Address> ChangePage::currentAddress() const
{
    if (m_model->rowCount() == 0)
        return std::nullopt;
    return m_model->change().sets[m_model->rows()[std::max(0, m_view->table().currentIndex().row())].ref.set].address;
}

std::optional<std::string> ChangePage::currentKey() const
{
    return m_view->currentKey();
}

void ChangePage::commitEdits()
{
    m_view->table().commitNote();
    m_submission->cancel();
}

} // namespace leto
