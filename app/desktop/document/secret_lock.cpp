#include "app/desktop/document/secret_lock.h"

#include "app/desktop/editor/secret_actions.h"

namespace leto {

SecretLock::SecretLock(Workspace &workspace, const Draft &draft, Banner &notice)
    : m_workspace(workspace), m_draft(draft), m_notice(notice)
{
    setClosable(false);
    m_relock.setInterval(std::chrono::minutes(1));
    connect(&m_relock, &QTimer::timeout, this, &SecretLock::hideRevealed);
}

bool SecretLock::isLocked() const
{
    return !m_open && document() && document()->isSecret();
}

void SecretLock::follow(bool isTyped)
{
    if (const ItemPtr item = document(); isTyped && item && item->isSecret())
        m_open = item;
    else if (!sameItem(item, m_open))
        m_open = nullptr;
    if (!m_open)
        m_relock.stop();
    else if (isTyped && m_relock.isActive())
        m_relock.start();
    if (!isLocked() && !m_open)
        return dismiss();
    const QString message = isLocked() ? tr("This document is a secret.")
        : m_relock.isActive()
        ? tr("This document is a secret. It is hidden again a minute after your last edit.")
        : tr("This document is a secret. What you type is sealed at once, and replaces all of it.");
    if (message == text())
        return;
    showMessage(Banner::Kind::Notice, message);
    if (isLocked()) {
        addButton(tr("Reveal and edit"), [this] { reveal(); });
        addButton(tr("Replace contents"), [this] { setOpen(document()); });
    } else {
        addButton(tr("Hide"), [this] { setOpen(nullptr); });
    }
}

void SecretLock::reveal()
{
    fetchSecret(m_workspace, m_draft.address(), document(), m_notice, [this, item = document()](const Item &clear) {
        if (!sameItem(item, document()))
            return;
        m_relock.start();
        setOpen(item, clear.value.plainOrEmpty());
    });
}

void SecretLock::hideRevealed()
{
    if (m_relock.isActive())
        setOpen(nullptr);
}

void SecretLock::setOpen(ItemPtr item, const std::string &text)
{
    if (!item)
        emit aboutToLock();
    m_open = std::move(item);
    emit textChanged(text);
}

} // namespace leto
