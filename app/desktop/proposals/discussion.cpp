#include "app/desktop/proposals/discussion.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/proposals/proposal_text.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextEdit>

namespace leto {
namespace {

/// The service writes the time of a schedule in UTC.
std::string remarkOf(const ProposalEvent &event)
{
    const QDateTime time = QDateTime::fromString(toQString(event.text), Qt::ISODate);
    if (event.verdict != Verdict::Schedule || !time.isValid())
        return event.text;
    return toUtf8(zonedTime(Time(std::chrono::seconds(time.toSecsSinceEpoch()))));
}

} // namespace

Discussion::Discussion(QWidget *parent)
    : QWidget(parent), m_events(new QTextEdit), m_remark(new QPlainTextEdit), m_comment(new QPushButton(tr("Comment")))
{
    m_events->setObjectName("discussion");
    m_events->setAccessibleName(tr("Discussion"));
    m_events->setReadOnly(true);
    m_events->setFrameShape(QFrame::NoFrame);
    m_events->viewport()->setAutoFillBackground(false);
    m_events->document()->setDocumentMargin(2);
    m_remark->setObjectName("remark");
    m_remark->setAccessibleName(tr("Comment"));
    m_remark->setPlaceholderText(tr("Add a comment…"));
    m_remark->setTabChangesFocus(true);
    m_remark->setFixedHeight(fontMetrics().lineSpacing() * 4 + 8);
    connect(m_remark, &QPlainTextEdit::textChanged, this, &Discussion::updateButton);
    connect(m_comment, &QPushButton::clicked, this, &Discussion::commentRequested);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 6, 10, 8);
    layout->addWidget(m_events, 1);
    layout->addWidget(m_remark);
    layout->addWidget(m_comment, 0, Qt::AlignRight);
    updateButton();
}

void Discussion::setProposal(const Proposal &proposal, const std::string &description)
{
    if (m_proposal == proposal && m_description == description)
        return;
    const bool isFirst = m_proposal.id == 0;
    m_proposal = proposal;
    m_description = description;
    writeEvents();
    if (isFirst && !description.empty())
        m_events->moveCursor(QTextCursor::Start);
}

void Discussion::setObstacle(const QString &reason)
{
    m_obstacle = reason;
    updateButton();
}

std::string Discussion::remark() const
{
    return toUtf8(m_remark->toPlainText().trimmed());
}

void Discussion::clearRemark(const std::string &sent)
{
    if (remark() == sent)
        m_remark->clear();
}

bool Discussion::isTyping() const
{
    return m_remark->hasFocus();
}

void Discussion::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange && m_proposal.id != 0)
        writeEvents();
    QWidget::changeEvent(event);
}

void Discussion::writeEvents()
{
    m_events->clear();
    QTextCursor cursor(m_events->document());
    const auto write = [&cursor](const QString &what, Time time, std::optional<Tone> tone, const std::string &text) {
        QTextBlockFormat spaced;
        spaced.setTopMargin(10);
        QTextCharFormat strong;
        strong.setFontWeight(QFont::Bold);
        strong.setForeground(tone ? tintOf(*tone).text : themeColours().text);
        QTextCharFormat muted;
        muted.setForeground(themeColours().mutedText);
        muted.setToolTip(absoluteTime(time));
        if (!cursor.atStart())
            cursor.insertBlock();
        cursor.setBlockFormat(spaced);
        cursor.insertText(what, strong);
        cursor.insertText("  " + relativeTime(time).replace(u' ', QChar::Nbsp), muted);
        if (!text.empty()) {
            cursor.insertBlock({}, {});
            cursor.insertText(toQString(text), {});
        }
    };
    write(fill(tr("%1 proposed this"), m_proposal.author), m_proposal.created, {}, m_description);
    static const std::map<Verdict, Tone> Tones{{Verdict::Approve, Tone::Create},  {Verdict::Reject, Tone::Delete},
                                               {Verdict::Revise, Tone::Update},   {Verdict::Release, Tone::Create},
                                               {Verdict::Schedule, Tone::Update}, {Verdict::Hold, Tone::Conflict}};
    for (const ProposalEvent &event : m_proposal.events)
        write(describeEvent(event), event.time,
              Tones.contains(event.verdict) ? std::optional(Tones.at(event.verdict)) : std::nullopt, remarkOf(event));
    m_events->moveCursor(QTextCursor::End);
}

void Discussion::updateButton()
{
    m_comment->setEnabled(m_obstacle.isEmpty() && !remark().empty());
    m_comment->setToolTip(plainToolTip(m_obstacle));
}

} // namespace leto
