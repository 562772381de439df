#include "app/desktop/proposals/all_proposals_page.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/text_table.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/proposals/proposal_text.h"
#include "app/desktop/workspace/workspace.h"

#include <QComboBox>

namespace leto {

AllProposalsPage::AllProposalsPage(Workspace &workspace, Navigator &navigator, QWidget *parent)
    : Page(parent), m_workspace(workspace), m_state(new QComboBox), m_older(new QPushButton(tr("Show older"))),
      m_error(new Banner), m_table(new TextTable("allProposals", tr("Proposals"),
                                                 {{QStringLiteral("#"), 50},
                                                  {tr("Title")},
                                                  {tr("Namespaces"), 0, true},
                                                  {tr("Changes"), 100},
                                                  {tr("Author"), 100},
                                                  {tr("Proposed"), 100},
                                                  {tr("State"), 230}}))
{
    m_state->setAccessibleName(tr("State"));
    // After the first, in the order of ProposalState.
    m_state->addItems({tr("Any state"), tr("Open"), tr("Released"), tr("Rejected"), tr("Withdrawn")});
    m_older->hide();
    m_table->setPlaceholder(fill(tr("No proposals. To make one, edit a namespace, press %1 and choose Propose."),
                                 shortcutText(Command::Review)));
    auto *header = new QWidget;
    QLabel *heading = headingLabel(tr("Proposals"));
    rowIn(header, {heading, m_older, m_state}, heading);
    stackIn(this, {header, separatorLine(), m_error, m_table}, m_table);
    setFocusProxy(m_table);

    connect(m_state, &QComboBox::currentIndexChanged, this, [this] { load(); });
    connect(m_older, &QPushButton::clicked, this, [this] { load(m_proposals.back().id); });
    connect(m_table, &TextTable::rowChosen, this,
            [this, &navigator](std::size_t row) { navigator.openProposal(m_proposals.at(row).id); });
    connect(&workspace, &Workspace::catalogChanged, this, [this] {
        if (isVisible())
            load();
    });
}

void AllProposalsPage::showEvent(QShowEvent *event)
{
    load();
    Page::showEvent(event);
}

void AllProposalsPage::load(std::optional<ProposalId> before)
{
    request::ListProposals request{.before = before};
    if (m_state->currentIndex() > 0)
        request.state = static_cast<ProposalState>(m_state->currentIndex() - 1);
    if (!before)
        request.limit = std::max(request.limit, m_proposals.size());
    whenDone(m_workspace.backend().call(request), this,
             [this, request, load = ++m_load](const Result<std::vector<Proposal>> &page) {
                 if (load != m_load)
                     return;
                 if (!page)
                     return m_error->showError(page.error().message);
                 m_error->dismiss();
                 m_older->setVisible(page->size() == request.limit);
                 if (!request.before)
                     m_proposals.clear();
                 m_proposals.insert(m_proposals.end(), page->begin(), page->end());
                 showProposals();
             });
}

void AllProposalsPage::showProposals()
{
    std::vector<TextTable::Row> rows;
    rows.reserve(m_proposals.size());
    for (const Proposal &proposal : m_proposals) {
        const QString id = QString::number(proposal.id);
        rows.push_back(
            {.id = id,
             .cells = {id, printable(proposal.title), targetsText(proposal), countsText(countsOf(proposal)),
                       printable(proposal.author), relativeTime(proposal.created), stateWithSchedule(proposal)},
             .tone = stateTone(proposal) == Tone::Conflict ? stateTone(proposal) : std::nullopt,
             .muted = proposal.state != ProposalState::Open});
    }
    m_table->setRows(std::move(rows));
    if (!m_table->selectedRow())
        m_table->selectRow(0);
}

} // namespace leto
