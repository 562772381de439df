#include "app/desktop/search/search_page.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/search/hit_table.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/requests/search_requests.h"
#include "core/search/replacement.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QStackedWidget>
#include <QtConcurrentRun>

#include <set>

namespace leto {
namespace {

Result<Replacement> replacementOfTicked(Backend &backend, const SearchQuery &query, Result<SearchResults> results,
                                        const std::set<HitModel::Place> &leftOut, const std::string &text)
{
    LETO_TRY(found, std::move(results));
    for (NamespaceHits &one : found.namespaces) {
        for (SearchHit &hit : one.hits) {
            if (leftOut.contains({one.info.id, hit.item->key, one.inGray}))
                hit.inKey = hit.inValue = hit.inComment = false;
        }
    }
    return makeReplacement(query, found, text, [&](const NamespaceInfo &info) {
        return backend.readValues(info.id, info.release).result();
    });
}

QString summaryOfSearch(const SearchResults &results)
{
    const QString found = results.total == 1 ? SearchPage::tr("1 key")
        : results.namespaceTotal == 1
        ? fill(SearchPage::tr("%1 keys in 1 namespace"), results.total)
        : fill(SearchPage::tr("%1 keys in %2 namespaces"), results.total, results.namespaceTotal);
    if (results.listed() == results.total)
        return found;
    return fill(SearchPage::tr("%1. The first %2 are listed; a replacement covers all."), found, results.listed());
}

} // namespace

SearchPage::SearchPage(Workspace &workspace, Navigator &navigator, QWidget *parent)
    : Page(parent), m_workspace(workspace), m_navigator(navigator), m_hits(new HitModel),
      m_table(new HitTable(*m_hits, workspace)), m_empty(new EmptyState), m_stack(new QStackedWidget),
      m_notice(new Banner), m_progress(new ProgressIndicator), m_summary(new ElidedLabel)
{
    m_summary->setObjectName(QStringLiteral("searchSummary"));
    m_stack->addWidget(m_empty);
    m_stack->addWidget(m_table);
    auto *footer = new QWidget;
    QHBoxLayout *row =
        rowIn(footer, {m_summary, mutedLabel(tr("Drafts and the values of secrets are not searched."))}, m_summary);
    m_edit = addButtonTo(*row, "editResults", tr("E&dit the results"), [this] { run(Command::Across); });
    m_edit->setToolTip(fill(tr("Open the listed keys in one grid (%1)"), shortcutText(Command::Across)));
    stackIn(this, {makeForm(), separatorLine(), m_notice, m_stack, m_progress, separatorLine(), footer}, m_stack);
    // As the last child, the model outlives its view.
    m_hits->setParent(this);
    setFocusProxy(m_text);
    const std::array<QWidget *, 10> order{m_text,    m_replacement, m_replace, m_table,    m_matchCase,
                                          m_pattern, m_keys,        m_values,  m_comments, m_scope};
    for (std::size_t i = 1; i < order.size(); ++i)
        setTabOrder(order.at(i - 1), order.at(i));

    connect(m_table, &HitTable::chosen, this, &SearchPage::openCurrent);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &Page::stateChanged);
    connect(&workspace, &Workspace::catalogChanged, this, [this] {
        m_storeChanged = true;
        if (mustFollowStore())
            search();
    });
    search();
}

QLineEdit *SearchPage::makeField(const char *name, const QString &label, const QString &placeholder)
{
    auto *field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(label);
    field->setPlaceholderText(placeholder);
    field->setClearButtonEnabled(true);
    field->installEventFilter(this);
    return field;
}

QWidget *SearchPage::makeForm()
{
    m_text = makeField("searchText", tr("Search for"), tr("Search keys, values and comments"));
    m_text->addAction(iconOf(Icon::Search), QLineEdit::LeadingPosition);
    m_replacement = makeField("searchReplacement", tr("Replace with"), tr("Replace with"));
    m_replacement->addAction(iconOf(Icon::Replace), QLineEdit::LeadingPosition);
    m_scope = makeField("searchScope", tr("Where to search"), tr("Only in APP or APP/ENV"));
    m_scope->setToolTip(tr("Any part may be *, as in */prod"));
    m_replace = new QPushButton(tr("Review the replacement"));
    m_replace->setObjectName(QStringLiteral("reviewReplacement"));
    m_replace->setToolTip(tr("Make one change of all ticked keys, and read it before it is released (Enter)"));

    auto *options = new QHBoxLayout;
    const auto addOption = [&](const char *name, const QString &text, bool isOn) {
        auto *box = new QCheckBox(text);
        box->setObjectName(name);
        box->setChecked(isOn);
        options->addWidget(box);
        connect(box, &QCheckBox::toggled, this, &SearchPage::noteQueryChanged);
        return box;
    };
    m_matchCase = addOption("searchCase", tr("&Match case"), false);
    m_pattern = addOption("searchPattern", tr("Re&gex"), false);
    m_pattern->setToolTip(tr("A regex (RE2). In the replacement, $1 is the first group."));
    options->addSpacing(12);
    m_keys = addOption("searchKeys", tr("&Keys"), true);
    m_values = addOption("searchValues", tr("V&alues"), true);
    m_comments = addOption("searchComments", tr("C&omments"), true);
    auto *second = new QHBoxLayout;
    second->addWidget(m_replace);
    second->addSpacing(10);
    second->addWidget(m_scope, 1);

    auto *form = new QWidget;
    auto *layout = new QGridLayout(form);
    layout->setContentsMargins(10, 8, 10, 8);
    layout->setHorizontalSpacing(10);
    layout->addWidget(m_text, 0, 0);
    layout->addLayout(options, 0, 1);
    layout->addWidget(m_replacement, 1, 0);
    layout->addLayout(second, 1, 1);
    layout->setColumnStretch(0, 1);

    for (const QLineEdit *field : {m_text, m_scope}) {
        connect(field, &QLineEdit::textChanged, this, &SearchPage::noteQueryChanged);
        connect(field, &QLineEdit::returnPressed, this, &SearchPage::openCurrent);
    }
    connect(m_replacement, &QLineEdit::textChanged, this,
            [this](const QString &text) { m_hits->setReplacement(toUtf8(text)); });
    connect(m_replacement, &QLineEdit::returnPressed, this, &SearchPage::replace);
    connect(m_replace, &QPushButton::clicked, this, &SearchPage::replace);
    return form;
}

std::optional<Address> SearchPage::currentAddress() const
{
    const QModelIndex index = m_table->currentIndex();
    return index.isValid() ? std::optional(m_hits->namespaceAt(index.row()).address) : std::nullopt;
}

std::optional<std::string> SearchPage::currentKey() const
{
    const QModelIndex index = m_table->currentIndex();
    return index.isValid() ? std::optional(m_hits->hitAt(index.row()).item->key) : std::nullopt;
}

bool SearchPage::supports(Command command) const
{
    using enum Command;
    constexpr std::array Own{Undo, Redo, Cut, Copy, Paste, SelectAll, Filter, Replace, SearchEverywhere};
    return std::ranges::count(Own, command) > 0 || (command == Across && m_hits->rowCount() > 0);
}

void SearchPage::run(Command command)
{
    if (runInTextField(command))
        return;
    if (command == Command::Across) {
        std::vector<Scope> scopes;
        std::set<std::string> keys;
        for (const NamespaceHits &found : m_hits->results().namespaces) {
            scopes.push_back(Scope::of(found.info.address));
            for (const SearchHit &hit : found.hits)
                keys.insert(hit.item->key);
        }
        m_navigator.openAcross(scopes, {keys.begin(), keys.end()});
    } else if (command == Command::Copy) {
        if (const QModelIndex index = m_table->currentIndex(); index.isValid())
            QGuiApplication::clipboard()->setText(
                toQString(m_hits->textAt(index.siblingAtColumn(HitModel::ValueColumn))));
    } else if (command == Command::Filter || command == Command::Replace || command == Command::SearchEverywhere) {
        QLineEdit *field = command == Command::Replace ? m_replacement : m_text;
        field->setFocus();
        field->selectAll();
    }
}

bool SearchPage::eventFilter(QObject *watched, QEvent *event)
{
    // The list follows the arrows while the focus stays where the user types.
    constexpr std::array ListKeys{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown};
    if (event->type() == QEvent::KeyPress && std::ranges::count(ListKeys, static_cast<QKeyEvent *>(event)->key()) > 0) {
        QCoreApplication::sendEvent(m_table, event);
        return true;
    }
    return Page::eventFilter(watched, event);
}

void SearchPage::showEvent(QShowEvent *event)
{
    Page::showEvent(event);
    m_text->selectAll();
    if (m_storeChanged)
        search();
}

/// A tab that is not in front waits, unless a value that it lists may have become secret.
bool SearchPage::mustFollowStore() const
{
    const Catalog &catalog = m_workspace.catalog();
    return isVisible()
        || (!catalog.publicKey.empty()
            && std::ranges::any_of(m_hits->results().namespaces, [&](const NamespaceHits &found) {
                   const NamespaceInfo *now = catalog.findById(found.info.id, found.info.address.app);
                   return !now || now->revision != found.info.revision;
               }));
}

Result<SearchQuery> SearchPage::query() const
{
    LETO_TRY(scope, Scope::parse(toUtf8(m_scope->text().trimmed())));
    SearchQuery query{toUtf8(m_text->text()), m_pattern->isChecked(),  m_matchCase->isChecked(), m_keys->isChecked(),
                      m_values->isChecked(),  m_comments->isChecked(), std::move(scope)};
    if (!query.keys && !query.values && !query.comments)
        return fail(ErrorKind::Invalid, tr("Tick keys, values or comments."));
    LETO_CHECK(TextMatcher::compile(query));
    return query;
}

void SearchPage::noteQueryChanged()
{
    m_fieldsChanged = true;
    m_openWhenFound = false;
    ++m_replacing;
    m_hits->tickAll();
    m_notice->dismiss();
    search();
}

void SearchPage::search()
{
    m_replace->setEnabled(!m_text->text().isEmpty());
    if (m_asking)
        return;
    m_fieldsChanged = m_storeChanged = false;
    const Result<SearchQuery> asked = query();
    if (m_text->text().isEmpty())
        return showEmpty(tr("Search everywhere"),
                         tr("Type to search every namespace that you may view. Enter opens the selected key."));
    if (!asked)
        return showEmpty(tr("Cannot search for that"), asked.error().message);

    m_asking = true;
    if (!m_progress->isRunning())
        m_progress->start(tr("Searching…"), [this] { m_text->clear(); });
    whenDone(m_workspace.backend().call(request::Search{*asked}), this,
             [this, asked = *asked](Result<SearchResults> results) {
                 m_asking = false;
                 if (!m_fieldsChanged)
                     showResults(asked, std::move(results));
                 if (m_fieldsChanged || (m_storeChanged && mustFollowStore()))
                     search();
             });
}

void SearchPage::showResults(const SearchQuery &asked, Result<SearchResults> results)
{
    const bool opens = std::exchange(m_openWhenFound, false);
    if (!results)
        return showEmpty(tr("The search failed"), results.error().message);
    if (results->total == 0)
        return showEmpty(fill(tr("Nothing matches %1"), inQuotes(asked.text)),
                         tr("Try a shorter text, or other options."));

    m_progress->stop();
    const QModelIndex current = m_table->currentIndex();
    const HitModel::Place place = current.isValid() ? m_hits->placeAt(current.row()) : HitModel::Place();
    m_summary->setText(summaryOfSearch(*results));
    m_edit->setEnabled(true);
    m_hits->setResults(std::move(*results), *TextMatcher::compile(asked));
    m_stack->setCurrentWidget(m_table);
    m_table->goToRow(std::max(m_hits->rowOf(place), 0));
    if (opens)
        openCurrent();
}

void SearchPage::showEmpty(const QString &heading, const QString &advice)
{
    m_progress->stop();
    m_hits->setResults({}, {});
    m_summary->clear();
    m_edit->setEnabled(false);
    m_empty->setContent(Icon::Search, heading, advice);
    m_stack->setCurrentWidget(m_empty);
    emit stateChanged();
}

void SearchPage::openCurrent()
{
    m_openWhenFound = m_asking && !m_table->hasFocus();
    if (const auto address = currentAddress(); address && !m_openWhenFound)
        m_hits->isInGray(m_table->currentIndex().row()) ? m_navigator.openGray(*address)
                                                        : m_navigator.openNamespace(*address, currentKey());
}

void SearchPage::replace()
{
    Result<SearchQuery> asked = query();
    if (!asked)
        return m_notice->showError(asked.error().message);
    asked->limit = SearchQuery::Everything;
    m_notice->dismiss();
    m_progress->start(tr("Preparing the replacement…"), [this] { ++m_replacing; });
    const auto work = [backend = &m_workspace.backend(), query = *asked,
                       reply = m_workspace.backend().call(request::Search{*asked}), leftOut = m_hits->leftOut(),
                       text = toUtf8(m_replacement->text())] {
        return replacementOfTicked(*backend, query, reply.result(), leftOut, text);
    };
    whenDone(QtConcurrent::run(work), this, [this, number = ++m_replacing](Result<Replacement> made) {
        if (number != m_replacing)
            return;
        m_progress->stop();
        if (!made)
            return m_notice->showError(made.error().message);
        if (!made->skippedSecrets.empty()) {
            const std::size_t skipped = made->skippedSecrets.size();
            m_notice->showMessage(
                Banner::Kind::Warning,
                fill(tr("Secrets are skipped: %1 matched, starting with %2."), skipped, made->skippedSecrets.front()));
            m_navigator.showStatus(plural(skipped, tr("Skipped %1 secret."), tr("Skipped %1 secrets.")));
        } else if (made->change.sets.empty()) {
            m_notice->showMessage(Banner::Kind::Notice, tr("The replacement would change nothing."));
        }
        if (!made->change.sets.empty()) {
            made->change.author = m_workspace.catalog().user;
            m_navigator.reviewChange(std::move(made->change), {});
        }
    });
}

} // namespace leto
