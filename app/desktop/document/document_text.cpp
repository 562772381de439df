#include "app/desktop/document/document_text.h"

#include "app/desktop/document/code_edit.h"
#include "app/desktop/document/find_bar.h"
#include "app/desktop/document/secret_lock.h"
#include "app/desktop/document/text_sync.h"
#include "app/desktop/editor/secret_actions.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QToolButton>
#include <QUndoStack>
#include <QtConcurrentRun>

namespace leto {
namespace {

QString nameOfKind(DocumentKind kind)
{
    using enum DocumentKind;
    static const std::map<DocumentKind, QString> Names{{Yaml, "YAML"},
                                                       {Json, "JSON"},
                                                       {Xml, "XML"},
                                                       {Toml, "TOML"},
                                                       {Ini, "INI"},
                                                       {Env, ".env"},
                                                       {Properties, ".properties"}};
    return Names.contains(kind) ? Names.at(kind) : DocumentText::tr("Plain text");
}

} // namespace

DocumentText::DocumentText(Workspace &workspace, DraftPtr draft, QWidget *parent)
    : TextPane(parent), m_workspace(workspace), m_draft(std::move(draft)),
      m_edit(new CodeEdit(*m_draft->documentKind())), m_findBar(new FindBar(*m_edit)), m_notice(new Banner),
      m_lock(new SecretLock(workspace, *m_draft, *m_notice)), m_sync(new TextSync(*m_draft, *m_edit, *m_lock, this)),
      m_syntax(new QToolButton), m_path(new ElidedLabel), m_position(mutedLabel())
{
    m_edit->setObjectName("document");
    m_edit->setAccessibleName(toQString(m_draft->address().toShortString()));
    m_edit->setReadOnly(true);
    m_notice->setObjectName("textNotice");
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *part : QWidgetList{m_findBar, m_lock, m_edit, m_notice, makeStatusLine()})
        layout->addWidget(part, part == m_edit ? 1 : 0);
    setFocusProxy(m_edit);

    connect(m_lock, &SecretLock::textChanged, this, [this] {
        if (m_lock->isOpen())
            m_edit->setFocus();
    });
    connect(m_sync, &TextSync::settled, this, &DocumentText::followSync);
    connect(m_edit, &ExactTextEdit::edited, m_notice, &Banner::dismiss);
    connect(m_edit, &QPlainTextEdit::cursorPositionChanged, this, &DocumentText::followCursor);
    m_lock->follow(false);
}

DocumentText::~DocumentText()
{
    // The parts outlive the members that their connections use.
    m_sync->disconnect(this);
    m_edit->disconnect(this);
    m_sync->flush();
    delete m_sync;
}

QWidget *DocumentText::makeStatusLine()
{
    m_syntax->setObjectName("syntax");
    m_syntax->setAutoRaise(true);
    m_syntax->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_syntax->setMinimumWidth(80);
    connect(m_syntax, &QToolButton::clicked, this, &DocumentText::showFault);
    m_path->setObjectName("keyPath");
    auto *line = new QWidget;
    line->setBackgroundRole(QPalette::Base);
    line->setAutoFillBackground(true);
    auto *layout = new QHBoxLayout(line);
    layout->setContentsMargins(6, 2, 12, 2);
    layout->setSpacing(12);
    layout->addWidget(m_syntax);
    layout->addWidget(m_path, 1);
    layout->addWidget(m_position);
    return line;
}

void DocumentText::setActive(bool active)
{
    m_isActive = active;
    m_sync->setActive(active);
}

bool DocumentText::finish()
{
    if (m_edit->hasFocus())
        QGuiApplication::inputMethod()->commit();
    m_draft->finishEditing();
    return m_draft->typedText().isEmpty() || !showFault();
}

bool DocumentText::showFault()
{
    const std::optional<SyntaxFault> fault = m_sync->fault();
    if (fault && fault->line > 0)
        m_edit->goTo(fault->line, fault->column);
    if (fault)
        m_edit->setFocus();
    return fault.has_value();
}

bool DocumentText::supports(Command command) const
{
    using enum Command;
    if (command == Undo || command == Redo)
        return !m_findBar->isAncestorOf(focusWidget());
    if (command == CommentOut)
        return m_edit->hasComments() && !m_edit->isReadOnly();
    constexpr std::array Own{Filter, Replace, MarkSecret, Reveal, Fold, PreviousDifference, NextDifference};
    return m_draft->isLoaded() && std::ranges::count(Own, command) > 0;
}

void DocumentText::run(Command command)
{
    using enum Command;
    switch (command) {
    case Undo:
    case Redo:
        return undo(command == Redo);
    case Filter:
    case Replace:
        return m_findBar->start(command == Filter ? FindBar::Mode::Find : FindBar::Mode::Replace);
    case PreviousDifference:
    case NextDifference:
        return m_edit->goToChange(command == NextDifference ? 1 : -1);
    case CommentOut:
        return m_edit->toggleComment();
    case Fold:
        return m_edit->toggleFold();
    case MarkSecret:
        return toggleSecretAtCursor();
    case Reveal:
        if (m_draft->documentText().isSecret())
            return m_lock->reveal();
        return revealSecret(m_workspace, m_draft->address(), m_draft->table().row(rowAtCursor()).item, *m_notice);
    default:
        return;
    }
}

void DocumentText::undo(bool forwards)
{
    if (m_lock->isOpen())
        return forwards ? m_edit->redo() : m_edit->undo();
    m_draft->finishEditing();
    const int version = m_draft->documentText().version();
    if (forwards)
        m_draft->undoStack()->redo();
    else
        m_draft->undoStack()->undo();
    if (version == m_draft->documentText().version())
        return;
    m_sync->setActive(m_isActive);
    m_edit->goToLastReplacement();
}

RowId DocumentText::rowAtCursor()
{
    m_draft->finishEditing();
    if (m_indexed != m_draft->documentText().version()) {
        m_index = KeyIndex(m_draft->releasedDocument(), m_draft->documentText().edited().document);
        m_indexed = m_draft->documentText().version();
    }
    const KeyIndex::Key *key = keyAtCursor();
    return key ? m_draft->table().rowOf(key->row) : NoRow;
}

void DocumentText::toggleSecretAtCursor()
{
    if (!finish())
        return m_notice->showError(tr("Fix the syntax first."));
    if (!m_draft->documentText().hasKeyRows() || m_edit->isAllSelected())
        return toggleSecret(m_workspace, m_draft, {}, *m_notice, SecretScope::Document);
    const RowId row = rowAtCursor();
    if (row == NoRow || keyAtCursor()->line > m_edit->cursorPlace().line)
        return m_notice->showMessage(Banner::Kind::Notice,
                                     tr("Put the cursor on a value, or select all to mark the whole document."));
    toggleSecret(m_workspace, m_draft, {row}, *m_notice);
}

void DocumentText::followSync()
{
    m_edit->setReadOnly(m_lock->isLocked() || m_draft->isReadOnly());
    m_edit->setPlaceholderText(m_lock->isLocked() ? toQString(SecretMask)
                                                  : tr("Type or paste the document, or drop a file here."));
    const DocumentKind kind = *m_draft->documentKind();
    const std::optional<SyntaxFault> &fault = m_sync->fault();
    const bool isChecked = kind != DocumentKind::Text && !m_lock->isLocked();
    const QString text = fault ? describeFault(*fault)
        : isChecked            ? fill(tr("Valid %1"), nameOfKind(kind))
                               : nameOfKind(kind);
    m_syntax->setText(withoutMnemonics(text));
    m_syntax->setIcon(fault ? iconOf(Icon::Error, Tone::Delete) : iconOf(isChecked ? Icon::Check : Icon::Document));
    m_syntax->setToolTip(fault ? plainToolTip(text) : QString());
    m_edit->setFault(fault);
    followCursor();
    analyse();
}

void DocumentText::analyse()
{
    using Analysis = std::pair<LineMarks, KeyIndex>;
    const int number = ++m_analysis;
    const DraftDocument &document = m_draft->documentText();
    if (document.isSecret()) {
        m_index = {};
        return m_edit->setMarks({});
    }
    const auto work = [state = document.state(), typed = m_draft->typedText()] {
        if (!typed.isEmpty())
            return Analysis{markChangedLines(state.released.text(), toUtf8(typed.after)), {}};
        const Document edited = state.edited().document;
        return Analysis{markChangedLines(state.released.text(), edited.text()), KeyIndex(state.released, edited)};
    };
    whenDone(QtConcurrent::run(work), this, [this, number, version = document.version()](Analysis analysis) {
        if (number != m_analysis)
            return;
        m_edit->setMarks(std::move(analysis.first));
        m_index = std::move(analysis.second);
        m_indexed = version;
        goToWantedKey();
        followCursor();
    });
}

const KeyIndex::Key *DocumentText::keyAtCursor() const
{
    return m_index.at(m_edit->cursorPlace());
}

std::optional<std::string> DocumentText::currentKey() const
{
    const KeyIndex::Key *key = keyAtCursor();
    return key ? std::optional(key->row) : std::nullopt;
}

void DocumentText::showKey(std::string key)
{
    m_wantedKey = std::move(key);
    goToWantedKey();
}

void DocumentText::goToWantedKey()
{
    if (!m_isActive || m_wantedKey.empty() || m_indexed != m_draft->documentText().version())
        return;
    const KeyIndex::Key *key = m_index.ofRow(std::exchange(m_wantedKey, {}));
    if (key && key != keyAtCursor()) {
        // Several keys may come through one alias, and the cursor is on none of them more than on the others.
        const QSignalBlocker quiet(this);
        m_edit->goTo(key->valueBegin.line, key->valueBegin.column);
    }
}

void DocumentText::followCursor()
{
    const TextPlace place = m_edit->cursorPlace();
    QStringList parts{fill(tr("Line %1, column %2"), place.line, place.column)};
    if (m_edit->endsLinesWithCrLf())
        parts += "CRLF";
    if (m_draft->releasedDocument().text().starts_with("\xEF\xBB\xBF"))
        parts += "BOM";
    m_position->setText(parts.join(u" · "));
    if (!m_sync->isSettled() || m_indexed != m_draft->documentText().version())
        return;
    const KeyIndex::Key *key = keyAtCursor();
    m_path->setText(key ? printable(key->name) : QString());
    if (key && std::exchange(m_cursorKey, key->row) != key->row && m_edit->hasFocus())
        emit keyChanged(key->row);
}

int DocumentText::line() const
{
    return m_edit->cursorPlace().line;
}

void DocumentText::goToLine(int line)
{
    m_wantedKey.clear();
    m_edit->goTo(line);
}

void DocumentText::hideEvent(QHideEvent *event)
{
    TextPane::hideEvent(event);
    m_lock->hideRevealed();
}

} // namespace leto
