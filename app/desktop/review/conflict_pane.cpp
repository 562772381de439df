#include "app/desktop/review/conflict_pane.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/exact_text_edit.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/review/change_model.h"
#include "app/desktop/review/line_diff_view.h"
#include "app/desktop/workspace/conflict_text.h"
#include "core/document/key_names.h"
#include "core/model/change/merge.h"
#include "core/model/change/validate.h"
#include "core/secrets/sealing.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace leto {
namespace {

std::optional<std::string> valueIfPresent(const ItemPtr &item)
{
    return item ? std::optional(item->value.shown()) : std::nullopt;
}

QString describeVersion(const QString &name, const ItemPtr &item, const ItemPtr &base)
{
    if (!item)
        return fill(ConflictPane::tr("%1: no such key"), name);
    QString text = name + "  ·  " + toQString(nameOf(item->type));
    if (const QString step = describeSecretStep(secretStepOf({base, item})); !step.isEmpty())
        text += "  ·  " + step;
    if (!item->comment.empty())
        text += "  ·  # " + printable(item->comment.substr(0, 2000));
    return text;
}

} // namespace

ConflictPane::ConflictPane(QWidget *parent)
    : QWidget(parent), m_heading(new ElidedLabel), m_editor(new ExactTextEdit), m_secretEditor(new QLineEdit),
      m_error(new Banner)
{
    setObjectName("conflictPane");
    auto *header = new QWidget;
    QHBoxLayout &row = *rowIn(header, {m_heading}, m_heading);
    m_keepMine = addButtonTo(row, "keepMine", tr("Keep &mine"), [this] { emit resolved(Resolution::KeepMine); });
    m_takeTheirs =
        addButtonTo(row, "takeTheirs", tr("Take &theirs"), [this] { emit resolved(Resolution::TakeTheirs); });
    m_edit = addButtonTo(row, "editConflict", tr("E&dit"), [this] { startEditing(); });
    m_use = addButtonTo(row, "useValue", tr("&Use this value"), [this] { finishEditing(); });
    m_cancel = addButtonTo(row, "cancelEdit", tr("Cancel"), [this] { stopEditing(); });
    setButtonRole(m_use, ButtonRole::Primary);

    auto *columns = new QGridLayout;
    columns->setHorizontalSpacing(1);
    for (int column = 0; Version & version : m_versions) {
        version = {new ElidedLabel,
                   new LineDiffView(column == 0 ? LineDiffView::Sides::Before : LineDiffView::Sides::After)};
        version.details->setContentsMargins(12, 2, 6, 5);
        version.details->setForegroundRole(QPalette::PlaceholderText);
        version.details->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        columns->addWidget(version.details, 0, column);
        columns->addWidget(version.text, 1, column);
        columns->setColumnStretch(column++, 1);
    }
    m_editor->setObjectName("conflictEditor");
    m_editor->setAccessibleName(tr("The value that resolves the conflict"));
    m_editor->setTabChangesFocus(true);
    m_editor->installEventFilter(this);
    columns->addWidget(m_editor, 1, 2);
    m_secretEditor->setObjectName("conflictSecretEditor");
    m_secretEditor->setAccessibleName(m_editor->accessibleName());
    m_secretEditor->setPlaceholderText(tr("Type or paste the secret"));
    m_secretEditor->setEchoMode(QLineEdit::Password);
    m_secretEditor->setMaxLength(std::numeric_limits<int>::max());
    m_secretEditor->installEventFilter(this);
    columns->addWidget(m_secretEditor, 1, 2, Qt::AlignTop);

    stackIn(this, {header, m_error})->addLayout(columns, 1);
    setEditing(false);
}

void ConflictPane::setConflict(const Conflict &conflict, const QString &hunkName)
{
    if (conflict.address != m_conflict.address || conflict.key != m_conflict.key
        || isOverSecret(conflict) != isOverSecret(m_conflict))
        setEditing(false);
    m_conflict = conflict;
    const bool isHunk = !hunkName.isEmpty();
    m_heading->setText(isHunk ? hunkName + "  ·  " + describeOtherTextChange(conflict.changedIn)
                              : describeOtherChange(conflict));
    const std::array names{tr("Base"), tr("Theirs"), tr("Mine")};
    const std::array items{conflict.base, conflict.theirs, conflict.mine};
    const Conflict shown = masked(conflict);
    const std::array shownItems{shown.base, shown.theirs, shown.mine};
    for (std::size_t i = 0; i < m_versions.size(); ++i) {
        m_versions.at(i).details->setText(isHunk ? names.at(i)
                                                 : describeVersion(names.at(i), items.at(i), conflict.base));
        m_versions.at(i).text->setAccessibleName(names.at(i));
        m_versions.at(i).text->setTexts(valueIfPresent(shown.base), valueIfPresent(shownItems.at(i)),
                                        isHunk ? hunkLineOf(conflict.key).value_or(1) : 1);
    }
}

ItemPtr ConflictPane::startingItem() const
{
    if (!m_conflict.mine)
        return m_conflict.theirs;
    const std::optional<Entry> mine = overrule({m_conflict.base, m_conflict.mine}, m_conflict.theirs);
    return mine ? mine->wanted : m_conflict.theirs;
}

void ConflictPane::startEditing()
{
    setEditing(true);
    if (isOverSecret(m_conflict))
        return m_secretEditor->setFocus();
    m_editor->setText(toQString(startingItem()->value.plainOrEmpty()));
    m_editor->setFocus();
    if (m_editor->blockCount() == 1)
        m_editor->selectAll();
}

void ConflictPane::finishEditing()
{
    Item item = *startingItem();
    const bool isSecret = isOverSecret(m_conflict);
    item.value = toUtf8(isSecret ? m_secretEditor->text() : m_editor->text());
    if (isSecret && item.value.plainOrEmpty().empty())
        return m_error->showError(tr("Type the secret, or cancel."));
    if (const Result<> valid = (isSecret ? validateSecretValue : validateValue)(item.value.plainOrEmpty(), item.type);
        !valid)
        return m_error->showError(valid.error().message);
    stopEditing();
    emit rewritten(makeItem(std::move(item)));
}

void ConflictPane::stopEditing()
{
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    setEditing(false);
    if (hadFocus)
        m_edit->setFocus();
}

void ConflictPane::setEditing(bool editing)
{
    m_editing = editing;
    m_error->dismiss();
    m_editor->setVisible(editing && !isOverSecret(m_conflict));
    m_secretEditor->setVisible(editing && isOverSecret(m_conflict));
    m_secretEditor->clear();
    for (QWidget *widget : {m_use, m_cancel})
        widget->setVisible(editing);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_versions.back().text, m_keepMine, m_takeTheirs, m_edit})
        widget->setVisible(!editing);
}

bool ConflictPane::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() != QEvent::KeyPress)
        return QWidget::eventFilter(watched, event);
    const auto *press = static_cast<QKeyEvent *>(event);
    const bool isEnter = press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter;
    if (press->key() == Qt::Key_Escape)
        stopEditing();
    else if (isEnter && (watched == m_secretEditor || m_editor->blockCount() == 1)
             && !press->modifiers().testFlag(Qt::ShiftModifier))
        finishEditing();
    else
        return false;
    return true;
}

} // namespace leto
