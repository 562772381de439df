#include "app/desktop/review/change_view.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/conflict_pane.h"
#include "app/desktop/review/entry_pane.h"
#include "app/desktop/review/line_diff_view.h"
#include "app/desktop/review/outcome_reader.h"
#include "app/desktop/review/text_diff_pane.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/items/secret_text.h"
#include "core/model/requests/secret_requests.h"

#include <QApplication>
#include <QClipboard>
#include <QScrollBar>

#include <QToolButton>
#include <unordered_set>

namespace leto {

ChangeView::ChangeView(ChangeModel &model, QWidget *parent)
    : QSplitter(Qt::Vertical, parent), m_model(model), m_table(new ChangeTable(model)), m_entryPane(new EntryPane),
      m_conflictPane(new ConflictPane), m_textPane(new TextDiffPane)
{
    setChildrenCollapsible(false);
    addWidget(m_table);
    addWidget(m_entryPane);
    addWidget(m_conflictPane);
    addWidget(m_textPane);
    setStretchFactor(0, 1);
    m_textPane->hide();
    m_entryPane->hide();
    m_conflictPane->hide();
    setFocusProxy(m_table);

    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        updatePanes();
        emit currentEntryChanged();
    });
    // Showing a pane can resize the table, so this must not run inside that.
    connect(m_table, &ChangeTable::columnsFitted, this, &ChangeView::updatePanes, Qt::QueuedConnection);
    connect(m_table, &ChangeTable::detailsRequested, this, [this] {
        m_toggled = m_toggled == currentEntry() ? std::nullopt : currentEntry();
        updatePanes();
    });
    connect(&model, &QAbstractItemModel::modelAboutToBeReset, this, &ChangeView::rememberPlace);
    connect(&model, &QAbstractItemModel::modelReset, this, &ChangeView::returnToPlace);
    connect(&model, &ChangeModel::outcomeChanged, this, &ChangeView::updatePanes);
    connect(m_conflictPane, &ConflictPane::resolved, this, [this](Resolution resolution) {
        if (const auto entry = entryInConflictPane())
            emit resolved(*entry, resolution);
    });
    connect(m_conflictPane, &ConflictPane::rewritten, this, [this](const ItemPtr &item) {
        if (const auto entry = entryInConflictPane())
            emit rewritten(*entry, item);
    });
}

void ChangeView::follow(Workspace &workspace)
{
    m_table->delegate().setProtection(
        [&workspace](std::string_view name) { return workspace.catalog().isProtected(name); });
    m_revision = workspace.catalog().revision;
    m_outcomes = new OutcomeReader(workspace.backend(), m_model, this);
    connect(&workspace, &Workspace::catalogChanged, this, [this, &workspace] { readSecrets(workspace); });
}

void ChangeView::readSecrets(Workspace &workspace)
{
    const Catalog &catalog = workspace.catalog();
    const Revision before = std::exchange(m_revision, catalog.revision);
    // Secrecy spreads among the namespaces of one name, and marking a key gives one of them a new revision.
    std::unordered_set<std::string> names;
    for (const NamespaceInfo &info : catalog.namespaces) {
        if (info.revision > before && !catalog.publicKey.empty())
            names.insert(folded(info.address.name));
    }
    for (const ItemChangeSet &set : m_model.change().sets) {
        if (!names.contains(folded(set.address.name)))
            continue;
        whenDone(workspace.backend().call(request::ListSecretKeys{set.address}), this,
                 [this, address = set.address](const Result<std::vector<std::string>> &keys) {
                     if (!keys || keys->empty())
                         return;
                     m_model.hideValues(address, *keys);
                     m_outcomes->readAgain();
                     emit secretsRead(*keys);
                 });
    }
}

QToolButton *ChangeView::makeTextButton()
{
    QToolButton *button =
        toggleButton("textDiffButton", tr("Text diff"),
                     fill(tr("Show the document's text before and after (%1)"), shortcutText(Command::TextView)));
    button->hide();
    connect(button, &QToolButton::toggled, this, &ChangeView::setTextShown);
    connect(this, &ChangeView::textShownChanged, button, &QToolButton::setChecked);
    connect(&m_model, &ChangeModel::changeReplaced, button,
            [this, button] { button->setVisible(supports(Command::TextView)); });
    return button;
}

void ChangeView::setTextShown(bool isShown)
{
    if (std::exchange(m_isTextShown, isShown) == isShown)
        return;
    updatePanes();
    emit textShownChanged(isShown);
}

std::optional<std::uint32_t> ChangeView::currentDocument() const
{
    const QModelIndex current = m_table->currentIndex();
    if (current.isValid() && m_model.editsText(m_model.rows()[current.row()].ref.set))
        return m_model.rows()[current.row()].ref.set;
    for (std::uint32_t set = 0; set < m_model.change().sets.size(); ++set) {
        if (m_model.editsText(set))
            return set;
    }
    return std::nullopt;
}

std::optional<std::string> ChangeView::currentKey() const
{
    const std::optional<EntryRef> entry = currentEntry();
    return entry && m_model.hunkNameOf(*entry).isEmpty() ? std::optional(m_model.entry(*entry).key()) : std::nullopt;
}

std::optional<EntryRef> ChangeView::currentEntry() const
{
    const QModelIndex current = m_table->currentIndex();
    if (!current.isValid() || !m_model.rows()[current.row()].isOfEntry())
        return std::nullopt;
    return m_model.rows()[current.row()].ref;
}

std::optional<EntryRef> ChangeView::entryInConflictPane() const
{
    const auto entry = m_model.find(m_conflictPane->conflict().address, m_conflictPane->conflict().key);
    return entry && m_model.conflicts().contains(*entry) ? entry : std::nullopt;
}

void ChangeView::showEntry(EntryRef entry)
{
    const QModelIndex index = m_model.index(m_model.rows().rowOf(entry), 0);
    m_table->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    m_table->scrollTo(index);
}

bool ChangeView::isRewriting() const
{
    return m_conflictPane->isEditing();
}

void ChangeView::rememberPlace()
{
    m_table->commitNote();
    m_scroll = m_table->verticalScrollBar()->value();
    m_place.reset();
    if (const auto entry = currentEntry())
        m_place = {m_model.change().sets[entry->set].address, m_model.entry(*entry).key()};
}

void ChangeView::returnToPlace()
{
    m_toggled.reset();
    if (const auto entry = m_place ? m_model.find(m_place->first, m_place->second) : std::nullopt) {
        m_table->doItemsLayout();
        m_table->verticalScrollBar()->setValue(m_scroll);
        showEntry(*entry);
    } else if (m_model.rowCount() > 1) {
        m_table->scrollToTop();
        // Not selected, so that the first entry keeps its colour.
        m_table->selectionModel()->setCurrentIndex(m_model.index(1, 0), QItemSelectionModel::NoUpdate);
    }
    updatePanes();
}

void ChangeView::updatePanes()
{
    const std::optional<EntryRef> current = currentEntry();
    // A value that is being typed stays in view wherever the user looks.
    std::optional<EntryRef> conflicted = isRewriting() ? entryInConflictPane() : std::nullopt;
    if (!conflicted && current && m_model.editing() != ChangeModel::Editing::None
        && m_model.conflicts().contains(*current))
        conflicted = current;
    bool showsEntry = false;
    const std::optional<std::uint32_t> document = m_isTextShown && !conflicted ? currentDocument() : std::nullopt;
    if (conflicted) {
        m_conflictPane->setConflict(m_model.conflicts().at(*conflicted), m_model.hunkNameOf(*conflicted));
    } else if (document) {
        m_textPane->setOutcome(m_model.change().sets[*document].address, m_model.outcomeOf(*document));
    } else if (current) {
        showsEntry = m_table->isVisible() && isCutOff(*current) != (m_toggled == current);
        if (showsEntry)
            m_entryPane->setEntry(m_model.notedEntry(*current), m_model.hunkNameOf(*current));
    }
    if (!conflicted && isRewriting())
        m_conflictPane->stopEditing();
    setPaneShown(m_conflictPane, conflicted.has_value());
    setPaneShown(m_entryPane, showsEntry);
    setPaneShown(m_textPane, document.has_value());
}

bool ChangeView::isCutOff(EntryRef entry) const
{
    for (int index = m_model.rows().rowOf(entry); index < m_model.rowCount() && m_model.rows()[index].ref == entry;
         ++index) {
        if (!m_table->delegate().fits(m_model.rows()[index]))
            return true;
    }
    return false;
}

void ChangeView::setPaneShown(QWidget *pane, bool shown)
{
    if (shown != pane->isHidden())
        return;
    if (!shown) {
        m_paneHeight = pane->isVisible() && pane != m_textPane ? pane->height() : m_paneHeight;
        if (pane->isAncestorOf(window()->focusWidget()))
            m_table->setFocus();
        return pane->hide();
    }
    pane->show();
    const int paneHeight = pane == m_textPane ? height() * 3 / 5 : std::min(m_paneHeight, height() / 2);
    setSizes({height() - paneHeight, paneHeight, paneHeight, paneHeight});
    m_table->scrollTo(m_table->currentIndex());
}

bool ChangeView::supports(Command command) const
{
    if (command == Command::TextView)
        return m_outcomes && currentDocument();
    return (command == Command::Copy || command == Command::PreviousDifference || command == Command::NextDifference)
        && m_model.rowCount() > 0;
}

void ChangeView::run(Command command)
{
    const QModelIndex current = m_table->currentIndex();
    if (command == Command::TextView)
        return setTextShown(!m_isTextShown);
    if (command != Command::Copy)
        return step(command == Command::NextDifference ? 1 : -1);
    if (!current.isValid())
        return;
    const bool isSide = current.column() == ChangeModel::BeforeColumn || current.column() == ChangeModel::AfterColumn;
    const ChangeRow &row = m_model.rows()[current.row()];
    const std::optional<std::string_view> text = m_model.rows().textAt(row, current.column());
    QApplication::clipboard()->setText(
        isSide ? toQString(text && m_model.rows().isMasked(row) ? SecretPlaceholder : text.value_or(""))
               : current.data().toString());
}

void ChangeView::step(int direction)
{
    for (LineDiffView *diff : {&m_entryPane->diff(), &m_textPane->diff()}) {
        if (diff->hasFocus() && diff->goToDifference(direction))
            return;
    }
    const auto differs = [this](int index) {
        const ChangeRow &row = m_model.rows()[index];
        return row.kind == ChangeRow::Kind::Line && m_model.rows().lineAt(row).differs;
    };
    for (int index = m_table->currentIndex().row() + direction; index > 0 && index < m_model.rowCount();
         index += direction) {
        const ChangeRow &row = m_model.rows()[index];
        // While there are conflicts, they are the differences that matter.
        if (m_model.conflicts().empty() ? row.leads || (differs(index) && !differs(index - 1))
                                        : row.leads && m_model.conflicts().contains(row.ref))
            return m_table->setCurrentIndex(m_model.index(index, 0));
    }
}

} // namespace leto
