#include "app/desktop/document/document_page.h"

#include "app/desktop/document/document_text.h"
#include "app/desktop/editor/grid_view.h"
#include "app/desktop/look/banner.h"
#include "core/document/key_names.h"
#include "core/formats/report/document_entries.h"
#include "core/model/change/compose.h"

#include <QComboBox>
#include <QScopedValueRollback>

namespace leto {

DocumentPage::DocumentPage(Workspace &workspace, Navigator &navigator, const DraftPtr &draft, QWidget *parent)
    : DocumentPage(workspace, navigator, draft, new DocumentText(workspace, draft), parent)
{
}

DocumentPage::DocumentPage(Workspace &workspace, Navigator &navigator, const DraftPtr &draft, DocumentText *text,
                           QWidget *parent)
    : EditorPage(workspace, navigator, draft, text, parent), m_documentText(text), m_sections(new QComboBox),
      m_refusal(new Banner), m_layering(new Banner)
{
    m_sections->setObjectName("sections");
    m_sections->setAccessibleName(tr("Section"));
    m_sections->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_sections->setMaximumWidth(11 * fontMetrics().height());
    addTableControl(m_sections);
    m_sections->hide();
    m_refusal->setObjectName("refusal");
    m_layering->setObjectName("layering");
    for (Banner *banner : {m_layering, m_refusal}) {
        banner->setClosable(false);
        addBanner(banner);
    }
    if (!syntaxHasKeys(*m_draft->documentKind()))
        setTableOffered(false);

    connect(m_sections, &QComboBox::currentIndexChanged, this,
            [this](int index) { grid().setSection(index > 0 ? std::optional<std::size_t>(index - 1) : std::nullopt); });
    connect(&grid(), &GridView::currentRowChanged, this, &DocumentPage::followGrid);
    connect(text, &DocumentText::keyChanged, this, &DocumentPage::followText);
    connect(m_draft.get(), &Draft::changed, this, &DocumentPage::followDraft);
    connect(m_draft.get(), &Draft::statusChanged, this, &DocumentPage::showLayering);
    m_draft->whenLoaded(this, [this] {
        followDraft();
        showLayering();
        // A new document is most often pasted whole.
        if (m_draft->isLoaded() && m_draft->table().order().empty()
            && !m_workspace.catalog().isOverride(m_draft->address()))
            setView(View::Text);
    });
}

DocumentPage::~DocumentPage()
{
    m_draft->disconnect(this);
    grid().disconnect(this);
    m_documentText->disconnect(this);
}

std::optional<std::string> DocumentPage::currentKey() const
{
    return isText() ? m_documentText->currentKey() : EditorPage::currentKey();
}

void DocumentPage::showKey(const std::string &key)
{
    m_draft->whenLoaded(this, [this, key] {
        if (const auto line = hunkLineOf(key)) {
            focusOn(true);
            m_documentText->goToLine(*line);
        } else if (m_draft->documentText().hasKeyRows()) {
            EditorPage::showKey(key);
        }
    });
}

QVariantMap DocumentPage::saveState() const
{
    QVariantMap state = EditorPage::saveState();
    state.insert({{"view", static_cast<int>(view())}, {"line", m_documentText->line()}});
    return state;
}

void DocumentPage::restoreState(const QVariantMap &state)
{
    m_draft->whenLoaded(this, [this, state] {
        const int saved = state.value("view").toInt();
        if (saved == static_cast<int>(View::Text) || saved == static_cast<int>(View::Both))
            setView(static_cast<View>(saved));
        EditorPage::restoreState(state);
        if (view() == View::Text)
            m_documentText->goToLine(state.value("line").toInt());
    });
}

bool DocumentPage::supports(Command command) const
{
    using enum Command;
    if (command == TextView || command == TextBeside)
        return m_draft->isLoaded() && m_draft->documentText().hasKeyRows();
    if (command == InsertElement)
        return m_draft->isLoaded() && !isText();
    return command == Rules ? m_draft->isLoaded() : EditorPage::supports(command);
}

void DocumentPage::run(Command command)
{
    if (command == Command::TextBeside)
        return setView(view() != View::Both ? View::Both : isText() ? View::Text : View::Table);
    if (command != Command::Review)
        return EditorPage::run(command);
    m_notice->dismiss();
    if (!showFirstFault())
        m_navigator.reviewDrafts();
    else if (!m_refusal->isVisible())
        m_notice->showError(isText() ? tr("Fix the syntax before you review the draft.")
                                     : tr("Fix the marked cells before you review the draft."));
}

bool DocumentPage::showFirstFault()
{
    m_draft->finishEditing();
    if (!m_draft->isLoaded() || m_draft->isEmpty())
        return false;
    const EditedDocument &edited = m_draft->documentText().settle();
    const auto fault = m_draft->table().firstFault();
    const bool isOfSyntax = !m_draft->typedText().isEmpty()
        || (edited.document.fault() && m_draft->table().conflictCount() == 0)
        || (fault && m_draft->documentText().isSecret());
    if (isOfSyntax) {
        focusOn(true);
        m_documentText->setActive(true);
        m_documentText->showFault();
        return true;
    }
    return fault
        && (m_draft->table().row(fault->first).isText || !m_draft->documentText().hasKeyRows()
            || EditorPage::showFirstFault());
}

std::optional<QString> DocumentPage::obstacleTo(View view)
{
    m_draft->finishEditing();
    if (view != View::Text && m_draft->isLoaded() && !m_draft->documentText().hasKeyRows())
        return QString();
    if (view == View::Table && !m_documentText->finish())
        return tr("Fix the syntax before you switch to the table.");
    return {};
}

void DocumentPage::showConflict()
{
    const DraftTable &table = m_draft->table();
    const bool isInTable = m_draft->documentText().hasKeyRows() && m_draft->typedText().isEmpty()
        && std::ranges::any_of(table.seenOrder(), [&](RowId id) { return table.row(id).state == RowState::Conflict; });
    if (isInTable)
        EditorPage::showConflict();
    else
        m_navigator.reviewDrafts();
}

void DocumentPage::reveal(RowId id, int column)
{
    if (!grid().goTo(id, column))
        m_sections->setCurrentIndex(0);
    EditorPage::reveal(id, column);
}

void DocumentPage::followDraft()
{
    if (!m_draft->isLoaded())
        return;
    setTableOffered(m_draft->documentText().hasKeyRows());
    // The rows are those of the last text that could be read.
    setTableEnabled(m_draft->typedText().isEmpty());
    showSections();
    showRefusal();
}

void DocumentPage::followGrid()
{
    const DraftRow &row = m_draft->table().seen(grid().currentId());
    if (row.item && !m_followsText && !isText())
        m_documentText->showKey(row.shown().key);
}

void DocumentPage::followText(const std::string &key)
{
    const QScopedValueRollback following(m_followsText, true);
    if (const RowId id = m_draft->table().rowOf(key); id != NoRow && id != grid().currentId())
        grid().goTo(id, GridModel::ValueColumn);
}

void DocumentPage::showSections()
{
    const Document &released = m_draft->releasedDocument();
    std::vector<std::string> names = released.hasKeys() ? released.sections() : std::vector<std::string>();
    if (names == m_sectionNames || (names.size() < 2 && m_sectionNames.size() < 2))
        return;
    m_sectionNames = std::move(names);
    const QString chosen = m_sections->currentText();
    m_sections->clear();
    m_sections->addItem(tr("All sections"));
    for (std::size_t i = 0; i < m_sectionNames.size(); ++i) {
        const bool isNumber = m_sectionNames[i] == std::to_string(i + 1);
        m_sections->addItem(isNumber ? fill(tr("Section %1"), i + 1) : printable(m_sectionNames[i]));
    }
    m_sections->setCurrentIndex(std::max(m_sections->findText(chosen), 0));
    m_sections->setVisible(m_sectionNames.size() > 1);
}

void DocumentPage::showRefusal()
{
    const DraftTable &table = m_draft->table();
    const auto fault = table.firstFault();
    if (!fault || !table.isRefused(fault->first))
        return m_refusal->dismiss();
    const RowId id = fault->first;
    const std::string key = table.row(id).shown().key;
    const QString reason = table.faultOf(id, fault->second);
    const QString message = table.row(id).isText ? fill(tr("An edit of the text no longer fits it. %1"), reason)
        : reason.contains(inQuotes(key))
        ? reason
        : fill(tr("The edit of %1 cannot be written into the text. %2"), inQuotes(key), reason);
    if (message == m_refusal->text())
        return;
    m_refusal->showError(message);
    m_refusal->addButton(tr("Edit the text"), [this, key] { showInText(key); });
    m_refusal->addButton(tr("Revert it"), [this, key] { m_draft->revert({key}); });
}

void DocumentPage::showInText(const std::string &key)
{
    focusOn(true);
    if (const auto line = hunkLineOf(key))
        m_documentText->goToLine(*line);
    else
        m_documentText->showKey(key);
}

void DocumentPage::showLayering()
{
    if (!m_draft->isLoaded() || !m_draft->replacesPublicText() || !syntaxHasKeys(*m_draft->documentKind()))
        return m_layering->dismiss();
    if (!m_layering->text().isEmpty())
        return;
    m_layering->showMessage(
        Banner::Kind::Notice,
        fill(tr("This override replaces the whole text of %1, so its clients get none of the keys that it lacks."),
             m_draft->inherited()->info.address.toShortString()));
    m_layering->addButton(tr("Override by key…"), [this] {
        ItemChangeSet set = editOf(m_draft->released().info, {});
        set.form.layersByKey = true;
        m_navigator.reviewChange(makeChange(m_workspace.catalog(), {std::move(set)}, toUtf8(tr("Override by key"))),
                                 {});
    });
}

} // namespace leto
