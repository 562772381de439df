#include "app/desktop/editor/key_context.h"

#include "app/desktop/editor/value_list.h"
#include "app/desktop/look/environment.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/natural_order.h"
#include "app/desktop/workspace/rights.h"
#include "core/model/change/compose.h"
#include "core/model/items/secret_text.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace leto {
namespace {

constexpr std::size_t MostRecords = 20;

QString describeRecord(const Entry &entry)
{
    if (!entry.base || !entry.wanted)
        return entry.wanted ? QObject::tr("+ added") : QObject::tr("− deleted");
    if (!sameValue(*entry.base, *entry.wanted))
        return QObject::tr("~ value");
    if (entry.base->type != entry.wanted->type)
        return QObject::tr("~ type");
    return entry.base->comment != entry.wanted->comment ? QObject::tr("~ comment") : QObject::tr("~ moved");
}

} // namespace

KeyContext::KeyContext(Workspace &workspace, Navigator &navigator, Draft &draft, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_navigator(navigator), m_draft(draft),
      m_siblingsHeading(mutedLabel(tr("In other environments"))),
      m_siblingList(new ValueList(tr("The key in other environments"), 6)), m_historyNote(mutedLabel()),
      m_historyList(new ValueList(tr("History of the key"), 2)), m_historyButtons(new QWidget),
      m_rollBack(new QPushButton(tr("Roll back…")))
{
    m_siblingList->setObjectName(QStringLiteral("otherEnvironments"));
    m_historyList->setObjectName(QStringLiteral("keyHistory"));
    m_historyNote->setWordWrap(true);
    m_rollBack->setObjectName(QStringLiteral("rollBackKey"));
    m_rollBack->setToolTip(tr("Review a rollback of this key to before the selected release"));
    auto *all = new QPushButton(tr("Full history"));
    auto *buttons = new QHBoxLayout(m_historyButtons);
    buttons->setContentsMargins({});
    buttons->addWidget(m_rollBack);
    buttons->addWidget(all);
    buttons->addStretch();

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    m_siblingsHeading->setContentsMargins(0, 6, 0, 0);
    m_historyNote->setContentsMargins(0, 6, 0, 0);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_siblingsHeading, m_siblingList, m_historyNote,
                                                            m_historyList, m_historyButtons})
        layout->addWidget(widget, int(widget == m_siblingList || widget == m_historyList));
    layout->addStretch();
    m_siblingsHeading->hide();
    m_historyButtons->hide();

    m_pause.setSingleShot(true);
    m_pause.setInterval(100);
    connect(&m_pause, &QTimer::timeout, this, &KeyContext::load);
    connect(&workspace, &Workspace::catalogChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&draft, &Draft::changed, this, [this, wasSecret = false]() mutable {
        const bool isSecret = m_draft.table().isSecret(m_key);
        if (std::exchange(wasSecret, isSecret) != isSecret)
            m_pause.start();
    });
    connect(m_rollBack, &QPushButton::clicked, this, &KeyContext::rollBack);
    connect(all, &QPushButton::clicked, this, [this] { m_navigator.openHistory(m_draft.address(), m_key); });
    connect(m_historyList, &QListWidget::currentRowChanged, this,
            [this] { m_rollBack->setEnabled(chosenRollback().has_value()); });
    connect(m_siblingList, &QListWidget::activated, this, [this](const QModelIndex &index) {
        m_navigator.openNamespace(m_siblings.at(index.row()).info.address, m_key);
    });
}

void KeyContext::setKey(std::string key)
{
    if (key == m_key)
        return;
    m_key = std::move(key);
    ++m_request;
    // The list keeps its size until the reply, so that the pane does not jump with each step through the rows.
    m_records.clear();
    m_historyList->clear();
    m_rollBack->setEnabled(false);
    showSiblings();
    m_pause.start();
}

void KeyContext::showEvent(QShowEvent *)
{
    m_pause.start();
}

void KeyContext::load()
{
    if (!isVisible())
        return;
    loadSiblings();
    if (m_draft.isNew() || m_key.empty() || !m_workspace.backend().capabilities().has(Feature::History)) {
        showHistory(std::vector<HistoryRecord>());
        return;
    }
    whenDone(
        m_workspace.backend().history({.namespaceId = m_draft.released().info.id, .key = m_key, .limit = MostRecords}),
        this, [this, request = ++m_request](const Result<std::vector<HistoryRecord>> &records) {
            if (request == m_request)
                showHistory(records);
        });
}

void KeyContext::loadSiblings()
{
    const Address &address = m_draft.address();
    std::vector<Sibling> siblings;
    for (const NamespaceInfo &info : listedWithin(m_workspace.catalog(), {{address.app, "*", "*", address.name}})) {
        if (info.address == address)
            continue;
        if (const auto known = std::ranges::find(m_siblings, info, &Sibling::info); known != m_siblings.end()) {
            siblings.push_back(*known);
            continue;
        }
        const auto asKeys = [](Result<NamespaceState> state) {
            if (state)
                state->items = keysOf(*state);
            return state;
        };
        siblings.push_back({info, m_workspace.backend().readValues(info.id).then(QtFuture::Launch::Async, asKeys)});
        whenDone(siblings.back().state, this, [this](const auto &) { showSiblings(); });
    }
    m_siblings = std::move(siblings);
    showSiblings();
}

void KeyContext::showSiblings()
{
    const ItemPtr here = m_draft.table().released().find(m_key);
    std::vector<ValueList::Line> lines;
    for (const auto &[info, reply] : m_siblings) {
        const Address &address = info.address;
        ValueList::Line &line = lines.emplace_back();
        line.caption =
            toQString(sameName(address.cluster, DefaultCluster) ? address.env : address.env + '/' + address.cluster);
        line.colour = [name = address.env, isProtected = m_workspace.catalog().isProtected(address.env)] {
            return environmentColour(name, isProtected);
        };
        if (!reply.isFinished() || reply.resultCount() == 0) {
            line.remark = tr("loading…");
        } else if (const Result<NamespaceState> state = reply.result(); !state) {
            line.remark = tr("cannot be read");
        } else {
            line.item = state->items.find(m_key);
            const bool isSame = line.item && here && sameValue(*line.item, *here);
            const bool isSecret = line.item && here && (line.item->isSecret() || here->isSecret());
            line.remark = !line.item ? tr("missing")
                : isSecret           ? tr("not compared")
                : isSame             ? tr("same")
                                     : tr("differs");
            line.tone = line.item && !isSame && !isSecret ? std::optional(Tone::Update) : std::nullopt;
        }
    }
    m_siblingsHeading->setVisible(!lines.empty());
    m_siblingList->setLines(std::move(lines));
}

void KeyContext::showHistory(const Result<std::vector<HistoryRecord>> &records)
{
    const ReleaseNumber chosen =
        m_historyList->currentRow() < 0 ? 0 : m_records.at(m_historyList->currentRow()).release.number;
    m_historyList->clear();
    m_records = records ? *records : std::vector<HistoryRecord>();
    std::erase_if(m_records, [](const HistoryRecord &record) { return !record.entry; });
    std::vector<ValueList::Line> lines;
    int current = 0;
    // The store still gives the earlier values of a key that is only being marked.
    const bool isSecret = m_draft.table().isSecret(m_key);
    for (const auto &[release, entry, endsPage] : m_records) {
        current = release.number == chosen ? static_cast<int>(lines.size()) : current;
        lines.push_back({fill(tr("#%1 · %2 · %3"), release.number, release.author, relativeTime(release.time)),
                         isSecret            ? makeItem({m_key, std::string(SecretMask)})
                             : entry->wanted ? entry->wanted
                                             : entry->base,
                         toneOf(entry->kind()), describeRecord(*entry)});
    }
    if (const QString reason = whyNot(m_workspace, Feature::History); !reason.isEmpty())
        m_historyNote->setText(reason);
    else if (!records)
        m_historyNote->setText(records.error().message);
    else
        m_historyNote->setText(lines.empty() ? tr("This key has no history yet.") : tr("History"));
    m_historyButtons->setVisible(!lines.empty());
    m_historyList->setLines(std::move(lines));
    m_historyList->setCurrentRow(current);
}

std::optional<Entry> KeyContext::chosenRollback() const
{
    const int row = m_historyList->currentRow();
    if (row < 0 || row >= std::ssize(m_records))
        return {};
    Entry entry{m_draft.table().released().find(m_key), m_records[row].entry->base};
    // The element may have had another index then.
    if (entry.base && entry.wanted)
        entry.wanted =
            makeItem({m_key, entry.wanted->value, entry.wanted->comment, entry.wanted->type, entry.base->path});
    return sameItem(entry.base, entry.wanted) ? std::nullopt : std::optional(std::move(entry));
}

void KeyContext::rollBack()
{
    const auto entry = chosenRollback();
    if (!entry)
        return;
    const QString title = fill(tr("Roll back %1 to before release %2"), inQuotes(m_key),
                               m_records.at(m_historyList->currentRow()).release.number);
    m_navigator.reviewChange(
        makeChange(m_workspace.catalog(), {editOf(m_draft.released().info, {*entry})}, toUtf8(title), Origin::Rollback),
        {});
}

} // namespace leto
