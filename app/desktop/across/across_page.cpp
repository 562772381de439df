#include "app/desktop/across/across_page.h"

#include "app/desktop/across/across_table.h"
#include "app/desktop/editor/draft_footer.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/change/validate.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QStackedWidget>
#include <QToolButton>

namespace leto {
namespace {

QLineEdit *makeAcrossField(const char *name, const QString &label, const QString &placeholder)
{
    auto *field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(label);
    field->setPlaceholderText(placeholder);
    field->setClearButtonEnabled(true);
    field->setMaxLength(limits::ValueBytes);
    return field;
}

/// So that Scope::parsePattern() reads it back.
QString patternOfScope(Scope scope)
{
    scope.parts.resize(4, "*");
    if (sameName(scope.parts[2], DefaultCluster))
        scope.parts.erase(scope.parts.begin() + 2);
    return toQString(scope.toString());
}

Result<std::vector<Scope>> parsePatterns(const QString &text)
{
    static const QRegularExpression separators(QStringLiteral("[ ,]+"));
    std::vector<Scope> scopes;
    for (const QString &word : text.split(separators, Qt::SkipEmptyParts)) {
        LETO_TRY(scope, word.contains(u'/') ? Scope::parsePattern(toUtf8(word)) : Scope::parse(toUtf8(word)));
        scopes.push_back(std::move(scope));
    }
    return scopes;
}

} // namespace

AcrossPage::AcrossPage(Workspace &workspace, Navigator &navigator, QWidget *parent)
    : Page(parent), m_workspace(workspace), m_navigator(navigator), m_sheet(new AcrossSheet(workspace, nullptr)),
      m_model(new AcrossModel(*m_sheet)), m_table(new AcrossTable(*m_model)), m_empty(new EmptyState),
      m_stack(new QStackedWidget), m_notice(new Banner), m_progress(new ProgressIndicator),
      m_footer(new DraftFooter(workspace))
{
    m_stack->addWidget(m_empty);
    m_stack->addWidget(m_table);
    stackIn(this, {makeHeader(), makeAssignmentRow(), separatorLine(), m_notice, m_stack, m_progress, m_footer},
            m_stack);
    // As the last children, they outlive their views.
    m_model->setParent(this);
    m_sheet->setParent(this);
    setFocusProxy(m_pattern);
    setTabOrder(m_pattern, m_assignment);
    setTabOrder(m_assignment, m_keys);
    setTabOrder(m_keys, m_table);

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(std::chrono::milliseconds(250));
    connect(&m_typingPause, &QTimer::timeout, this, &AcrossPage::applyPattern);
    connect(m_sheet, &AcrossSheet::aboutToBeRebuilt, this, [this] { m_footer->setDrafts({}); });
    connect(m_sheet, &AcrossSheet::rebuilt, this, [this] {
        std::vector<Draft *> drafts;
        std::ranges::transform(m_sheet->drafts(), std::back_inserter(drafts), &DraftPtr::get);
        m_footer->setDrafts(drafts);
        showState();
    });
    connect(m_sheet, &AcrossSheet::valuesChanged, this, &AcrossPage::showState);
    connect(m_sheet, &AcrossSheet::refused, m_notice, &Banner::showError);
    connect(m_table, &AcrossTable::skipped, this, &AcrossPage::reportSkipped);
    connect(m_table, &AcrossTable::editorWanted, this, [this](AcrossSheet::Cell cell) {
        m_navigator.openNamespace(m_sheet->drafts()[cell.space]->address(), m_sheet->keys()[cell.key]);
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, &Page::stateChanged);
    connect(m_footer, &DraftFooter::discardRequested, this, [this] { run(Command::Discard); });
    connect(m_footer, &DraftFooter::reviewRequested, this, [this] { m_navigator.reviewDrafts(); });
    connect(m_footer, &DraftFooter::savePlanRequested, this, [this] {
        if (Result<Change> change = m_workspace.change())
            m_navigator.savePlan(std::move(*change));
        else
            m_notice->showError(change.error().message);
    });
    showState();
}

AcrossPage::~AcrossPage()
{
    m_footer->setDrafts({});
}

QWidget *AcrossPage::makeHeader()
{
    m_pattern = makeAcrossField("namespaces", tr("Namespaces"), tr("Namespaces, such as */prod or */prod/*"));
    m_pattern->setFont(monoFont());
    m_keys = makeAcrossField("keys", tr("Keys"), tr("Keys, such as db.*, timeout"));
    m_keys->addAction(iconOf(Icon::Filter), QLineEdit::LeadingPosition);
    m_differences =
        toggleButton("differences", tr("Differences"), tr("Only the keys that differ, or that some namespace lacks"));
    m_keysAsRows = toggleButton("keysAsRows", tr("Keys as rows"), tr("Swap rows and columns"));
    connect(m_pattern, &QLineEdit::textEdited, &m_typingPause, qOverload<>(&QTimer::start));
    connect(m_pattern, &QLineEdit::returnPressed, this, [this] {
        applyPattern();
        m_assignment->setFocus();
    });
    connect(m_keys, &QLineEdit::textEdited, this, [this] {
        m_exactKeys.clear();
        applyKeys();
    });
    connect(m_keys, &QLineEdit::returnPressed, m_table, qOverload<>(&QWidget::setFocus));
    connect(m_differences, &QToolButton::toggled, this, &AcrossPage::applyKeys);
    connect(m_keysAsRows, &QToolButton::toggled, this, [this](bool asRows) {
        m_table->finishEditing();
        m_model->setKeysAsRows(asRows);
    });
    auto *header = new QWidget;
    QHBoxLayout *row = rowIn(header, {headingLabel(title()), m_pattern, m_keys, m_differences, m_keysAsRows});
    row->setStretchFactor(m_pattern, 3);
    row->setStretchFactor(m_keys, 2);
    return header;
}

QWidget *AcrossPage::makeAssignmentRow()
{
    m_assignment = makeAcrossField("assignment", tr("Set a key in all of them"), tr("key=value"));
    m_assignment->setFont(monoFont());
    connect(m_assignment, &QLineEdit::returnPressed, this, &AcrossPage::assign);
    m_summary = new ElidedLabel;
    m_summary->setObjectName("summary");
    m_summary->setForegroundRole(QPalette::PlaceholderText);
    auto *strip = new QWidget;
    QHBoxLayout *row = rowIn(strip, {m_summary, m_assignment});
    row->setStretchFactor(m_summary, 1);
    row->setStretchFactor(m_assignment, 1);
    row->setContentsMargins(row->contentsMargins() - QMargins(0, row->contentsMargins().top(), 0, 0));
    addButtonTo(*row, "setInAll", tr("Set in &all"), [this] { assign(); });
    return strip;
}

void AcrossPage::choose(const std::vector<Scope> &scopes, const std::vector<std::string> &keys)
{
    QStringList patterns;
    std::ranges::transform(scopes, std::back_inserter(patterns), patternOfScope);
    m_pattern->setText(patterns.join(u' '));
    m_exactKeys = keys;
    m_keys->setText(keys.empty() ? QString()
                                 : plural(keys.size(), tr("%1 key from the search"), tr("%1 keys from the search")));
    applyKeys();
    applyPattern();
    m_pattern->setFocus();
    m_pattern->selectAll();
}

void AcrossPage::applyPattern()
{
    m_typingPause.stop();
    m_table->finishEditing();
    m_notice->dismiss();
    const Result<std::vector<Scope>> scopes = parsePatterns(m_pattern->text());
    const Result<> matched = m_sheet->setScopes(scopes.value_or(std::vector<Scope>()));
    m_fault = !scopes ? scopes.error().message : matched ? QString() : matched.error().message;
    showState();
}

void AcrossPage::applyKeys()
{
    AcrossSheet::KeyChoice choice{m_exactKeys, !m_exactKeys.empty(), m_differences->isChecked()};
    for (const QString &term : choice.areExact ? QStringList() : m_keys->text().split(u',')) {
        if (!term.trimmed().isEmpty())
            choice.terms.push_back(toUtf8(term.trimmed()));
    }
    m_table->finishEditing();
    m_sheet->setKeyChoice(std::move(choice));
}

void AcrossPage::assign()
{
    if (m_typingPause.isActive())
        applyPattern();
    m_assignsWhenLoaded =
        m_sheet->isLoading() || (m_sheet->drafts().empty() && m_fault.isEmpty() && !m_pattern->text().isEmpty());
    if (m_assignsWhenLoaded)
        return;
    const QString text = m_assignment->text();
    const std::string key = toUtf8(text.section(u'=', 0, 0).trimmed());
    if (!text.contains(u'='))
        return m_notice->showError(tr("Write the key, then =, then its value."));
    if (const Result<> valid = validateKey(key); !valid)
        return m_notice->showError(valid.error().message);
    if (m_sheet->drafts().empty())
        return m_notice->showError(tr("Choose the namespaces first."));
    m_notice->dismiss();
    m_assignment->clear();
    reportSkipped(m_sheet->setEverywhere(key, toUtf8(text.section(u'=', 1))));
    if (std::ranges::count(m_sheet->keys(), key) == 0) {
        m_exactKeys.clear();
        m_keys->clear();
        applyKeys();
    }
    m_table->showKey(key);
    m_table->setFocus();
}

void AcrossPage::reportSkipped(int count)
{
    if (count > 0)
        m_notice->showMessage(Banner::Kind::Warning,
                              plural(count, tr("Skipped %1 namespace that cannot be edited here."),
                                     tr("Skipped %1 namespaces that cannot be edited here.")));
}

void AcrossPage::showState()
{
    const bool isLoading = m_sheet->isLoading();
    if (!isLoading)
        m_progress->stop();
    else if (!m_progress->isRunning())
        m_progress->start(tr("Reading the namespaces…"), [this] { choose({}, {}); });
    if (!m_fault.isEmpty())
        m_empty->setContent(
            Icon::Filter, m_fault,
            tr("*/prod is the namespace application in prod of every app, and */prod/* is every namespace there."));
    else if (m_sheet->drafts().empty())
        m_empty->setContent(Icon::App, isLoading ? QString() : tr("One grid for many namespaces"),
                            isLoading ? QString()
                                      : tr("Type a pattern such as */prod, or select several in the tree."));
    else
        m_empty->setContent(Icon::Filter, tr("No key to show"), tr("Clear the filters, or set a key in all of them."));
    m_stack->setCurrentWidget(m_sheet->keys().empty() ? static_cast<QWidget *>(m_empty) : m_table);
    QStringList parts = m_sheet->leftOut();
    if (parts.size() > 1)
        parts = {fill(tr("%1, and %2 more"), parts.front(), parts.size() - 1)};
    if (!m_sheet->drafts().empty())
        parts.prepend(plural(m_sheet->drafts().size(), tr("%1 namespace"), tr("%1 namespaces")) + " · "
                      + plural(m_sheet->keys().size(), tr("%1 key"), tr("%1 keys")));
    m_summary->setText(parts.join(u" · "));
    emit stateChanged();
    if (m_assignsWhenLoaded && !isLoading && !m_sheet->drafts().empty())
        QTimer::singleShot(0, this, [this] {
            if (std::exchange(m_assignsWhenLoaded, false))
                assign();
        });
}

std::string AcrossPage::environment() const
{
    const std::vector<DraftPtr> &drafts = m_sheet->drafts();
    const auto isLikeFirst = [&](const DraftPtr &draft) {
        return sameName(draft->address().env, drafts.front()->address().env);
    };
    return !drafts.empty() && std::ranges::all_of(drafts, isLikeFirst) ? drafts.front()->address().env : std::string();
}

bool AcrossPage::isModified() const
{
    return !std::ranges::all_of(m_sheet->drafts(), &Draft::isEmpty);
}

std::optional<Address> AcrossPage::currentAddress() const
{
    const std::optional<AcrossSheet::Cell> cell = m_table->currentCell();
    return cell ? std::optional(m_sheet->drafts()[cell->space]->address()) : std::nullopt;
}

std::optional<std::string> AcrossPage::currentKey() const
{
    const std::optional<AcrossSheet::Cell> cell = m_table->currentCell();
    return cell ? std::optional(m_sheet->keys()[cell->key]) : std::nullopt;
}

void AcrossPage::commitEdits()
{
    m_table->finishEditing();
}

QVariantMap AcrossPage::saveState() const
{
    return {{"pattern", m_pattern->text()},
            {"keys", m_exactKeys.empty() ? m_keys->text() : QString()},
            {"differences", m_differences->isChecked()},
            {"keysAsRows", m_keysAsRows->isChecked()}};
}

std::any AcrossPage::saveUndo()
{
    return m_sheet->undoSteps();
}

void AcrossPage::restoreUndo(const std::any &saved)
{
    m_sheet->undoSteps() = std::any_cast<JointUndo>(saved);
}

void AcrossPage::restoreState(const QVariantMap &state)
{
    m_pattern->setText(state.value("pattern").toString());
    m_keys->setText(state.value("keys").toString());
    m_differences->setChecked(state.value("differences").toBool());
    m_keysAsRows->setChecked(state.value("keysAsRows").toBool());
    applyKeys();
    applyPattern();
}

bool AcrossPage::supports(Command command) const
{
    using enum Command;
    constexpr std::array Own{Undo,   Redo,     Cut,    Copy,   Paste,       SelectAll, DeleteRows,
                             Revert, FillDown, AddRow, Filter, ChangedOnly, Across};
    return std::ranges::count(Own, command) > 0 || (command == Discard && isModified());
}

void AcrossPage::run(Command command)
{
    using enum Command;
    if (runInTextField(command))
        return;
    m_table->finishEditing();
    if (command == Filter || command == AddRow || command == Across) {
        QLineEdit *field = command == Filter ? m_keys : command == AddRow ? m_assignment : m_pattern;
        field->setFocus();
        return field->selectAll();
    }
    if (command == Copy || command == Cut)
        m_table->copy();
    switch (command) {
    case Undo:
        return m_sheet->undoSteps().undo(nullptr);
    case Redo:
        return m_sheet->undoSteps().redo();
    case Paste:
        return m_table->paste();
    case SelectAll:
        return m_table->selectAll();
    case Cut:
    case DeleteRows:
        return m_table->hasFocus() ? reportSkipped(m_sheet->remove(m_table->selectedCells())) : void();
    case Revert:
        return reportSkipped(m_sheet->revert(m_table->selectedCells()));
    case FillDown:
        return m_table->fillDown();
    case ChangedOnly:
        return m_differences->toggle();
    case Discard:
        m_sheet->discard();
        m_notice->showMessage(Banner::Kind::Notice, tr("The changes to these namespaces were discarded."));
        m_notice->addButton(tr("Undo"), [this] { m_sheet->undoSteps().undo(nullptr); });
        return;
    default:
        return;
    }
}

} // namespace leto
