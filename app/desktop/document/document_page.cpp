#include "app/desktop/document/document_page.h"

#include "app/desktop/document/code_edit.h"
#include "app/desktop/document/find_bar.h"
#include "app/desktop/document/secret_lock.h"
#include "app/desktop/editor/draft_header.h"
#include "app/desktop/editor/secret_actions.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/rights.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QScopedValueRollback>
#include <QToolButton>
#include <QUndoStack>
#include <QtConcurrentRun>

namespace leto {
namespace {

std::string_view textOf(const ItemPtr &item)
{
    return item ? item->value.plainOrEmpty() : std::string_view();
}

QString kindName(DocumentKind kind)
{
    return QStringList{"YAML", "JSON", "XML", DocumentPage::tr("Plain text")}.at(static_cast<int>(kind));
}

} // namespace

DocumentPage::DocumentPage(Workspace &workspace, Navigator &navigator, DraftPtr draft, QWidget *parent)
    : DraftPage(workspace, navigator, std::move(draft), parent), m_edit(new CodeEdit(kind())),
      m_findBar(new FindBar(*m_edit)), m_lock(new SecretLock(workspace, *m_draft, *m_notice)),
      m_syntax(new QToolButton), m_position(mutedLabel())
{
    m_edit->setObjectName("document");
    m_edit->setAccessibleName(title());
    auto *header = new DraftHeader(workspace, navigator, *m_draft);
    const auto addTool = [&](Icon icon, const QString &text, Command command, std::function<void()> action) {
        auto *button = new QToolButton;
        button->setIcon(iconOf(icon));
        button->setText(text);
        button->setToolTip(shortcutText(command));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, std::move(action));
        header->addControl(button);
        return button;
    };
    addTool(Icon::Search, tr("Find"), Command::Filter, [this] { run(Command::Filter); });
    QToolButton *history = addTool(Icon::History, tr("History"), Command::History,
                                   [this] { m_navigator.openHistory(m_draft->address(), {}); });
    if (const QString reason = whyNot(workspace, Feature::History); !reason.isEmpty()) {
        history->setEnabled(false);
        history->setToolTip(plainToolTip(reason));
    }

    layOut({header, m_findBar, separatorLine()}, {m_lock, m_edit}, m_edit, {makeStatusLine()});
    setFocusProxy(m_edit);

    connect(m_lock, &SecretLock::textChanged, this, [this](const std::string &text) {
        showText(text);
        followDraft();
        if (m_lock->isOpen())
            m_edit->setFocus();
    });
    m_pause.setSingleShot(true);
    m_pause.setInterval(150);
    connect(&m_pause, &QTimer::timeout, this, &DocumentPage::analyse);
    connect(m_edit, &ExactTextEdit::edited, this, &DocumentPage::takeTypedText);
    connect(m_edit, &QPlainTextEdit::cursorPositionChanged, this, &DocumentPage::showPosition);
    connect(m_draft.get(), &Draft::changed, this, &DocumentPage::followDraft);
    showFault({});
    followDraft();
}

DocumentPage::~DocumentPage()
{
    // The editor outlives the members that these connections use.
    m_edit->disconnect(this);
}

QWidget *DocumentPage::makeStatusLine()
{
    m_syntax->setObjectName("syntax");
    m_syntax->setAutoRaise(true);
    m_syntax->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_syntax->setMinimumWidth(80);
    connect(m_syntax, &QToolButton::clicked, this, &DocumentPage::showFirstFault);
    auto *line = new QWidget;
    line->setBackgroundRole(QPalette::Base);
    line->setAutoFillBackground(true);
    auto *layout = new QHBoxLayout(line);
    layout->setContentsMargins(6, 2, 12, 2);
    layout->addWidget(m_syntax);
    layout->addStretch();
    layout->addWidget(m_position);
    return line;
}

void DocumentPage::commitEdits()
{
    if (m_edit->hasFocus())
        QGuiApplication::inputMethod()->commit();
}

QVariantMap DocumentPage::saveState() const
{
    return {{"line", m_edit->textCursor().blockNumber() + 1}};
}

void DocumentPage::restoreState(const QVariantMap &state)
{
    m_draft->whenLoaded(this, [this, line = state.value("line").toInt()] { m_edit->goTo(line); });
}

bool DocumentPage::supports(Command command) const
{
    using enum Command;
    constexpr std::array WhenModified{Discard, Review, PreviousDifference, NextDifference};
    constexpr std::array WhenLoaded{Undo,   Redo,    Cut,        Copy,   Paste, SelectAll,
                                    Filter, Replace, MarkSecret, Reveal, Rules};
    return m_draft->isLoaded()
        && (std::ranges::count(WhenLoaded, command) || (isModified() && std::ranges::count(WhenModified, command)));
}

void DocumentPage::run(Command command)
{
    using enum Command;
    switch (command) {
    case Undo:
        return m_edit->document()->isUndoAvailable() ? m_edit->undo() : m_draft->undoStack()->undo();
    case Redo:
        return m_edit->document()->isRedoAvailable() ? m_edit->redo() : m_draft->undoStack()->redo();
    case Cut:
        return m_edit->cut();
    case Copy:
        return m_edit->copy();
    case Paste:
        return m_edit->paste();
    case SelectAll:
        return m_edit->selectAll();
    case Filter:
    case Replace:
        return m_findBar->start(command == Filter ? FindBar::Mode::Find : FindBar::Mode::Replace);
    case PreviousDifference:
    case NextDifference:
        return m_edit->goToChange(command == NextDifference ? 1 : -1);
    case MarkSecret:
        if (!m_draft->table().find(DocumentKey))
            m_draft->set(tr("Edit"), std::string(DocumentKey), makeItem({std::string(DocumentKey), {}}));
        return toggleSecret(m_workspace, m_draft, {m_draft->table().rowOf(DocumentKey)}, *m_notice);
    case Reveal:
        return m_lock->reveal();
    case Review:
        commitEdits();
        if (isModified() && m_draft->table().conflictCount() == 0 && showFirstFault())
            return m_notice->showError(tr("Put the syntax right before you review the draft."));
        return m_navigator.reviewDrafts();
    default:
        return DraftPage::run(command);
    }
}

void DocumentPage::takeTypedText()
{
    std::string typed = toUtf8(m_edit->text());
    if (typed == m_text)
        return;
    m_text = std::move(typed);
    m_notice->dismiss();
    const ItemPtr current = m_draft->table().find(DocumentKey);
    const QScopedValueRollback typing(m_typing, true);
    const bool staysAbsent =
        m_text.empty() && !(current && current->isSecret()) && !m_draft->released().items.find(DocumentKey);
    m_draft->set(tr("Edit"), std::string(DocumentKey),
                 staysAbsent ? nullptr : overlay(current, {std::string(DocumentKey), m_text}));
    // The editor undoes typing itself. The draft's steps would each hold a copy of the whole text.
    m_draft->undoStack()->clear();
}

void DocumentPage::followDraft()
{
    const ItemPtr item = m_draft->table().find(DocumentKey);
    m_lock->follow(m_typing);
    m_edit->setReadOnly(!m_draft->isLoaded() || m_lock->isLocked());
    m_edit->setPlaceholderText(m_lock->isLocked()        ? toQString(SecretMask)
                                   : m_draft->isLoaded() ? tr("Type or paste the document, or drop a file here.")
                                                         : QString());
    if (!m_lock->isOpen() && textOf(item) != m_text)
        showText(textOf(item));
    else
        m_pause.start();
    showConflict();
    showPosition();
    emit stateChanged();
}

void DocumentPage::showText(std::string_view text)
{
    m_text = text;
    m_edit->setText(toQString(m_text));
    m_notice->dismiss();
    analyse();
}

void DocumentPage::hideEvent(QHideEvent *event)
{
    Page::hideEvent(event);
    m_lock->hideRevealed();
}

void DocumentPage::showConflict()
{
    if (m_draft->table().conflictCount() == 0) {
        m_conflicts->dismiss();
    } else if (m_conflicts->text().isEmpty()) {
        m_conflicts->showMessage(Banner::Kind::Conflict,
                                 tr("Someone else has released a different change to lines that you changed."));
        m_conflicts->addButton(tr("Show the conflict"), [this] { m_navigator.reviewDrafts(); });
    }
}

void DocumentPage::analyse()
{
    m_pause.stop();
    using Analysis = std::pair<LineMarks, std::optional<SyntaxFault>>;
    // In a conflict, the base is the release that the user saw, so the marks stay on the user's own changes.
    const ItemPtr base = m_draft->table().row(m_draft->table().rowOf(DocumentKey)).base;
    const auto work = [kind = kind(), base, text = m_text, isSecret = m_draft->table().isSecret(DocumentKey)] {
        return Analysis{markChangedLines(isSecret ? text : textOf(base), text), findSyntaxFault(kind, text)};
    };
    whenDone(QtConcurrent::run(work), this, [this, number = ++m_analysis](Analysis analysis) {
        if (number != m_analysis)
            return;
        m_edit->setMarks(std::move(analysis.first), analysis.second);
        showFault(analysis.second);
    });
}

void DocumentPage::showFault(const std::optional<SyntaxFault> &fault)
{
    const bool isChecked = kind() != DocumentKind::Text && !m_lock->isLocked();
    const QString text = fault ? fill(tr("Line %1, column %2: %3"), fault->line, fault->column, fault->message)
        : isChecked            ? fill(tr("Valid %1"), kindName(kind()))
                               : kindName(kind());
    m_syntax->setText(withoutMnemonics(text));
    m_syntax->setIcon(fault ? iconOf(Icon::Error, Tone::Delete) : iconOf(isChecked ? Icon::Check : Icon::Document));
    m_syntax->setToolTip(fault ? plainToolTip(text) : QString());
}

void DocumentPage::showPosition()
{
    const QTextCursor cursor = m_edit->textCursor();
    QStringList parts{fill(tr("Line %1, column %2"), cursor.blockNumber() + 1, cursor.positionInBlock() + 1)};
    if (m_edit->endsLinesWithCrLf())
        parts += "CRLF";
    if (m_text.starts_with("\xEF\xBB\xBF"))
        parts += "BOM";
    m_position->setText(parts.join(u" · "));
}

bool DocumentPage::showFirstFault()
{
    const auto fault = findSyntaxFault(kind(), m_text);
    if (fault)
        m_edit->goTo(fault->line, fault->column);
    m_edit->setFocus();
    return fault.has_value();
}

} // namespace leto
