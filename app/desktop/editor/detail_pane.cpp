#include "app/desktop/editor/detail_pane.h"

#include "app/desktop/editor/fitted_text_edit.h"
#include "app/desktop/editor/grid_model.h"
#include "app/desktop/editor/key_context.h"
#include "app/desktop/editor/value_list.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/model/items/secret_text.h"

#include <QGuiApplication>
#include <QInputMethod>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

namespace leto {
namespace {

/// Laying out a longer text would be felt in each step through the rows, so it is shown only when it is asked for.
constexpr std::size_t LongestShownAtOnce = 20'000;

} // namespace

DetailPane::DetailPane(Workspace &workspace, Navigator &navigator, Draft &draft, QWidget *parent)
    : QScrollArea(parent), m_draft(draft),
      m_hint(mutedLabel(tr("Select a row to see its full value, history and other environments."))),
      m_content(new QWidget), m_key(new ElidedLabel), m_versions(new ValueList(tr("The conflicting versions"), 3)),
      m_conflictBox(makeConflictBox()), m_valueHeading(mutedLabel()),
      m_value(makeEditor(QStringLiteral("detailValue"), tr("Value"))), m_secret(new QToolButton), m_notes(mutedLabel()),
      m_fault(new Banner), m_comment(makeEditor(QStringLiteral("detailComment"), tr("Comment"))),
      m_context(new KeyContext(workspace, navigator, draft))
{
    setObjectName(QStringLiteral("detail"));
    setAccessibleName(tr("Details of the row"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setMinimumWidth(15 * fontMetrics().height());

    QFont bold = monoFont();
    bold.setBold(true);
    m_key->setFont(bold);
    m_key->setObjectName(QStringLiteral("detailKey"));
    m_hint->setWordWrap(true);
    m_hint->setAlignment(Qt::AlignCenter);
    m_fault->setClosable(false);
    m_notes->setObjectName(QStringLiteral("detailNotes"));
    m_notes->setWordWrap(true);
    m_notes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_secret->setObjectName(QStringLiteral("detailSecret"));
    m_secret->setIcon(iconOf(Icon::Lock));
    m_secret->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_secret->setAutoRaise(true);
    connect(m_secret, &QToolButton::clicked, this, [this] {
        emit commandChosen(m_seen.item && m_seen.shown().isSecret() ? Command::Reveal : Command::MarkSecret);
    });
    QLabel *commentHeading = mutedLabel(tr("Comment"));
    commentHeading->setContentsMargins(0, 6, 0, 0);
    m_valueHeading->setContentsMargins(0, 6, 0, 0);

    auto *fields = new QVBoxLayout(m_content);
    fields->setContentsMargins({});
    fields->setSpacing(4);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_key, m_conflictBox, m_valueHeading, m_value, m_fault,
                                                            m_secret, m_notes, commentHeading, m_comment, m_context})
        fields->addWidget(widget, widget == m_value ? 20 : int(widget == m_comment || widget == m_context));
    auto *inner = new QWidget;
    auto *layout = new QVBoxLayout(inner);
    layout->setContentsMargins(10, 6, 10, 10);
    layout->addWidget(m_hint);
    layout->addWidget(m_content);
    setWidget(inner);

    connect(&draft, &Draft::changed, this, &DetailPane::refresh);
    connect(&draft, &Draft::finishRequested, this, &DetailPane::commit);
    connect(&draft, &Draft::aboutToBeReplaced, this, [this] { setRow(NoRow); });
}

DetailPane::~DetailPane()
{
    commit();
    m_value->removeEventFilter(this);
    m_comment->removeEventFilter(this);
}

QWidget *DetailPane::makeConflictBox()
{
    auto *box = new QWidget;
    auto *buttons = new QHBoxLayout;
    const auto addButton = [&](const QString &name, const QString &text, auto handler) {
        auto *button = new QPushButton(text);
        button->setObjectName(name);
        button->setMinimumWidth(1);
        connect(button, &QPushButton::clicked, this, handler);
        buttons->addWidget(button, static_cast<int>(text.size()) + 3);
    };
    addButton(QStringLiteral("keepMine"), tr("Keep mine"), [this] { resolve(Resolution::KeepMine); });
    addButton(QStringLiteral("takeTheirs"), tr("Take theirs"), [this] { resolve(Resolution::TakeTheirs); });
    addButton(QStringLiteral("editConflict"), tr("Edit"), [this] {
        resolve(Resolution::KeepMine);
        focusOn(Field::Value);
    });
    m_versions->setObjectName(QStringLiteral("conflictVersions"));
    m_versions->setSelectionMode(QAbstractItemView::NoSelection);
    auto *layout = new QVBoxLayout(box);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->addWidget(m_versions);
    layout->addLayout(buttons);
    return box;
}

FittedTextEdit *DetailPane::makeEditor(const QString &name, const QString &label)
{
    auto *editor = new FittedTextEdit;
    editor->setObjectName(name);
    editor->setAccessibleName(label);
    editor->setTabChangesFocus(true);
    editor->installEventFilter(this);
    connect(editor, &FittedTextEdit::edited, this, &DetailPane::noteTyping);
    return editor;
}

void DetailPane::setRow(RowId id)
{
    if (id == m_id)
        return;
    commit();
    m_id = id;
    refresh();
}

void DetailPane::focusOn(Field field)
{
    FittedTextEdit *editor = field == Field::Comment ? m_comment : m_value;
    editor->setFocus();
    editor->moveCursor(QTextCursor::End);
}

void DetailPane::showEvent(QShowEvent *event)
{
    QScrollArea::showEvent(event);
    refresh();
}

bool DetailPane::eventFilter(QObject *watched, QEvent *event)
{
    if (watched != m_value && watched != m_comment)
        return QScrollArea::eventFilter(watched, event);
    if (event->type() == QEvent::FocusIn) {
        refresh();
    } else if (event->type() == QEvent::FocusOut) {
        const Qt::FocusReason reason = static_cast<QFocusEvent *>(event)->reason();
        if (reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason)
            commit();
    } else if (event->type() == QEvent::KeyPress) {
        const auto *press = static_cast<QKeyEvent *>(event);
        const bool isEnter = press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter;
        if (press->key() == Qt::Key_Escape || (isEnter && press->modifiers().testFlag(Qt::ControlModifier))) {
            commit();
            emit left();
            return true;
        }
    }
    return false;
}

RowContent DetailPane::typedContent() const
{
    RowContent content = m_seen;
    // The editor of a secret starts empty.
    if (m_value->document()->isModified() && !(m_seen.shown().isSecret() && m_value->document()->isEmpty()))
        content = withField(content, Field::Value, toUtf8(m_value->text()));
    if (m_comment->document()->isModified())
        content = withField(content, Field::Comment, toUtf8(m_comment->text()));
    return m_draft.typed(m_id, content);
}

void DetailPane::noteTyping()
{
    if (!m_seen.item)
        return;
    m_typing = true;
    const RowContent content = typedContent();
    m_draft.setTypedRow(TableEdit::Content{m_id, content});
    if (!m_seen.shown().isSecret() || content.item->isSecret())
        return showFault(m_draft.table().faultOf(content, Field::Value));
    const Result<> valid = m_draft.table().checkSecret(*content.item);
    showFault(valid ? QString() : valid.error().message);
}

void DetailPane::commit()
{
    if (!std::exchange(m_typing, false))
        return;
    const TableEdit::Content typed{m_id, typedContent()};
    const bool isEdited = typed.content != m_seen;
    m_draft.setTypedRow({});
    if (isEdited)
        m_draft.edit(tr("Edit"), TableEdit{{typed}});
    refresh();
}

void DetailPane::resolve(Resolution resolution)
{
    m_draft.finishEditing();
    emit left();
    m_draft.edit(resolution == Resolution::KeepMine ? tr("Keep mine") : tr("Take theirs"),
                 [id = m_id, resolution](DraftTable &table) {
                     return resolving(table, {&id, 1}, resolution);
                 });
}

void DetailPane::showFault(const QString &message)
{
    if (message.isEmpty())
        m_fault->dismiss();
    else if (message != m_fault->text())
        m_fault->showError(message);
}

void DetailPane::showGuards(const DraftRow &row)
{
    const Item &item = row.shown();
    const bool isSuggested = suggestsSecret(m_draft, row);
    m_secret->setVisible(item.isSecret() || isSuggested);
    m_secret->setText(item.isSecret() ? tr("Reveal") : tr("Mark as secret"));
    m_secret->setToolTip(tipOf(item.isSecret() ? Command::Reveal : Command::MarkSecret));
    QStringList notes;
    if (isSuggested)
        notes += tr("This key looks like a password or token.");
    if (const KeyPlace *place = m_draft.isDocument() ? m_draft.releasedDocument().placeOf(item.key) : nullptr;
        place && place->isBorrowed)
        notes += describeAlias(*place);
    if (const ItemPtr inherited = m_draft.table().inherited().find(item.key)) {
        const std::string owner = m_draft.inherited()->info.address.toShortString();
        notes += row.inherited ? fill(tr("Inherited from %1. Editing it overrides it."), owner)
                               : fill(tr("Overrides %1 from %2. Deleting the row brings that back."),
                                      inQuotes(inherited->value.shown()), owner);
    }
    for (const Rule &rule : m_draft.table().policy().rules.rulesFor(item.key))
        notes += fill(tr("Rule: %1"), describeDemands(rule));
    m_notes->setText(notes.join(u'\n'));
    m_notes->setVisible(!notes.isEmpty());
}

void DetailPane::refresh()
{
    if (m_typing || !isVisible())
        return;
    const DraftRow &row = m_draft.table().seen(m_id);
    m_seen = row;
    m_hint->setVisible(!row.item);
    m_content->setVisible(row.item != nullptr);
    if (!row.item)
        return;
    const Item &item = row.shown();
    m_key->setText(printable(item.key));
    m_valueHeading->setText(item.type == ValueType::String ? tr("Value")
                                                           : fill(tr("Value (%1)"), typeNameOf(m_draft, item)));
    for (const auto &[editor, text] :
         {std::pair(m_value, &item.value.plainOrEmpty()), std::pair(m_comment, &item.comment)}) {
        const bool isSecret = editor == m_value && item.isSecret();
        const bool isHeldBack = !isSecret && text->size() > LongestShownAtOnce && !editor->hasFocus();
        const QString shown = isHeldBack || isSecret ? QString() : toQString(*text);
        if (shown != editor->text())
            editor->setText(shown);
        editor->document()->setModified(false);
        editor->setReadOnly(row.deleted || isHeldBack || m_draft.isReadOnly());
        editor->setPlaceholderText(isHeldBack
                                       ? fill(tr("Click to show all %1"), locale().formattedDataSize(std::ssize(*text)))
                                       : isSecret ? tr("A secret. Type or paste a new value to replace it.")
                                                  : QString());
        editor->fit();
    }
    QString fault;
    for (const Field field : {Field::Comment, Field::Value, Field::Key}) {
        if (QString found = m_draft.table().faultOf(m_id, field); !found.isEmpty())
            fault = std::move(found);
    }
    showFault(fault);
    showGuards(row);

    m_conflictBox->setVisible(row.state == RowState::Conflict);
    if (row.state == RowState::Conflict) {
        const StampPtr &stamp = row.released.stamp;
        const auto violet = [] { return tintOf(Tone::Conflict).text; };
        const Conflict shown = masked(Conflict{{}, {}, row.base, row.released.item, row.deleted ? nullptr : row.item});
        m_versions->setLines({{tr("Base"), shown.base, {}, row.base ? QString() : tr("absent")},
                              {tr("Theirs"),
                               shown.theirs,
                               {},
                               stamp ? fill(tr("%1 · %2"), stamp->author, relativeTime(stamp->time)) : tr("deleted"),
                               violet},
                              {tr("Mine"), shown.mine, {}, row.deleted ? tr("deleted") : QString(), violet}});
    }
    m_context->setKey(row.base ? row.base->key : item.key);
}

} // namespace leto
