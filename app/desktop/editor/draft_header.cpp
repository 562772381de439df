#include "app/desktop/editor/draft_header.h"

#include "app/desktop/look/environment.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QTimer>

namespace leto {

DraftHeader::DraftHeader(Workspace &workspace, Draft &draft, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_draft(draft), m_layout(new QHBoxLayout(this)),
      m_badge(new EnvironmentBadge), m_release(new ElidedLabel)
{
    m_release->setObjectName(QStringLiteral("release"));
    m_release->setForegroundRole(QPalette::PlaceholderText);
    m_layout->setContentsMargins(10, 9, 10, 8);
    m_layout->setSpacing(8);
    m_layout->addWidget(m_badge);
    m_layout->addWidget(m_release, 1);
    connect(&draft, &Draft::statusChanged, this, &DraftHeader::refresh);
    connect(&workspace, &Workspace::catalogChanged, this, &DraftHeader::refresh);
    auto *ageing = new QTimer(this);
    connect(ageing, &QTimer::timeout, this, &DraftHeader::refresh);
    ageing->start(std::chrono::seconds(30));
    refresh();
}

void DraftHeader::addControl(QWidget *control)
{
    m_layout->addWidget(control);
}

void DraftHeader::refresh()
{
    const std::string &environment = m_draft.address().env;
    m_badge->setEnvironment(environment, m_workspace.catalog().isProtected(environment));
    const Release &release = m_draft.released().release;
    if (!m_draft.isLoaded())
        m_release->clear();
    else if (m_draft.isNew())
        m_release->setText(tr("new namespace"));
    else if (release.number == 0)
        m_release->setText(tr("no release yet"));
    else
        m_release->setText(
            fill(tr("release %1 · %2 · %3"), release.number, release.author, relativeTime(release.time)));
    update();
}

void DraftHeader::paintEvent(QPaintEvent *)
{
    const std::string &environment = m_draft.address().env;
    QPainter painter(this);
    painter.fillRect(0, height() - 1, width(), 1, themeColours().border);
    painter.fillRect(0, 0, width(), 2, environmentColour(environment, m_workspace.catalog().isProtected(environment)));
}

} // namespace leto
