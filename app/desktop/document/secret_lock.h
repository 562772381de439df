#pragma once

#include "app/desktop/look/banner.h"
#include "app/desktop/workspace/workspace.h"

#include <QTimer>

namespace leto {

/// The banner over a secret document, which decides when its text is on show.
class SecretLock : public Banner {
    Q_OBJECT

public:
    /// `notice` gets a refusal to reveal.
    SecretLock(Workspace &workspace, const Draft &draft, Banner &notice);

    /// The document is a secret, and the editor does not hold its text.
    bool isLocked() const;
    /// The document is a secret, and only the editor holds its text.
    bool isOpen() const { return m_open != nullptr; }
    /// The draft has changed. Unless that was by typing, a secret is locked.
    void follow(bool isTyped);
    void reveal();
    /// Locks a text that was revealed, but not one that the user is writing anew.
    void hideRevealed();

signals:
    void aboutToLock();
    /// The editor is to hold this text: empty, if the document has been locked.
    void textChanged(const std::string &text);

private:
    ItemPtr document() const { return m_draft.table().find(DocumentKey); }
    void setOpen(ItemPtr item, const std::string &text = {});

    Workspace &m_workspace;
    const Draft &m_draft;
    Banner &m_notice;
    /// The sealed item whose text the editor holds, if any.
    ItemPtr m_open;
    /// Runs while a revealed text is on show.
    QTimer m_relock;
};

} // namespace leto
