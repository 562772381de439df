#include "app/desktop/review/emergency_bar.h"

#include "app/desktop/look/theme.h"
#include "core/model/text.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>

namespace leto {

EmergencyBar::EmergencyBar(QWidget *parent) : Banner(parent), m_reason(new QLineEdit)
{
    setClosable(false);
    m_reason->setObjectName("emergencyReason");
    m_reason->setAccessibleName(tr("Reason for the emergency release"));
    m_reason->setPlaceholderText(tr("Why it cannot wait"));
    qobject_cast<QBoxLayout *>(layout())->insertWidget(1, m_reason, 1);
    connect(m_reason, &QLineEdit::returnPressed, this, [this] {
        if (!reason().empty())
            emit confirmed();
    });
}

void EmergencyBar::ask()
{
    showMessage(Kind::Danger, tr("This goes live without approval. History will flag it, with your reason."));
    addButton(tr("Cancel"), [this] { withdraw(); });
    QPushButton *yes = addButton(tr("Release now"), [this] { emit confirmed(); });
    setButtonRole(yes, ButtonRole::Danger);
    const auto enable = [this, yes] { yes->setEnabled(!reason().empty()); };
    connect(m_reason, &QLineEdit::textChanged, yes, enable);
    enable();
    m_reason->setFocus();
}

void EmergencyBar::withdraw()
{
    if (isAsking() && isAncestorOf(window()->focusWidget()))
        parentWidget()->setFocus();
    dismiss();
}

std::string EmergencyBar::reason() const
{
    return toUtf8(m_reason->text().trimmed());
}

void EmergencyBar::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        withdraw();
    else
        Banner::keyPressEvent(event);
}

} // namespace leto
