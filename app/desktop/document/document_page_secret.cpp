// The part of DocumentPage that shows a secret document only when it is asked to.

#include "app/desktop/document/code_edit.h"
#include "app/desktop/document/document_page.h"
#include "app/desktop/editor/secret_actions.h"
#include "app/desktop/look/banner.h"

namespace leto {

bool DocumentPage::isLocked() const
{
    const ItemPtr item = m_draft->table().find(DocumentKey);
    return item && item->isSecret() && !m_unlocked;
}

void DocumentPage::showSecrecy()
{
    if (!m_unlocked)
        m_relock.stop();
    if (!isLocked() && !m_unlocked)
        return m_secrecy->dismiss();
    const QString message = isLocked() ? tr("This document is a secret.")
        : m_relock.isActive()
        ? tr("This document is a secret. It is hidden again a minute after your last edit.")
        : tr("This document is a secret. What you type is sealed at once, and replaces all of it.");
    if (message == m_secrecy->text())
        return;
    m_secrecy->showMessage(Banner::Kind::Notice, message);
    if (isLocked()) {
        m_secrecy->addButton(tr("Reveal and edit"), [this] { reveal(); });
        m_secrecy->addButton(tr("Write a new text"), [this] { unlock({}); });
    } else {
        m_secrecy->addButton(tr("Hide"), [this] { lock(); });
    }
}

void DocumentPage::reveal()
{
    const ItemPtr item = m_draft->table().find(DocumentKey);
    fetchSecret(m_workspace, m_draft->address(), item, *m_notice, [this, item](const Item &clear) {
        if (!sameItem(item, m_draft->table().find(DocumentKey)))
            return;
        m_relock.start();
        unlock(clear.value.plainOrEmpty());
    });
}

void DocumentPage::unlock(std::string text)
{
    m_unlocked = m_draft->table().find(DocumentKey);
    m_text = std::move(text);
    m_edit->setText(toQString(m_text));
    followDraft();
    m_edit->setFocus();
}

void DocumentPage::lock()
{
    m_unlocked = nullptr;
    followDraft();
}

void DocumentPage::hideEvent(QHideEvent *event)
{
    Page::hideEvent(event);
    if (m_relock.isActive())
        lock();
}

} // namespace leto
