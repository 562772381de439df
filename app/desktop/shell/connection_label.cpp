#include "app/desktop/shell/connection_label.h"

#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "core/client/connect.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QToolButton>

namespace leto {

ConnectionLabel::ConnectionLabel(const QString &location, QWidget *parent) : QWidget(parent)
{
    setAccessibleName(tr("Connection"));
    setToolTip(plainToolTip(location));
    // Unlike a label's pixmap, a button's icon follows the theme.
    auto *icon = new QToolButton;
    icon->setIcon(iconOf(Icon::Store));
    icon->setAutoRaise(true);
    icon->setFocusPolicy(Qt::NoFocus);
    icon->setAttribute(Qt::WA_TransparentForMouseEvents);
    auto *name = new ElidedLabel(nameOf(location));
    name->setObjectName("connection");
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 4, 8, 4);
    layout->setSpacing(2);
    layout->addWidget(icon);
    layout->addWidget(name, 1);
}

QString ConnectionLabel::nameOf(const QString &location)
{
    return location == defaultStorePath() ? tr("Local store") : QFileInfo(location).fileName();
}

} // namespace leto
