#pragma once

#include "app/desktop/workspace/draft.h"

#include <QElapsedTimer>

namespace leto {

class ExactTextEdit;
class SecretLock;

/// Keeps an editor and a document's draft in step. What is typed is read after a pause, on another thread, and becomes
/// a step of the draft. Any other change of the draft is patched into the editor.
class TextSync : public QObject {
    Q_OBJECT

public:
    TextSync(Draft &draft, ExactTextEdit &edit, SecretLock &lock, QObject *parent);

    /// The editor follows the draft only while this is set.
    void setActive(bool active);
    /// Puts what has been typed into the draft now.
    void flush();
    /// The draft has all that was typed, and the editor all that the draft has.
    bool isSettled() const { return !m_isDirty && m_shownVersion == m_draft.documentText().version(); }
    /// Why the text cannot be released.
    const std::optional<SyntaxFault> &fault() const { return m_fault; }

signals:
    /// The two are in step again, and fault() is current.
    void settled();

private:
    void noteTyping();
    void noteCursor();
    void readLater();
    void take(const TextReading &reading, const QString &typed);
    void takeSecretText();
    void follow();
    void show();

    Draft &m_draft;
    ExactTextEdit &m_edit;
    SecretLock &m_lock;
    /// The draft's text that the editor's was made from.
    std::string m_seen;
    std::optional<SyntaxFault> m_fault;
    QTimer m_pause;
    /// Since the first key press that the draft lacks.
    QElapsedTimer m_dirtyFor;
    int m_shownVersion = -1;
    /// Counts the edits, so that a reading knows whether more has been typed.
    int m_typed = 0;
    /// Typing that stays on a line is one undo step. 0 ends it.
    int m_typingLine = 0;
    /// Where the cursor was at the last edit.
    int m_editedLine = 0;
    bool m_continues = false;
    bool m_isActive = false;
    bool m_isDirty = false;
    bool m_isReading = false;
    bool m_isTaking = false;
    /// The editor shows a value that the draft has sealed.
    bool m_showsSecret = false;
};

} // namespace leto
