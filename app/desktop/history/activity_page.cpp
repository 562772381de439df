#include "app/desktop/history/activity_page.h"

#include "app/desktop/history/activity_feed.h"
#include "app/desktop/history/reversal_request.h"
#include "app/desktop/history/rollback_dialog.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/text_table.h"
#include "app/desktop/review/change_model.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/time_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QToolButton>
#include <QtConcurrentRun>

namespace leto {
namespace {

QString summaryOfEntries(const ChangeRecord &record)
{
    if (record.counts().total() > 0)
        return countsText(record.counts());
    return record.outcomes.size() == 1 ? ActivityPage::tr("1 namespace")
                                       : fill(ActivityPage::tr("%1 namespaces"), record.outcomes.size());
}

} // namespace

ActivityPage::ActivityPage(Workspace &workspace, Navigator &navigator, QWidget *parent)
    : Page(parent), m_workspace(workspace), m_navigator(navigator), m_feed(new ActivityFeed(workspace.backend(), this)),
      m_change(new ChangeModel), m_error(new Banner), m_listing(new ProgressIndicator),
      m_progress(new ProgressIndicator),
      m_list(new TextTable(
          "changes", tr("Changes"),
          {{tr("When"), 150}, {tr("Who"), 110}, {tr("Title")}, {tr("Where"), 240, true}, {tr("Entries"), 130}}))
{
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(m_list);
    splitter->addWidget(makeDiffPane());
    splitter->setSizes({2000, 3000});
    stackIn(this, {makeFilters(), separatorLine(), m_error, splitter, m_listing, m_progress}, splitter);
    // As the last child, the model outlives its view.
    m_change->setParent(this);
    setFocusProxy(m_where);

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(std::chrono::milliseconds(150));
    connect(&m_typingPause, &QTimer::timeout, this, &ActivityPage::applyFilters);
    connect(m_feed, &ActivityFeed::changed, this, &ActivityPage::showList);
    connect(m_feed, &ActivityFeed::failed, this, [this](const QString &message) {
        m_listing->stop();
        m_error->showError(message);
        m_error->addButton(tr("Try again"), [this] { applyFilters(); });
    });
    connect(m_list, &TextTable::selectedRowChanged, this, [this] {
        if (const ChangeRecord *record = selected(); record && record->changeId != m_wanted)
            showChange(record->changeId);
    });
    connect(m_list->verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        if (value == m_list->verticalScrollBar()->maximum())
            m_feed->loadOlder();
    });
    connect(&workspace, &Workspace::catalogChanged, this, [this] {
        if (isVisible() && std::exchange(m_revision, m_workspace.catalog().revision) != m_workspace.catalog().revision)
            m_feed->catchUp();
    });
    applyFilters();
}

QWidget *ActivityPage::makeFilters()
{
    const auto makeField = [this](const char *name, const QString &label, const QString &placeholder) {
        auto *field = new QLineEdit;
        field->setObjectName(name);
        field->setAccessibleName(label);
        field->setPlaceholderText(placeholder);
        field->setClearButtonEnabled(true);
        connect(field, &QLineEdit::textEdited, &m_typingPause, qOverload<>(&QTimer::start));
        connect(field, &QLineEdit::returnPressed, this, [this] {
            if (m_typingPause.isActive())
                applyFilters();
            m_list->setFocus();
        });
        return field;
    };
    m_where = makeField("where", tr("Where"), tr("Environment, app or APP/ENV"));
    m_where->addAction(iconOf(Icon::Filter), QLineEdit::LeadingPosition);
    m_person = makeField("person", tr("Person"), tr("Person"));
    m_key = makeField("key", tr("Key"), tr("Key"));
    m_period = new QComboBox;
    m_period->setObjectName("period");
    m_period->setAccessibleName(tr("Time"));
    m_period->setEditable(true);
    m_period->setInsertPolicy(QComboBox::NoInsert);
    m_period->setMinimumContentsLength(16);
    m_period->setToolTip(tr("Or type a start, such as 2027-03-01 08:00 or 3h, or a range as FROM..TO"));
    m_period->addItem(tr("Any time"), "");
    m_period->addItem(tr("Last hour"), "1h");
    m_period->addItem(tr("Last 24 hours"), "24h");
    m_period->addItem(tr("Last 7 days"), "7d");
    connect(m_period, &QComboBox::currentTextChanged, &m_typingPause, qOverload<>(&QTimer::start));
    auto *header = new QWidget;
    QHBoxLayout *row = rowIn(header, {headingLabel(tr("Activity")), m_where, m_person, m_key, m_period});
    row->setStretchFactor(m_where, 2);
    row->setStretchFactor(m_person, 1);
    row->setStretchFactor(m_key, 1);
    return header;
}

QWidget *ActivityPage::makeDiffPane()
{
    m_caption = new ElidedLabel;
    m_caption->setObjectName("caption");
    m_diff = new ChangeView(*m_change);
    m_diff->follow(m_workspace);
    auto *header = new QWidget;
    QHBoxLayout *row = rowIn(header, {m_caption, m_diff->makeTextButton()}, m_caption);
    m_rollBack = addButtonTo(*row, "rollBackBefore", tr("Roll back to &before this…"), [this] {
        const Scope scope = query().value_or(ActivityQuery()).scope.value_or(Scope());
        (new RollbackDialog(m_workspace, m_navigator, scope, m_shown->time - std::chrono::microseconds(1), window()))
            ->open();
    });
    m_rollBack->setToolTip(tr("Undo this change and all later ones"));
    m_revert = addButtonTo(*row, "revert", tr("&Revert…"), [this] { run(Command::Rollback); });
    m_revert->setIcon(iconOf(Icon::Rollback));
    m_revert->setToolTip(
        fill(tr("Undo this change in every namespace, and keep later ones (%1)"), shortcutText(Command::Rollback)));
    connect(m_diff, &ChangeView::currentEntryChanged, this, &Page::stateChanged);
    auto *pane = new QWidget;
    stackIn(pane, {header, separatorLine(), m_diff}, m_diff);
    return pane;
}

Result<ActivityQuery> ActivityPage::query() const
{
    const std::string where = toUtf8(m_where->text().trimmed());
    const Catalog &catalog = m_workspace.catalog();
    const bool isEnvironment = catalog.ofApp(where).empty()
        && std::ranges::any_of(catalog.environments,
                               [&](const Environment &known) { return sameName(known.name, where); });
    LETO_TRY(scope, Scope::parse(isEnvironment ? "*/" + where : where));
    ActivityQuery asked{.scope = scope, .person = toUtf8(m_person->text().trimmed())};
    if (!m_key->text().isEmpty())
        asked.key = toUtf8(m_key->text());
    const int listed = m_period->findText(m_period->currentText());
    const QStringList times =
        (listed < 0 ? m_period->currentText() : m_period->itemData(listed).toString()).split(QStringLiteral(".."));
    for (const auto &[text, time] :
         {std::pair(times.value(0).trimmed(), &asked.since), std::pair(times.value(1).trimmed(), &asked.until)}) {
        if (!text.isEmpty()) {
            LETO_TRY(parsed, parsePastTime(toUtf8(text), currentTime()));
            *time = parsed;
        }
    }
    return asked;
}

void ActivityPage::applyFilters()
{
    m_typingPause.stop();
    m_error->dismiss();
    const Result<ActivityQuery> asked = query();
    if (!asked)
        return m_error->showError(asked.error().message);
    m_revision = m_workspace.catalog().revision;
    m_list->setRows({});
    m_list->setPlaceholder({});
    showChange({});
    m_listing->start(tr("Reading the changes…"), [this] { m_feed->stop(); });
    m_feed->setQuery(*asked);
}

void ActivityPage::choose(const Scope &scope, const std::string &changeId)
{
    if (scope.parts.empty() && changeId.empty())
        return;
    m_where->setText(scope.parts.empty() ? QString() : toQString(scope.toString()));
    m_person->clear();
    m_key->clear();
    m_period->setCurrentIndex(0);
    applyFilters();
    showChange(changeId);
    m_list->setFocus();
}

void ActivityPage::showList()
{
    if (!m_feed->isLoading())
        m_listing->stop();
    std::vector<TextTable::Row> rows;
    for (const ChangeRecord &record : m_feed->changes()) {
        rows.push_back({.id = toQString(record.changeId),
                        .cells = {absoluteTime(record.time), printable(record.author), printable(record.title),
                                  describePlaces(record), summaryOfEntries(record)},
                        .tone = record.emergency.empty() ? std::nullopt : std::optional(Tone::Delete)});
    }
    m_list->setRows(std::move(rows));
    m_list->setPlaceholder(m_feed->isLoading() ? QString() : tr("No change matches. Type names and keys in full."));
    if (!m_list->selectedRow() && !m_feed->changes().empty())
        m_list->selectById(toQString(m_wanted.empty() ? m_feed->changes().front().changeId : m_wanted));
}

const ChangeRecord *ActivityPage::selected() const
{
    const std::optional<std::size_t> row = m_list->selectedRow();
    return row && *row < m_feed->changes().size() ? &m_feed->changes()[*row] : nullptr;
}

void ActivityPage::showChange(const std::string &changeId)
{
    using Read = std::pair<ChangeRecord, ShownChange>;
    const auto show = [this](std::optional<ChangeRecord> record, ShownChange change) {
        m_progress->stop();
        m_shown = std::move(record);
        m_change->setChange(std::move(change), {});
        QStringList people =
            m_shown ? QStringList{printable(m_shown->author)} + describeHelpers(*m_shown) : QStringList();
        if (m_shown && !m_shown->emergency.empty())
            people << fill(tr("emergency: %1"), m_shown->emergency);
        m_caption->setText(m_shown ? fill(tr("Change %1, by %2"), shortChangeId(m_shown->changeId), people.join(u", "))
                                   : QString());
        m_revert->setEnabled(m_shown.has_value());
        m_rollBack->setEnabled(m_shown.has_value());
        emit stateChanged();
    };
    m_wanted = changeId;
    show({}, {});
    if (changeId.empty())
        return;
    m_progress->start(tr("Reading the diff…"));
    const auto split = [reply = m_workspace.backend().call(request::GetActivity{changeId})]() -> Result<Read> {
        LETO_TRY(read, reply.result());
        return Read(std::move(read.record), ShownChange(std::move(read.change)));
    };
    whenDone(QtConcurrent::run(split), this, [this, changeId, show](Result<Read> read) {
        if (changeId != m_wanted)
            return;
        if (read)
            return show(std::move(read->first), std::move(read->second));
        m_progress->stop();
        m_error->showError(read.error().message);
    });
}

void ActivityPage::showEvent(QShowEvent *event)
{
    Page::showEvent(event);
    if (std::exchange(m_revision, m_workspace.catalog().revision) != m_workspace.catalog().revision)
        m_feed->catchUp();
}

std::optional<Address> ActivityPage::currentAddress() const
{
    const std::optional<EntryRef> entry = m_diff->currentEntry();
    return entry ? std::optional(m_change->change().sets[entry->set].address) : std::nullopt;
}

QVariantMap ActivityPage::saveState() const
{
    return {{"where", m_where->text()}};
}

void ActivityPage::restoreState(const QVariantMap &state)
{
    m_where->setText(state.value("where").toString());
    applyFilters();
}

bool ActivityPage::supports(Command command) const
{
    if (command == Command::Rollback)
        return m_shown.has_value();
    return command == Command::Filter || m_diff->supports(command);
}

void ActivityPage::run(Command command)
{
    if (command == Command::Rollback) {
        reviewWhenComposed(m_workspace.backend().call(request::ComposeRevert{m_shown->changeId}), m_navigator,
                           *m_progress, *m_error);
    } else if (command == Command::Filter) {
        m_where->setFocus();
        m_where->selectAll();
    } else if (!runInTextField(command)) {
        m_diff->run(command);
    }
}

} // namespace leto
