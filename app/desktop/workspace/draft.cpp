#include "app/desktop/workspace/draft.h"

#include "app/desktop/workspace/draft_changes.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/model/change/compose.h"

#include <QUndoStack>

namespace leto {

/// Holds the edit that takes the table to the other side of the step.
class Draft::Step : public QUndoCommand {
public:
    Step(const QString &label, Draft &draft, TableEdit edit)
        : QUndoCommand(label), m_draft(draft), m_edit(std::move(edit))
    {
    }

    void undo() override { redo(); }
    void redo() override
    {
        TableDelta delta;
        m_edit = m_draft.m_table.apply(m_edit, delta);
        m_draft.m_secrets.sealExposed(m_draft.m_table, delta.rows);
        m_draft.announce(delta);
    }

private:
    Draft &m_draft;
    TableEdit m_edit;
};

Draft::Draft(const Address &address) : m_table(address), m_undoStack(std::make_unique<QUndoStack>())
{
    m_state.info.address = address;
}

Draft::~Draft() = default;

void Draft::whenLoaded(QObject *context, std::function<void()> then)
{
    if (m_loaded || m_loadError)
        then();
    else
        connect(this, &Draft::loaded, context, std::move(then), Qt::SingleShotConnection);
}

bool Draft::isEmpty() const
{
    return counts().total() == 0 && !m_typedRow && m_typedText.isEmpty() && m_waitingEdits.empty();
}

const Snapshot &Draft::edited() const
{
    if (!m_edited) {
        m_edited = m_state.items;
        m_edited->apply(entriesOf(m_table));
    }
    return *m_edited;
}

ItemChangeSet Draft::changeSet() const
{
    if (isNew())
        return creationOf(address(), m_secrets.entries(m_table));
    ItemChangeSet set = editOf(m_state.info, m_secrets.entries(m_table));
    if (m_state.info.deleted)
        set.kind = kind::Restore{};
    return set;
}

Result<> Draft::check() const
{
    const std::string place = address().toShortString();
    if (!m_waitingEdits.empty())
        return fail(ErrorKind::Unavailable, tr("%1 has not been loaded yet"), place);
    if (!m_typedText.isEmpty()) {
        const auto entries = entriesOf(m_table, m_typedText);
        return fail(ErrorKind::Invalid, tr("%1, text view: %2"), place,
                    entries ? tr("The text has not been taken into the draft yet") : entries.error().message);
    }
    if (const auto fault = m_table.firstFault()) {
        return fail(ErrorKind::Invalid, tr("%1, key %2: %3"), place, inQuotes(m_table.row(fault->first).item->key),
                    m_table.faultOf(fault->first, fault->second));
    }
    return {};
}

void Draft::set(const QString &label, std::string key, ItemPtr item)
{
    edit(label, [key = std::move(key), item = std::move(item)](DraftTable &table) {
        const Entry entry{table.find(key), item};
        return entry.base || entry.wanted ? taking(table, {&entry, 1}) : TableEdit{};
    });
}

void Draft::take(const QString &label, std::vector<SourceItem> items, Prune prune, Origin origin)
{
    const auto compose = [items = std::make_shared<std::vector<SourceItem>>(std::move(items)), prune](
                             DraftTable &table) { return taking(table, entriesOf(table, std::move(*items), prune)); };
    edit(label, compose, origin);
}

void Draft::take(const QString &label, std::vector<Entry> entries, Origin origin)
{
    edit(
        label, [entries = std::move(entries)](DraftTable &table) { return taking(table, entries); }, origin);
}

std::size_t Draft::takeBack(const ItemChangeSet &set, Origin origin)
{
    finishEditing();
    std::unordered_map<std::string, ItemPtr> edited;
    for (const Entry &entry : entriesOf(m_table))
        edited.emplace(entry.key(), entry.wanted);
    std::vector<bool> taken;
    std::size_t leftOut = 0;
    for (const Entry &entry : set.entries) {
        const auto own = edited.find(entry.key());
        taken.push_back(own == edited.end());
        leftOut += own != edited.end() && !sameItem(own->second, entry.wanted) ? 1 : 0;
    }
    const auto compose = [entries = selectEntries(set.entries, taken),
                          seenIn = set.baseRelease](DraftTable &table) mutable {
        const Snapshot &released = table.released();
        for (Entry &entry : entries)
            entry.base = reopenedBase(entry.base, seenIn, {released.find(entry.key()), released.stampOf(entry.key())});
        return taking(table, entries);
    };
    edit(tr("Copy a proposal"), compose, origin);
    return leftOut;
}

void Draft::revert(std::vector<std::string> keys)
{
    edit(tr("Revert"), [keys = std::move(keys)](DraftTable &table) {
        std::vector<RowId> rows;
        for (const std::string &key : keys)
            rows.insert(rows.end(), {table.rowOf(key), table.vacatorOf(key)});
        std::erase(rows, NoRow);
        return reverting(table, rows);
    });
}

void Draft::discard()
{
    finishEditing();
    m_typedText = m_readableText = {};
    m_waitingEdits.clear();
    if (m_loaded)
        edit(tr("Discard"), [](DraftTable &table) { return reverting(table, table.order()); });
    else
        restore({});
    announce({});
}

void Draft::resolve(std::string key, Resolution resolution)
{
    edit(resolution == Resolution::KeepMine ? tr("Keep mine") : tr("Take theirs"),
         [key = std::move(key), resolution](DraftTable &table) {
             return resolving(table, std::array{table.rowOf(key), table.vacatorOf(key)}, resolution);
         });
}

void Draft::resolve(std::string key, ItemPtr item)
{
    m_undoStack->beginMacro(tr("Resolve conflict"));
    resolve(key, Resolution::KeepMine);
    set(tr("Edit"), std::move(key), std::move(item));
    m_undoStack->endMacro();
}

void Draft::edit(const QString &label, std::function<TableEdit(DraftTable &)> compose, Origin origin)
{
    if (!m_loaded) {
        m_waitingEdits.emplace_back([=, this, compose = std::move(compose)] { edit(label, compose, origin); });
        emit touched();
        return;
    }
    TableEdit step = compose(m_table);
    if (const Result<> sealed = sealEdit(m_table, step))
        push(label, std::move(step), origin);
    else
        emit refused(fill(tr("Nothing was changed, because a secret could not be sealed. %1"), sealed.error().message));
}

void Draft::edit(const QString &label, TableEdit step)
{
    edit(label, [step = std::move(step)](DraftTable &) mutable { return std::move(step); });
}

Result<> Draft::setSecret(std::span<const RowId> rows, bool secret)
{
    LETO_TRY(step, m_secrets.marking(m_table, rows, secret));
    push(secret ? tr("Mark as secret") : tr("Unmark the secret"), std::move(step), Origin::Edit);
    return {};
}

void Draft::push(const QString &label, TableEdit step, Origin origin)
{
    std::erase_if(step.contents, [this](const auto &change) { return change.content == m_table.row(change.row); });
    if (step.isEmpty())
        return;
    m_origin = counts().total() == 0 || m_origin == origin ? origin : Origin::Edit;
    m_undoStack->push(new Step(label, *this, std::move(step)));
}

void Draft::setTypedRow(std::optional<TableEdit::Content> typed)
{
    if (!typed && !m_typedRow)
        return;
    TableEdit step;
    if (typed)
        step.contents.push_back(std::move(*typed));
    m_typedRow = typed && sealEdit(m_table, step) ? std::optional(step.contents.front()) : std::nullopt;
    emit touched();
}

void Draft::setTypedText(TypedText text)
{
    if (m_readableText.before != text.before || text.isEmpty())
        m_readableText = {};
    m_typedText = text.isEmpty() ? TypedText() : std::move(text);
    emit touched();
}

void Draft::finishEditing()
{
    emit finishRequested();
    applyTypedText();
}

void Draft::applyTypedText()
{
    if (!m_loaded || m_typedText.isEmpty())
        return;
    if (auto entries = entriesOf(m_table, m_typedText)) {
        m_typedText = m_readableText = {};
        take(tr("Edit text"), std::move(*entries));
        announce({});
    }
}

void Draft::rebase(NamespaceState state)
{
    // A row that someone else deleted would vanish with its editor. As an edit, it stays and is marked as a conflict.
    if (m_typedRow && m_typedRow->content.base && !state.items.find(m_typedRow->content.base->key))
        edit(tr("Edit"), TableEdit{{*m_typedRow}});
    m_state = std::move(state);
    m_loadError.reset();
    const bool isFirst = !std::exchange(m_loaded, true);
    TableDelta sent;
    if (m_state.release.changeId == m_attempt.changeId)
        dropSentSecrets(sent);
    TableDelta delta = m_table.rebase(m_state.items);
    std::ranges::copy(sent.rows, std::back_inserter(delta.rows));
    if (isFirst && m_inherited)
        std::ranges::copy(m_table.setInherited(m_inherited->items).rows, std::back_inserter(delta.rows));
    sealExposed(delta.rows);
    announce(delta);
    if (isFirst) {
        applyTypedText();
        for (const auto &waiting : std::exchange(m_waitingEdits, {}))
            waiting();
        emit touched();
        emit loaded();
    }
    emit statusChanged();
}

void Draft::inherit(Result<std::optional<NamespaceState>> state)
{
    m_inheritedError = state ? QString() : state.error().message;
    const auto version = [](const std::optional<NamespaceState> &of) {
        return of ? std::optional(of->info) : std::nullopt;
    };
    if (state && version(*state) != version(m_inherited)) {
        m_inherited = std::move(*state);
        // The namespace's own rows come first.
        if (m_loaded) {
            const TableDelta delta = m_table.setInherited(m_inherited ? m_inherited->items : Snapshot());
            sealExposed(m_table.order());
            announce(delta);
        }
    }
    emit statusChanged();
}

void Draft::setPolicy(DraftPolicy policy)
{
    const bool hasOtherSecrets = policy.secretKeys != m_table.policy().secretKeys;
    m_table.setPolicy(std::move(policy));
    if (!hasOtherSecrets || isEmpty())
        return emit changed({});
    TableDelta delta{m_table.order()};
    std::erase_if(delta.rows, [this](RowId id) { return m_table.row(id).state == RowState::Unchanged; });
    sealExposed(delta.rows);
    announce(delta);
}

void Draft::sealExposed(std::span<const RowId> rows)
{
    m_secrets.sealExposed(m_table, rows);
    setTypedRow(m_typedRow);
}

void Draft::failToLoad(Error error)
{
    m_loadError = std::move(error);
    if (!m_loaded)
        emit loaded();
    emit statusChanged();
}

void Draft::setInfo(const NamespaceInfo &info)
{
    m_state.info = info;
    emit statusChanged();
}

void Draft::setSaveError(const QString &message)
{
    if (std::exchange(m_saveError, message) != message)
        emit statusChanged();
}

/// The rows as they would be with the typed text in them or, while that cannot be read, with the last that could.
std::vector<SavedRow> Draft::rowsWithTypedText() const
{
    auto entries = entriesOf(m_table, m_typedText);
    if (entries)
        m_readableText = m_typedText;
    else
        entries = entriesOf(m_table, m_readableText);
    DraftTable trial = m_table;
    TableEdit step = taking(trial, entries.value_or(std::vector<Entry>()));
    TableDelta delta;
    if (sealEdit(trial, step))
        trial.apply(step, delta);
    return m_secrets.savedRows(trial);
}

DraftFile Draft::toFile() const
{
    const bool asRows = keepsTextOffDisk();
    return {.namespaceId = m_state.info.id,
            .address = address(),
            .saved = currentTime(),
            .origin = m_origin,
            .attempt = m_attempt,
            .text = asRows ? TypedText() : m_typedText,
            .rows = asRows ? rowsWithTypedText() : m_secrets.savedRows(m_table, m_typedRow)};
}

void Draft::restore(const DraftFile &file)
{
    emit aboutToBeReplaced();
    m_undoStack->clear();
    DraftPolicy policy = m_table.policy();
    m_table = DraftTable(address(), file.rows);
    m_table.setPolicy(std::move(policy));
    m_secrets = DraftSecrets(file.rows);
    m_secrets.sealExposed(m_table, m_table.order());
    m_typedRow.reset();
    m_typedText = file.text;
    m_attempt = file.attempt;
    m_origin = file.origin;
    const TableDelta delta = m_loaded ? m_table.rebase(m_state.items) : TableDelta{.reshaped = true, .rebased = true};
    if (m_loaded && m_inherited)
        m_table.setInherited(m_inherited->items);
    sealExposed(delta.rows);
    announce(delta);
    applyTypedText();
}

void Draft::noteAttempt(const Attempt &attempt, std::span<const Entry> sent)
{
    m_attempt = attempt;
    m_sentSecrets.clear();
    for (const Entry &entry : sent) {
        if (entry.wanted && entry.wanted->isSecret())
            m_sentSecrets.push_back(entry.wanted);
    }
    emit touched();
}

/// The store seals a secret anew, so the rows that were sent take the released items, for a rebase to drop.
void Draft::dropSentSecrets(TableDelta &delta)
{
    TableEdit step;
    for (const ItemPtr &sent : std::exchange(m_sentSecrets, {})) {
        if (const RowId id = m_table.rowOf(sent->key); sameItem(m_table.find(sent->key), sent))
            step.contents.push_back({id, {m_table.row(id).base, m_state.items.find(sent->key)}});
    }
    m_table.apply(step, delta);
}

void Draft::forgetSubmitted(bool wasReleased)
{
    m_attempt = {};
    m_undoStack->clear();
    // With no new release there was no rebase, which is what clears entries that are true already.
    TableDelta delta = wasReleased || !m_loaded ? TableDelta() : m_table.rebase(m_state.items);
    dropSentSecrets(delta);
    announce(delta);
}

void Draft::announce(const TableDelta &delta)
{
    m_edited.reset();
    // The same edits made again later are a new change, not a resend.
    if (counts().total() == 0)
        m_attempt = {};
    emit changed(delta);
    emit touched();
}

} // namespace leto
