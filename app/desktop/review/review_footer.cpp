#include "app/desktop/review/review_footer.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/review/description_edit.h"
#include "app/desktop/workspace/rights.h"

#include <QAction>
#include <QLineEdit>

namespace leto {

ReviewFooter::ReviewFooter(Submission &submission)
    : m_submission(submission), m_route(new Banner), m_title(new QLineEdit), m_description(new DescriptionEdit)
{
    using enum Submission::Route;
    m_route->setClosable(false);
    m_title->setObjectName("title");
    m_title->setTextMargins(3, 0, 3, 0);
    m_title->setAccessibleName(tr("Title of the release"));
    QLabel *caption = mutedLabel(tr("T&itle"));
    caption->setBuddy(m_title);
    auto *row = new QWidget;
    m_buttons = rowIn(row, {caption, m_title}, m_title);
    stackIn(this, {m_route, m_description, row});
    QAction *describe = m_title->addAction(iconOf(Icon::Note), QLineEdit::TrailingPosition);
    describe->setObjectName("describe");
    describe->setText(tr("Add a description (Alt+W)"));
    describe->setShortcut(Qt::ALT | Qt::Key_W);
    connect(describe, &QAction::triggered, this, [this] {
        m_description->show();
        m_description->setFocus();
    });
    connect(m_description, &DescriptionEdit::changed, this,
            [this] { m_submission.setDescription(m_description->text()); });

    const auto add = [this](const char *name, const QString &text, auto signal, auto choice) {
        return addButtonTo(*m_buttons, name, text, [=, this] { (this->*signal)(choice); });
    };
    m_report = add("exportReport", tr("Report…"), &ReviewFooter::commandChosen, Command::ExportReport);
    m_savePlan = add("savePlan", tr("Save plan…"), &ReviewFooter::commandChosen, Command::SavePlan);
    m_sendToGray = add("sendToGray", tr("Gray release…"), &ReviewFooter::commandChosen, Command::SendToGray);
    m_emergency = add("emergency", tr("Emergency release…"), &ReviewFooter::routeChosen, Emergency);
    m_propose = add("propose", {}, &ReviewFooter::routeChosen, Propose);
    m_submit = add("submit", {}, &ReviewFooter::routeChosen, Submit);
    m_savePlan->setToolTip(shortcutText(Command::SavePlan));
    m_submit->setMinimumWidth(110);
    for (QPushButton *button : {m_sendToGray, m_emergency, m_propose, m_submit})
        button->setVisible(submission.workspace() != nullptr);

    connect(m_title, &QLineEdit::textChanged, this,
            [this](const QString &text) { m_submission.setTitle(toUtf8(text)); });
    connect(&submission, &Submission::changed, this, &ReviewFooter::offerRoutes);
    offerRoutes();
}

void ReviewFooter::addButton(QWidget *button)
{
    m_buttons->insertWidget(m_buttons->indexOf(m_sendToGray), button);
    setTabOrder(m_savePlan, button);
}

void ReviewFooter::setGrayObstacle(const QString &obstacle)
{
    offer(*m_sendToGray, obstacle, tipOf(Command::SendToGray));
}

void ReviewFooter::offerRoutes()
{
    using enum Submission::Route;
    m_report->setEnabled(!m_submission.targets().empty());
    m_savePlan->setEnabled(!m_submission.targets().empty());
    m_title->setReadOnly(m_submission.state() == Submission::State::Sending);
    m_description->setReadOnly(m_title->isReadOnly());
    if (!m_submission.workspace())
        return;
    const bool proposes = m_submission.usualRoute() == Propose;
    const auto offerRoute = [this](QPushButton *button, Submission::Route route, const QString &tip) {
        offer(*button, m_submission.whyNot(route), tip);
        button->setEnabled(m_submission.canStart(route));
    };
    offerRoute(m_emergency, Emergency, {});
    offerRoute(m_submit, Submit, proposes ? QString() : shortcutText(Command::Submit));
    offerRoute(m_propose, Propose, shortcutText(proposes ? Command::Submit : Command::Propose));
    m_emergency->setVisible(m_submission.whyNot(Emergency).isEmpty());
    m_submit->setVisible(m_emergency->isHidden());

    const Proposal *revised = m_submission.revisedProposal();
    const ButtonRole releasing =
        m_submission.protectedEnvironments().isEmpty() ? ButtonRole::Primary : ButtonRole::Danger;
    m_submit->setText(m_submission.isAllGray() ? tr("Send as gray") : tr("Submit"));
    m_propose->setText(revised ? fill(tr("Revise proposal %1"), revised->id) : tr("Propose"));
    setButtonRole(m_submit, proposes ? ButtonRole::Normal : releasing);
    setButtonRole(m_propose, proposes ? ButtonRole::Primary : ButtonRole::Normal);
    // The primary button keeps the place at the right.
    m_buttons->removeWidget(m_propose);
    m_buttons->insertWidget(proposes ? -1 : m_buttons->indexOf(m_submit), m_propose);
    offerDescription();
    explainRoutes();
}

void ReviewFooter::offerDescription()
{
    const Proposal *revised = m_submission.revisedProposal();
    const ProposalId id = revised ? revised->id : 0;
    if (std::exchange(m_revised, id) != id && !m_description->isEdited())
        m_description->setText(revised ? m_submission.workspace()->revisedDescription() : std::string());
    if (m_submission.usualRoute() == Submission::Route::Propose && m_propose->isEnabled())
        m_description->show();
}

void ReviewFooter::explainRoutes()
{
    using enum Banner::Kind;
    Workspace &workspace = *m_submission.workspace();
    const std::size_t namespaces = m_submission.targets().size();
    const Proposal *revised = m_submission.revisedProposal();
    const QString noSubmit = m_submission.whyNot(Submission::Route::Submit);
    const QString noProposal = m_submission.whyNot(Submission::Route::Propose);
    const QString notAtomic = namespaces > 1 ? whyNot(workspace, Feature::AtomicChanges) : QString();
    const auto say = [this](Banner::Kind kind, const QString &text) {
        const bool isNew = text != m_route->text();
        if (isNew)
            m_route->showMessage(kind, text);
        return isNew;
    };
    if (namespaces == 0 || !whyUnreachable(workspace).isEmpty()
        || (noSubmit.isEmpty() && !revised && notAtomic.isEmpty())) {
        m_route->dismiss();
    } else if (noSubmit.isEmpty() && !revised) {
        say(Warning, fill(tr("This change to %1 namespaces is not atomic. %2"), namespaces, notAtomic));
    } else if (!noProposal.isEmpty()) {
        say(Warning,
            fill(tr("%1 You can save a plan for someone who has it."),
                 whyNot(workspace, Feature::Proposing).isEmpty() ? noProposal : noSubmit));
    } else if (const QString frozen = m_submission.whyFrozen(); !revised && !frozen.isEmpty()) {
        say(Warning, fill(tr("%1 You can propose the change now, for a release after that."), frozen));
    } else if (!revised) {
        say(Notice, fill(tr("%1 Propose the change, and a colleague can release it."), noSubmit));
    } else if (say(Notice,
                   fill(tr("What is ticked replaces the content of proposal %1, and voids its approvals."),
                        revised->id))) {
        m_route->addButton(tr("Leave the proposal as it is"), [&workspace] { workspace.setRevising({}); });
    }
}

} // namespace leto
