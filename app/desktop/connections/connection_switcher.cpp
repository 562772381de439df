#include "app/desktop/connections/connection_switcher.h"

#include "app/desktop/connections/account.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"

#include <QMenu>
#include <QPainter>

namespace leto {

ConnectionSwitcher::ConnectionSwitcher(Account &account, QList<QAction *> actions, QWidget *parent)
    : QAbstractButton(parent), m_account(account), m_actions(std::move(actions))
{
    setObjectName("connection");
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    connect(this, &QAbstractButton::clicked, this, &ConnectionSwitcher::showMenu);
    connect(&account.workspace(), &Workspace::catalogChanged, this, &ConnectionSwitcher::showState);
    connect(&account.connections(), &Connections::changed, this, &ConnectionSwitcher::showState);
    showState();
}

QSize ConnectionSwitcher::sizeHint() const
{
    return {120, rowHeight() + 12};
}

void ConnectionSwitcher::showState()
{
    const ConnectionSpec connection = m_account.connection();
    const Workspace &workspace = m_account.workspace();
    setText(withoutMnemonics(connection.title()));
    setAccessibleName(fill(tr("Connection: %1"), connection.title()));
    if (!workspace.isOnline())
        setAccessibleDescription(tr("offline"));
    else if (workspace.needsSignIn())
        setAccessibleDescription(tr("signed out"));
    else
        setAccessibleDescription(m_account.canSignIn() ? printable(workspace.catalog().user) : QString());
    setToolTip(plainToolTip(connection.location));
    update();
}

void ConnectionSwitcher::paintEvent(QPaintEvent * /*event*/)
{
    const ThemeColours &colours = themeColours();
    const ConnectionSpec connection = m_account.connection();
    const std::optional<Tone> tone =
        whyUnreachable(m_account.workspace()).isEmpty() ? std::nullopt : std::optional(Tone::Update);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? QPen(colours.accent) : QPen(Qt::NoPen));
    painter.setBrush(underMouse() ? QBrush(colours.hover) : QBrush());
    painter.drawRoundedRect(rect().adjusted(4, 4, -4, -4), 4, 4);

    QRect room = rect().adjusted(10, 0, -10, 0);
    iconOf(connection.isServer() ? Icon::Server : Icon::Store, tone).paint(&painter, {room.left(), 0, 16, height()});
    iconOf(Icon::ChevronDown).paint(&painter, {room.right() - 13, 0, 14, height()});
    room.adjust(22, 0, -18, 0);
    const QString state = fontMetrics().elidedText(accessibleDescription(), Qt::ElideRight, room.width() / 2);
    painter.setPen(tone ? tintOf(*tone).text : colours.mutedText);
    painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight, state);
    room.setRight(room.right() - fontMetrics().horizontalAdvance(state) - 6);
    painter.setPen(colours.text);
    painter.drawText(room, Qt::AlignVCenter,
                     fontMetrics().elidedText(connection.title(), Qt::ElideMiddle, room.width()));
}

void ConnectionSwitcher::showMenu()
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    const QString current = m_account.connection().location;
    for (const ConnectionSpec &connection : m_account.connections().all()) {
        const bool isCurrent = connection.location == current;
        const Icon icon = connection.isServer() ? Icon::Server : Icon::Store;
        QAction *action = menu->addAction(iconOf(isCurrent ? Icon::Check : icon), withoutMnemonics(connection.title()));
        action->setToolTip(plainToolTip(connection.location));
        if (!isCurrent) {
            connect(action, &QAction::triggered, this,
                    [this, connection] { emit m_account.connections().switchRequested(connection); });
        }
    }
    menu->addSeparator();
    for (QAction *action : m_actions) {
        if (!action)
            menu->addSeparator();
        else if (action->isEnabled())
            menu->addAction(action);
    }
    menu->popup(mapToGlobal(rect().bottomLeft() + QPoint(4, -2)));
}

} // namespace leto
