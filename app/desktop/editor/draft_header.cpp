#include "app/desktop/editor/draft_header.h"

#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/page/command.h"
#include "app/desktop/page/navigator.h"

#include <QMenu>
#include <QPainter>
#include <QTimer>
#include <QToolButton>

namespace leto {
namespace {

/// It is enabled while the window's command is, and otherwise tells why not.
QToolButton *commandButton(QAction &action, Command command, Icon icon, const QString &text)
{
    auto *button = new QToolButton;
    button->setObjectName(action.objectName() + "Button");
    button->setIcon(iconOf(icon));
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    const auto follow = [&action, button, command] {
        button->setEnabled(action.isEnabled());
        button->setToolTip(action.isEnabled() ? tipOf(command) : action.toolTip());
    };
    follow();
    QObject::connect(&action, &QAction::changed, button, follow);
    QObject::connect(button, &QToolButton::clicked, &action, &QAction::trigger);
    return button;
}

QLabel *nameLabel(const Address &address)
{
    QStringList parts{toQString(address.app), toQString(address.name)};
    if (!sameName(address.cluster, DefaultCluster))
        parts.insert(1, toQString(address.cluster));
    auto *label = new ElidedLabel(parts.join(u" / "));
    label->setObjectName(QStringLiteral("namespaceName"));
    QFont bold = label->font();
    bold.setBold(true);
    label->setFont(bold);
    return label;
}

} // namespace

DraftHeader::DraftHeader(Workspace &workspace, Navigator &navigator, Draft &draft, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_draft(draft), m_badge(new EnvironmentBadge),
      m_release(new ElidedLabel), m_sharing(plainLabel()), m_gray(new QToolButton), m_proposals(new QToolButton)
{
    m_release->setObjectName(QStringLiteral("release"));
    m_release->setForegroundRole(QPalette::PlaceholderText);
    QHBoxLayout *row =
        rowIn(this, {m_badge, nameLabel(draft.address()), m_sharing, m_release, m_gray, m_proposals}, m_release);
    row->setContentsMargins(10, 6, 10, 4);
    for (const auto &[command, icon, text] : {std::tuple(Command::Compare, Icon::Compare, tr("Compare")),
                                              std::tuple(Command::Promote, Icon::ArrowRight, tr("Promote…")),
                                              std::tuple(Command::History, Icon::History, tr("History"))}) {
        if (QAction *action = navigator.actionOf(command))
            row->addWidget(commandButton(*action, command, icon, text));
    }
    m_sharing->setObjectName(QStringLiteral("sharing"));
    m_gray->setObjectName(QStringLiteral("grayChange"));
    m_gray->setIcon(iconOf(Icon::Gray, Tone::Update));
    m_gray->setText(tr("gray change"));
    m_gray->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_gray->setAutoRaise(true);
    m_gray->setToolTip(fill(tr("A gray release is serving other values (%1)"), shortcutText(Command::Gray)));
    connect(m_gray, &QToolButton::clicked, this, [this, &navigator] { navigator.openGray(m_draft.address()); });
    m_proposals->setObjectName(QStringLiteral("unpublished"));
    m_proposals->setIcon(iconOf(Icon::Proposal, Tone::Update));
    m_proposals->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_proposals->setAutoRaise(true);
    m_proposals->setToolTip(tr("This namespace has unreleased changes"));
    connect(m_proposals, &QToolButton::clicked, this, [this, &navigator] { chooseProposal(navigator); });
    connect(&draft, &Draft::statusChanged, this, &DraftHeader::refresh);
    connect(&workspace, &Workspace::catalogChanged, this, &DraftHeader::refresh);
    auto *ageing = new QTimer(this);
    connect(ageing, &QTimer::timeout, this, &DraftHeader::refresh);
    ageing->start(std::chrono::seconds(30));
    refresh();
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
    const Catalog &catalog = m_workspace.catalog();
    if (m_draft.isLoaded() && !m_workspace.isOnline())
        m_release->setText(fill(tr("offline copy · %1"), m_release->text()));
    else if (m_draft.isLoaded() && !catalog.allows(Role::Modify, Scope::of(m_draft.address())))
        m_release->setText(fill(tr("view only · %1"), m_release->text()));
    const std::size_t proposals = catalog.proposalsOn(m_draft.address()).size();
    m_proposals->setText(proposals == 1 ? tr("1 proposal") : fill(tr("%1 proposals"), proposals));
    m_proposals->setVisible(proposals > 0);
    const NamespaceInfo *info = catalog.findById(m_draft.released().info.id);
    m_gray->setVisible(info && info->gray != 0);
    showSharing();
    update();
}

void DraftHeader::showSharing()
{
    const PublicNamespace *shared = m_workspace.catalog().findPublicAt(m_draft.address());
    m_sharing->setVisible(shared != nullptr);
    if (!shared)
        return;
    if (!m_workspace.catalog().isOverride(m_draft.address())) {
        m_sharing->setText(tr("public"));
        m_sharing->setToolTip(shared->canBeOverridden() ? tr("Every app can read this namespace, and override its keys")
                                                        : tr("The Spring clients of every app get this namespace"));
        return;
    }
    const QString &error = m_draft.inheritedError();
    const auto &inherited = m_draft.inherited();
    m_sharing->setText(fill(error.isEmpty() ? tr("overrides %1") : tr("overrides %1 (not read)"), shared->app));
    m_sharing->setToolTip(plainToolTip(!error.isEmpty() ? error
                                           : inherited
                                           ? fill(tr("Inherits from release %1 of %2"), inherited->release.number,
                                                  inherited->info.address.toShortString())
                                           : tr("The public namespace has no release in this environment")));
}

void DraftHeader::chooseProposal(Navigator &navigator)
{
    const std::vector<Proposal> proposals = m_workspace.catalog().proposalsOn(m_draft.address());
    if (proposals.size() == 1)
        return navigator.openProposal(proposals.front().id);
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Proposal &proposal : proposals) {
        const QString text = fill(tr("#%1 by %2: %3"), proposal.id, proposal.author, proposal.title);
        menu->addAction(withoutMnemonics(fontMetrics().elidedText(text, Qt::ElideRight, 480)), this,
                        [&navigator, id = proposal.id] { navigator.openProposal(id); });
    }
    menu->popup(m_proposals->mapToGlobal(m_proposals->rect().bottomLeft()));
}

void DraftHeader::paintEvent(QPaintEvent *)
{
    const std::string &environment = m_draft.address().env;
    QPainter painter(this);
    painter.fillRect(0, 0, width(), 2, environmentColour(environment, m_workspace.catalog().isProtected(environment)));
}

} // namespace leto
