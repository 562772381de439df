#include "app/desktop/review/review_page.h"

#include "app/desktop/look/counts.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/file_dialogs.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/review/change_notes.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/review/confirm_bar.h"
#include "app/desktop/review/emergency_bar.h"
#include "core/formats/files.h"
#include "core/formats/report.h"
#include "core/model/digest.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QtConcurrentRun>

namespace leto {

ReviewPage::ReviewPage(Workspace *workspace, Navigator &navigator, QWidget *parent)
    : Page(parent), m_workspace(workspace), m_navigator(navigator),
      m_model(new ChangeModel(ChangeModel::Editing::Ticks)), m_view(new ChangeView(*m_model)),
      m_notes(new ChangeNotes(*m_model, *m_view, workspace)), m_stack(new QStackedWidget), m_empty(new EmptyState),
      m_notice(new Banner), m_warning(new Banner), m_problems(new Banner), m_feedback(new Banner), m_route(new Banner),
      m_confirm(new ConfirmBar), m_emergency(new EmergencyBar), m_progress(new ProgressIndicator)
{
    m_stack->addWidget(m_view);
    m_stack->addWidget(m_empty);
    m_stack->setCurrentWidget(m_empty);
    m_notice->setObjectName("notice");
    m_warning->setObjectName("deletionWarning");
    m_problems->setObjectName("problems");
    m_feedback->setObjectName("feedback");
    m_route->setClosable(false);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeHeader());
    layout->addWidget(separatorLine());
    for (Banner *banner : {m_notice, m_warning, m_problems}) {
        banner->setClosable(false);
        layout->addWidget(banner);
    }
    layout->addWidget(m_notes);
    layout->addWidget(m_stack, 1);
    layout->addWidget(separatorLine());
    layout->addWidget(m_progress);
    layout->addWidget(m_feedback);
    layout->addWidget(m_route);
    layout->addWidget(m_confirm);
    layout->addWidget(m_emergency);
    layout->addWidget(makeFooter());
    // As the last child, the model outlives its view.
    m_model->setParent(this);
    m_empty->setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(m_empty);

    m_view->table().delegate().setProtection([workspace](std::string_view environment) {
        return workspace ? workspace->catalog().isProtected(environment) : Catalog().isProtected(environment);
    });
    connect(m_model, &ChangeModel::ticksChanged, this, [this] {
        m_feedback->dismiss();
        summarise(Waiting::Avoided);
        emit edited();
    });
    connect(m_view, &ChangeView::currentEntryChanged, this, &Page::stateChanged);
    connect(m_view, &ChangeView::resolved, this, [this](EntryRef entry, Resolution resolution) {
        m_feedback->dismiss();
        resolve(entry, resolution);
        showFirstProblem();
    });
    connect(m_view, &ChangeView::rewritten, this, &ReviewPage::useTypedValue);
    connect(m_confirm, &ConfirmBar::confirmed, this, [this] { submit(Confirmed::Yes); });
    connect(m_emergency, &EmergencyBar::confirmed, this, [this] { submit(Confirmed::AsEmergency); });
    if (workspace)
        connect(workspace, &Workspace::catalogChanged, this, &ReviewPage::updateButtons);
    connectNotes();
    updateButtons();
}

QWidget *ReviewPage::makeHeader()
{
    m_heading = headingLabel();
    m_subtitle = new ElidedLabel;
    m_subtitle->setForegroundRole(QPalette::PlaceholderText);
    m_counts = new CountsLabel;
    m_extent = mutedLabel();
    m_fingerprintLabel = mutedLabel();
    m_fingerprintLabel->setObjectName("fingerprint");
    m_fingerprintLabel->setFont(monoFont());
    m_fingerprintLabel->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_fingerprintLabel->setToolTip(tr("The fingerprint of what is ticked. The release records it."));

    auto *header = new QWidget;
    auto *layout = new QHBoxLayout(header);
    layout->setContentsMargins(12, 8, 12, 8);
    layout->setSpacing(10);
    layout->addWidget(m_heading);
    layout->addWidget(m_counts);
    layout->addWidget(m_extent);
    layout->addWidget(m_subtitle, 1);
    layout->addWidget(m_fingerprintLabel);
    return header;
}

QWidget *ReviewPage::makeFooter()
{
    m_title = new QLineEdit;
    m_title->setObjectName("title");
    m_title->setTextMargins(3, 0, 3, 0);
    m_title->setAccessibleName(tr("Title of the release"));
    connect(m_title, &QLineEdit::textEdited, this, &ReviewPage::edited);
    QLabel *caption = mutedLabel(tr("T&itle"));
    caption->setBuddy(m_title);

    m_buttons = new QHBoxLayout;
    const auto commandButton = [this](const char *name, const QString &text, Command command) {
        auto *button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(shortcutText(command));
        connect(button, &QPushButton::clicked, this, [this, command] { run(command); });
        m_buttons->addWidget(button);
        return button;
    };
    m_report = commandButton("exportReport", tr("Report…"), Command::ExportReport);
    m_savePlan = commandButton("savePlan", tr("Save plan…"), Command::SavePlan);
    m_sendToGray = commandButton("sendToGray", tr("Some clients…"), Command::SendToGray);
    m_sendToGray->setVisible(m_workspace != nullptr);
    m_emergencyButton = new QPushButton(tr("Emergency release…"));
    connect(m_emergencyButton, &QPushButton::clicked, m_emergency, &EmergencyBar::ask);
    m_buttons->addWidget(m_emergencyButton);
    m_propose = commandButton("propose", tr("Propose"), Command::Propose);
    m_submit = new QPushButton(tr("Submit"));
    m_submit->setObjectName("submit");
    connect(m_submit, &QPushButton::clicked, this, [this] {
        m_view->table().commitNote();
        submit(Confirmed::No);
    });
    m_buttons->addWidget(m_submit);
    m_submit->setVisible(m_workspace != nullptr);
    m_submit->setMinimumWidth(110);

    auto *footer = new QWidget;
    auto *layout = new QHBoxLayout(footer);
    layout->setContentsMargins(12, 8, 10, 8);
    layout->setSpacing(8);
    layout->addWidget(caption);
    layout->addWidget(m_title, 1);
    layout->addLayout(m_buttons);
    return footer;
}

void ReviewPage::addButton(QPushButton *button)
{
    m_buttons->insertWidget(m_buttons->indexOf(m_sendToGray), button);
    setTabOrder(m_savePlan, button);
}

void ReviewPage::setHeading(const QString &heading, const QString &subtitle)
{
    m_heading->setText(heading);
    m_subtitle->setText(subtitle);
}

void ReviewPage::present(Change change, const Ticks &ticks, std::span<const Conflict> conflicts)
{
    if (!change.title.empty()) {
        m_title->setText(toQString(change.title));
        m_title->setCursorPosition(0);
    }
    m_givenFingerprint.clear();
    alter(std::move(change), ticks, conflicts);
}

void ReviewPage::alter(Change change, const Ticks &ticks, std::span<const Conflict> conflicts)
{
    m_wholeGist = gistOf(change);
    if (m_givenFingerprint.empty())
        m_givenFingerprint = m_wholeGist.fingerprint;
    const bool hadFocus = window()->focusWidget() == m_empty;
    m_stack->setCurrentWidget(change.sets.empty() ? static_cast<QWidget *>(m_empty) : m_view);
    setFocusProxy(m_stack->currentWidget());
    m_model->setChange(std::move(change), ticks, conflicts);
    if (hadFocus)
        setFocus();
    summarise(Waiting::Allowed);
}

Change ReviewPage::named(Change change, const std::string &fingerprint) const
{
    change.title = toUtf8(m_title->text());
    if (fingerprint != m_givenFingerprint)
        change.id = digest(change.id + '\n' + fingerprint);
    return change;
}

Change ReviewPage::ticked() const
{
    if (m_model->isAllTicked() && !m_notes->gray().audience())
        return whole();
    // Not the fingerprint on show, which may still be on its way.
    Change part = m_notes->gray().addressing()(m_model->ticked());
    const std::string own = fingerprint(part);
    return named(std::move(part), own);
}

ReviewPage::Selection ReviewPage::selection() const
{
    return {m_wholeGist.fingerprint, m_model->ticks(), m_title->text(), m_notes->gray().audience()};
}

Change ReviewPage::whole() const
{
    return named(m_model->change(), m_wholeGist.fingerprint);
}

void ReviewPage::showProblems()
{
    const auto isTicked = [this](const auto &problem) { return m_model->isTicked(problem.first); };
    const auto faults = std::ranges::count_if(m_model->faults(), isTicked);
    const auto conflicts = std::ranges::count_if(m_model->conflicts(), isTicked);
    if (faults == 0 && conflicts == 0)
        return m_problems->dismiss();
    m_confirm->withdraw();
    if (faults > 0)
        m_problems->showError(fill(tr("Entries that are not valid: %1. Untick them to submit the rest."), faults));
    else
        m_problems->showMessage(
            Banner::Kind::Conflict,
            fill(tr("Keys that someone else changed too: %1. Settle or untick them to submit."), conflicts));
    m_problems->addButton(tr("Show"), [this] { showFirstProblem(); });
}

bool ReviewPage::showFirstProblem()
{
    const auto show = [this](const auto &problems) {
        const auto found =
            std::ranges::find_if(problems, [this](const auto &problem) { return m_model->isTicked(problem.first); });
        if (found != problems.end())
            m_view->showEntry(found->first);
        return found != problems.end();
    };
    return show(m_model->faults()) || show(m_model->conflicts());
}

void ReviewPage::updateButtons()
{
    m_report->setEnabled(m_anyTicked);
    m_savePlan->setEnabled(m_anyTicked);
    const QString noGray = whyNotGray();
    m_sendToGray->setEnabled(noGray.isEmpty() && !m_sending);
    m_sendToGray->setToolTip(plainToolTip(noGray.isEmpty() ? tipOf(Command::SendToGray) : noGray));
    m_submit->setText(m_notes->gray().isAllGray() ? tr("Send as gray") : tr("Submit"));
    offerRoutes();
    emit stateChanged();
}

QStringList ReviewPage::protectedEnvironments() const
{
    QStringList names;
    for (const std::string &environment : m_environments) {
        if (m_workspace && m_workspace->catalog().isProtected(environment))
            names.append(toQString(environment));
    }
    return names;
}

void ReviewPage::exportReport(const QString &path)
{
    const auto write = [path, change = ticked()] {
        return writeFile(path,
                         path.endsWith(u".md", Qt::CaseInsensitive) ? markdownReport(change) : htmlReport(change));
    };
    m_progress->start(tr("Writing the report…"));
    whenDone(QtConcurrent::run(write), this, [this, path](const Result<> &written) {
        m_progress->stop();
        if (written)
            m_navigator.showStatus(fill(tr("Wrote the report to %1"), path));
        else
            m_feedback->showError(written.error().message);
    });
}

QString ReviewPage::title() const
{
    return tr("Review");
}

std::string ReviewPage::environment() const
{
    if (const QStringList guarded = protectedEnvironments(); !guarded.isEmpty())
        return toUtf8(guarded.front());
    return m_environments.size() == 1 ? m_environments.front() : std::string();
}

std::optional<Address> ReviewPage::currentAddress() const
{
    if (m_model->rowCount() == 0)
        return std::nullopt;
    return m_model->change().sets[m_model->rowAt(std::max(0, m_view->table().currentIndex().row())).ref.set].address;
}

std::optional<std::string> ReviewPage::currentKey() const
{
    const std::optional<EntryRef> entry = m_view->currentEntry();
    return entry ? std::optional(m_model->entry(*entry).key()) : std::nullopt;
}

void ReviewPage::commitEdits()
{
    m_view->table().commitNote();
    m_confirm->withdraw();
    stopWaitingForImpacts();
}

QString ReviewPage::lossOnClose() const
{
    if (m_sending)
        return tr("The submit is still under way. Closing does not stop it, but you will not see its result here.");
    return m_view->isRewriting() ? tr("The value that you are typing to settle a conflict will be lost.") : QString();
}

bool ReviewPage::supports(Command command) const
{
    switch (command) {
    case Command::Submit:
        return m_workspace && (isProposingFirst() ? m_propose : m_submit)->isEnabled();
    case Command::Propose:
        return !m_propose->isHidden() && m_propose->isEnabled();
    case Command::SendToGray:
        return m_sendToGray->isEnabled();
    case Command::SavePlan:
        // Also with nothing ticked, when the window would save all drafts instead.
        return true;
    case Command::ExportReport:
        return m_anyTicked;
    default:
        return m_view->supports(command);
    }
}

void ReviewPage::run(Command command)
{
    m_view->table().commitNote();
    switch (command) {
    case Command::Submit: {
        const auto go = [this, seen = selection()] {
            if (selection() == seen)
                isProposingFirst() ? propose() : submit(Confirmed::No);
        };
        // What unticking does to a gray change must have been on show, so that does not wait but is refused.
        return m_model->isAllTicked() ? m_notes->gray().whenRead(go) : go();
    }
    case Command::Propose:
        return propose();
    case Command::SendToGray:
        return askForAudience();
    case Command::SavePlan:
        return m_navigator.savePlan(ticked());
    case Command::ExportReport:
        return askWhereToSave(this, tr("Export the report (.html or .md)"), QStringLiteral("report.html"),
                              [this](const QString &path) { exportReport(path); });
    default:
        return m_view->run(command);
    }
}

} // namespace leto
