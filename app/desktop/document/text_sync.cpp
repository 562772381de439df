#include "app/desktop/document/text_sync.h"

#include "app/desktop/document/secret_lock.h"
#include "app/desktop/look/exact_text_edit.h"

#include <QScopedValueRollback>
#include <QUndoStack>
#include <QtConcurrentRun>

namespace leto {
namespace {

constexpr int TypingPause = 120;
/// Typing with no pause is still saved this often.
constexpr int LongestUnsaved = 1500;
/// Editing a longer text on the window's thread would be felt.
constexpr std::size_t LongestEditedAtOnce = 64 * 1024;

} // namespace

TextSync::TextSync(Draft &draft, ExactTextEdit &edit, SecretLock &lock, QObject *parent)
    : QObject(parent), m_draft(draft), m_edit(edit), m_lock(lock)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(TypingPause);
    connect(&m_pause, &QTimer::timeout, this, &TextSync::readLater);
    connect(&edit, &ExactTextEdit::edited, this, &TextSync::noteTyping);
    connect(&edit, &QPlainTextEdit::cursorPositionChanged, this, &TextSync::noteCursor, Qt::QueuedConnection);
    connect(&draft, &Draft::finishRequested, this, &TextSync::flush);
    connect(&draft, &Draft::changed, this, &TextSync::follow);
    connect(&draft, &Draft::aboutToBeReplaced, this, [this] { m_isDirty = false; });
    connect(&draft.documentText(), &DraftDocument::computed, this, &TextSync::follow);
    connect(&lock, &SecretLock::aboutToLock, this, &TextSync::flush);
    connect(&lock, &SecretLock::textChanged, this, [this](const std::string &text) {
        m_edit.setText(toQString(text));
        m_lock.follow(false);
        show();
    });
}

void TextSync::setActive(bool active)
{
    m_isActive = active;
    if (active && m_draft.isLoaded() && !m_isDirty)
        show();
}

void TextSync::noteTyping()
{
    if (!std::exchange(m_isDirty, true))
        m_dirtyFor.start();
    ++m_typed;
    m_editedLine = m_edit.cursorPlace().line;
    if (!m_pause.isActive() || !m_dirtyFor.hasExpired(LongestUnsaved))
        m_pause.start();
    if (m_draft.documentText().isSecret()
        && m_edit.document()->characterCount() <= static_cast<int>(LongestEditedAtOnce))
        takeSecretText();
}

void TextSync::noteCursor()
{
    if (m_isDirty || m_typingLine == 0 || m_edit.cursorPlace().line == m_typingLine)
        return;
    m_typingLine = 0;
    m_continues = false;
    if (m_showsSecret)
        show();
}

void TextSync::readLater()
{
    if (!m_isDirty || m_isReading)
        return;
    if (m_draft.documentText().isSecret())
        return takeSecretText();
    m_isReading = true;
    const QString typed = m_edit.text();
    const DocumentState state = m_draft.documentText().state();
    const auto read = [state, seen = m_seen, typed] { return readText(state, seen, toUtf8(typed)); };
    whenDone(QtConcurrent::run(read), this,
             [this, typed, version = state.version, count = m_typed](const TextReading &reading) {
                 m_isReading = false;
                 const bool isAll = count == m_typed;
                 // A merged text has to go into the editor, which must wait for a pause.
                 if (m_isDirty && version == m_draft.documentText().version()
                     && (isAll || !reading || !reading->isMerged)) {
                     m_isDirty = !isAll;
                     m_dirtyFor.start();
                     take(reading, typed);
                 }
                 if (m_isDirty && !m_pause.isActive())
                     m_pause.start();
             });
}

void TextSync::flush()
{
    if (m_isDirty && m_draft.documentText().isSecret()) {
        takeSecretText();
    } else if (std::exchange(m_isDirty, false)) {
        const QString typed = m_edit.text();
        take(readText(m_draft.documentText().state(), m_seen, toUtf8(typed)), typed);
    }
    m_typingLine = 0;
    m_continues = false;
    if (m_showsSecret)
        show();
}

void TextSync::take(const TextReading &reading, const QString &typed)
{
    const int version = m_draft.documentText().version();
    const int line = m_editedLine;
    {
        const QScopedValueRollback taking(m_isTaking, true);
        m_draft.takeText(reading, reading ? TypedText() : TypedText{toQString(m_seen), typed},
                         m_continues && line == m_typingLine);
    }
    m_continues = m_continues || version != m_draft.documentText().version();
    m_typingLine = line;
    m_shownVersion = m_draft.documentText().version();
    m_fault = reading ? reading->document.fault() : reading.error();
    m_showsSecret = reading && reading->hasSealed;
    if (reading)
        m_seen = reading->document.text();
    if (reading && reading->isMerged)
        m_edit.replaceText(toQString(m_seen));
    if (!m_isDirty)
        emit settled();
    // The cursor may have left the line before its text was read.
    noteCursor();
}

void TextSync::takeSecretText()
{
    m_isDirty = false;
    const std::string typed = toUtf8(m_edit.text());
    {
        const QScopedValueRollback taking(m_isTaking, true);
        m_draft.setSecretText(typed);
        // The editor undoes this typing itself, since the draft's steps hold it sealed.
        m_draft.undoStack()->clear();
    }
    m_lock.follow(true);
    m_shownVersion = m_draft.documentText().version();
    m_fault = Document::ofText(*m_draft.documentKind(), typed).fault();
    emit settled();
}

void TextSync::follow()
{
    const DraftDocument &document = m_draft.documentText();
    if (m_isTaking || !m_draft.isLoaded() || m_shownVersion == document.version())
        return;
    m_continues = false;
    const bool wasOpen = m_lock.isOpen();
    m_lock.follow(false);
    if (m_lock.isLocked() || (wasOpen && !m_lock.isOpen())) {
        m_isDirty = false;
        show();
    } else if (m_isActive && !m_isDirty && (document.isCurrent() || m_seen.size() <= LongestEditedAtOnce)) {
        show();
    }
}

void TextSync::show()
{
    m_showsSecret = false;
    m_shownVersion = m_draft.documentText().version();
    if (m_lock.isOpen()) {
        m_fault = Document::ofText(*m_draft.documentKind(), toUtf8(m_edit.text())).fault();
    } else if (m_lock.isLocked()) {
        m_seen.clear();
        m_fault.reset();
        m_edit.setText({});
    } else if (const TypedText &typed = m_draft.typedText(); !typed.isEmpty()) {
        m_seen = toUtf8(typed.before);
        const TextReading reading = readText(m_draft.documentText().state(), m_seen, toUtf8(typed.after));
        m_fault = reading ? std::nullopt : std::optional(reading.error());
        m_edit.replaceText(typed.after);
    } else {
        const Document &edited = m_draft.documentText().edited().document;
        m_seen = edited.text();
        m_fault = edited.fault();
        m_edit.replaceText(toQString(m_seen));
    }
    emit settled();
}

} // namespace leto
