#include "app/desktop/workspace/draft.h"

#include "app/desktop/workspace/document_layout.h"
#include "app/desktop/workspace/document_secrets.h"
#include "app/desktop/workspace/draft_changes.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/compare/document_edits.h"
#include "core/document/key_names.h"
#include "core/formats/report/document_entries.h"
#include "core/model/change/compose.h"
#include "core/model/items/secret_text.h"

#include <QUndoStack>

namespace leto {

/// Holds the edit that takes the table to the other side of the step.
class Draft::Step : public QUndoCommand {
public:
    Step(const QString &label, Draft &draft, TableEdit edit, std::optional<TypedText> text, bool continues)
        : QUndoCommand(label), m_draft(draft), m_edit(std::move(edit)), m_text(std::move(text)), m_continues(continues)
    {
    }

    int id() const override { return m_text ? 1 : -1; }
    bool mergeWith(const QUndoCommand *other) override
    {
        const auto &later = *static_cast<const Step *>(other);
        if (later.m_continues)
            m_edit.contents.insert(m_edit.contents.begin(), later.m_edit.contents.begin(), later.m_edit.contents.end());
        return later.m_continues;
    }

    void undo() override { redo(); }
    void redo() override
    {
        TableDelta delta;
        m_edit = m_draft.m_table.apply(m_edit, delta);
        if (m_text)
            std::swap(*m_text, m_draft.m_typedText);
        m_draft.m_secrets.sealExposed(m_draft.m_table, delta.rows);
        if (m_draft.m_inherited && m_draft.isDocument()) {
            std::ranges::copy(m_draft.showInherited().rows, std::back_inserter(delta.rows));
            delta.reshaped = true;
        }
        m_draft.announce(delta);
    }

private:
    Draft &m_draft;
    TableEdit m_edit;
    /// For typing in a document, the text that cannot be read.
    std::optional<TypedText> m_text;
    bool m_continues;
};

Draft::Draft(const Address &address) : m_table(address), m_undoStack(std::make_unique<QUndoStack>())
{
    m_state.info.address = address;
    connect(&m_document, &DraftDocument::refusalsChanged, this, [this] { emit changed({}); });
}

Draft::~Draft() = default;

void Draft::whenLoaded(QObject *context, std::function<void()> then)
{
    if (m_loaded || m_loadError)
        then();
    else
        connect(this, &Draft::loaded, context, std::move(then), Qt::SingleShotConnection);
}

EntryCounts Draft::counts() const
{
    if (!isFirstTextWithLayout())
        return m_table.counts();
    const auto keys = std::ranges::count_if(changedRows(m_table), [this](RowId id) { return !m_table.row(id).isText; });
    return {.creates = std::max<std::size_t>(keys, 1)};
}

/// Its hunks are against lines that nobody has seen, so they are neither counted nor sent.
bool Draft::isFirstTextWithLayout() const
{
    return m_loaded && isDocument() && m_state.items.isEmpty() && m_document.hasKeyRows()
        && std::ranges::any_of(changedRows(m_table), [this](RowId id) { return m_table.row(id).isText; });
}

bool Draft::isEmpty() const
{
    return counts().total() == 0 && !m_typedRow && m_typedText.isEmpty() && m_waitingEdits.empty();
}

const Snapshot &Draft::edited() const
{
    if (m_edited)
        return *m_edited;
    if (isDocument() && !m_document.hasKeyRows())
        return m_edited.emplace(m_document.edited().document.keys());
    std::vector<Entry> entries = entriesOf(m_table);
    if (isDocument()) {
        // The rows' names are all those of one text, so here they apply as a table's do.
        std::erase_if(entries, [](const Entry &entry) { return isTextKey(entry.key()); });
    }
    m_edited = m_loaded ? m_table.released() : Snapshot();
    m_edited->apply(entries);
    return *m_edited;
}

Result<Document> Draft::document() const
{
    const EditedDocument &edited = m_document.edited();
    if (edited.refusals.empty())
        return edited.document;
    const auto &[key, reason] = *edited.refusals.begin();
    return fail(ErrorKind::Invalid, tr("%1, key %2: %3"), address().toShortString(), inQuotes(key), reason);
}

bool Draft::replacesPublicText() const
{
    return isDocument() && m_inherited && !isNew() && !m_state.info.form.layersByKey;
}

bool Draft::keepsTextOffDisk() const
{
    return !m_typedText.isEmpty() && m_table.mayHaveSecrets() && (!isDocument() || mayHoldSecret(m_table, m_typedText));
}

ItemChangeSet Draft::changeSet() const
{
    std::vector<Entry> entries = m_secrets.entries(m_table);
    if (isDocument())
        addPaths(releasedDocument(), entries);
    if (isFirstTextWithLayout())
        entries = wholeTextEntries(releasedDocument(), m_document.edited().document);
    if (isNew())
        return creationOf(address(), std::move(entries), isDocument());
    ItemChangeSet set = editOf(m_state.info, std::move(entries));
    if (m_state.info.deleted)
        set.kind = kind::Restore{};
    return set;
}

Result<> Draft::check() const
{
    const std::string place = address().toShortString();
    if (!m_waitingEdits.empty())
        return fail(ErrorKind::Unavailable, tr("%1 has not been loaded yet"), place);
    if (!m_typedText.isEmpty() && isDocument()) {
        const TextReading reading = readText(m_document.state(), toUtf8(m_typedText.before), toUtf8(m_typedText.after));
        return fail(ErrorKind::Invalid, tr("%1: %2"), place,
                    reading ? tr("The text is not in the draft yet") : describeFault(reading.error()));
    }
    if (!m_typedText.isEmpty()) {
        const auto entries = entriesOf(m_table, m_typedText);
        return fail(ErrorKind::Invalid, tr("%1, text view: %2"), place,
                    entries ? tr("The text is not in the draft yet") : entries.error().message);
    }
    // The refusals at the rows may be those of an earlier state.
    if (const auto fault = m_table.firstFault(); fault && !m_table.isRefused(fault->first)) {
        return fail(ErrorKind::Invalid, tr("%1, key %2: %3"), place, inQuotes(m_table.row(fault->first).item->key),
                    m_table.faultOf(fault->first, fault->second));
    }
    if (!isDocument() || !m_loaded || counts().total() == 0)
        return {};
    LETO_TRY(edited, document());
    if (edited.fault() && m_table.conflictCount() == 0)
        return fail(ErrorKind::Invalid, tr("%1: %2"), place, describeFault(*edited.fault()));
    return {};
}

void Draft::set(const QString &label, std::string key, ItemPtr item)
{
    if (isDocument() && key == DocumentKey)
        return take(label, std::vector<Entry>{{nullptr, item ? item : makeItem({key, {}})}});
    edit(label, [key = std::move(key), item = std::move(item)](DraftTable &table) {
        const Entry entry{table.find(key), item};
        return entry.base || entry.wanted ? taking(table, {&entry, 1}) : TableEdit{};
    });
}

void Draft::take(const QString &label, std::vector<SourceItem> items, Prune prune, Origin origin)
{
    const bool isText = items.size() == 1 && items.front().key == DocumentKey;
    if (isText && isNew() && isEmpty() && !isDocument() && !m_mustBeTable)
        setForm({.isChosen = true});
    whenEditable([=, this, items = std::make_shared<std::vector<SourceItem>>(std::move(items))] {
        if (isText && isDocument()) {
            SourceItem &text = items->front();
            if (!standsForSecret(text.value) || text.sealed)
                takeIntoDocument(label, {{nullptr, makeItem({text.key, text.sealed ? *text.sealed : text.value})}},
                                 origin);
            return;
        }
        if (isDocument() && !m_document.hasKeyRows())
            return emit refused(tr("Nothing was changed. This document has no keys, so edit its text."));
        if (isDocument())
            addTypes(m_table, releasedDocument(), *items);
        std::vector<Entry> entries = entriesOf(m_table, std::move(*items), prune, origin);
        if (isDocument())
            dropMoves(entries);
        apply(label, taking(m_table, entries), origin);
    });
}

void Draft::take(const QString &label, std::vector<Entry> entries, Origin origin)
{
    whenEditable([=, this, entries = std::move(entries)] {
        if (isDocument())
            takeIntoDocument(label, entries, origin);
        else
            apply(label, taking(m_table, entries), origin);
    });
}

void Draft::takeIntoDocument(const QString &label, std::vector<Entry> entries, Origin origin)
{
    if (const auto whole = std::ranges::find(entries, DocumentKey, &Entry::key); whole != entries.end())
        return takeWholeText(label, *whole, entries, origin);
    if (!m_document.hasKeyRows() || !std::ranges::all_of(entries, [&](const Entry &e) { return fitsRows(m_table, e); }))
        return takeReading(label, readEntries(m_document.state(), std::move(entries)), origin);
    dropMoves(entries);
    TableEdit step = taking(m_table, entries);
    for (auto &[id, content] : step.contents)
        content = origin == Origin::Edit ? typed(id, content) : content;
    apply(label, std::move(step), origin);
}

void Draft::takeWholeText(const QString &label, const Entry &whole, std::span<const Entry> entries, Origin origin)
{
    const ItemPtr text = whole.wanted ? whole.wanted : makeItem({whole.key(), {}});
    if (text->isSecret() || m_document.isSecret()) {
        const ItemPtr released = m_state.items.find(DocumentKey);
        const bool isOwn = !whole.base || sameItem(whole.base, m_table.find(DocumentKey));
        return apply(label, m_document.replacingText(isOwn ? released : whole.base, text), origin);
    }
    std::vector<ItemPtr> sealed;
    for (const Entry &entry : entries) {
        if (&entry != &whole && entry.wanted && entry.wanted->isSecret())
            sealed.push_back(entry.wanted);
    }
    const std::string seen = whole.base ? whole.base->value.plainOrEmpty() : m_document.edited().document.text();
    const TextReading reading = readText(m_document.state(), seen, *text->value.plain(), sealed);
    if (reading || reading.error().line == 0)
        return takeReading(label, reading, origin);
    push(label, {}, origin, TypedText{toQString(seen), toQString(*text->value.plain())});
}

void Draft::takeReading(const QString &label, const TextReading &reading, Origin origin)
{
    if (reading)
        push(label, m_document.taking(*reading), origin, TypedText());
    else
        emit refused(fill(tr("Nothing was changed. %1"), describeFault(reading.error())));
}

void Draft::takeText(const TextReading &reading, TypedText typed, bool continues)
{
    const bool isKept = !reading && !typed.isEmpty();
    push(tr("Edit text"), reading ? m_document.taking(*reading) : TableEdit(), Origin::Edit,
         isKept ? std::move(typed) : TypedText(), continues);
}

void Draft::setSecretText(std::string text)
{
    const DraftRow &row = m_table.row(m_table.rowOf(DocumentKey));
    const ItemPtr base = row.item ? row.base : m_state.items.find(DocumentKey);
    apply(tr("Edit text"), m_document.replacingText(base, makeItem({std::string(DocumentKey), std::move(text)})),
          Origin::Edit);
}

Result<> Draft::setDocumentSecret(bool secret)
{
    LETO_CHECK(check());
    if (m_document.isSecret() && m_table.find(DocumentKey) && m_table.find(DocumentKey)->isSecret()) {
        m_undoStack->beginMacro(secret ? tr("Mark as secret") : tr("Unmark the secret"));
        Result<> marked = setSecret(std::array{m_table.rowOf(DocumentKey)}, secret);
        // A mark that was never released leaves the text, which is keys and hunks again.
        if (const ItemPtr whole = m_table.find(DocumentKey); whole && !whole->isSecret())
            takeIntoDocument({}, {{nullptr, whole}}, Origin::Edit);
        m_undoStack->endMacro();
        return marked;
    }
    LETO_TRY(edited, document());
    if (!secret)
        return {};
    if (edited.stored().size() > 1)
        return fail(ErrorKind::Invalid, tr("A document that has secret keys cannot be secret as a whole"));
    const Item clear{std::string(DocumentKey), edited.text()};
    LETO_TRY(sealed, m_secrets.mark(m_table, clear));
    push(tr("Mark as secret"), m_document.replacingText(m_state.items.find(DocumentKey), sealed), Origin::Edit);
    return {};
}

RowContent Draft::typed(RowId id, RowContent content) const
{
    if (isDocument())
        typeAsWritten(m_table, releasedDocument(), id, content);
    return content;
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
    if (set.documentKind() && isNew() && !isDocument())
        setForm({.isChosen = true});
    whenEditable([=, this, entries = selectEntries(set.entries, taken), seenIn = set.baseRelease]() mutable {
        for (Entry &entry : entries) {
            const Snapshot &released = entry.key() == DocumentKey ? m_state.items : m_table.released();
            entry.base = reopenedBase(entry.base, seenIn, {released.find(entry.key()), released.stampOf(entry.key())});
        }
        const QString label = tr("Copy a proposal");
        if (!isDocument())
            apply(label, taking(m_table, entries), origin);
        else if (std::ranges::count(entries, DocumentKey, &Entry::key) > 0)
            takeIntoDocument(label, entries, origin);
        else
            apply(label,
                  placing(m_table, releasedDocument(), mergeOntoRelease(address(), releasedDocument(), entries), {}),
                  origin);
    });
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
    m_waitingEdits.clear();
    if (m_loaded && isDocument())
        return push(tr("Discard"), reverting(m_table, m_table.order()), Origin::Edit, TypedText());
    m_typedText = m_readableText = {};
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
    whenEditable([=, this, compose = std::move(compose)] {
        TableEdit step = compose(m_table);
        if (!isDocument())
            return apply(label, std::move(step), origin);
        for (auto &[id, content] : step.contents) {
            const bool isNewText =
                content.isLive() && content.item->key == DocumentKey && !sameItem(content.base, content.item);
            if (isNewText && !releasedDocument().hasKeys() && !content.item->isSecret() && !m_document.isSecret())
                return takeIntoDocument(label, {{nullptr, content.item}}, origin);
            content = typed(id, content);
        }
        apply(label, std::move(step), origin);
    });
}

void Draft::whenEditable(std::function<void()> action)
{
    if (m_loaded)
        return action();
    m_waitingEdits.push_back(std::move(action));
    emit touched();
}

void Draft::apply(const QString &label, TableEdit step, Origin origin)
{
    if (isReadOnly() && isEmpty())
        return emit refused(fill(QStringLiteral("%1: %2."), address().toShortString(), m_state.whyReadOnly));
    if (isDocument() && m_inherited)
        overrideWholeLists(m_table, step);
    if (const Result<> sealed = sealEdit(m_table, step); !sealed)
        return emit refused(
            fill(tr("Nothing was changed, because a secret could not be sealed. %1"), sealed.error().message));
    const std::optional<Document> reshaped =
        isDocument() ? textAfterReshaping(m_table, m_document, step) : std::nullopt;
    if (!reshaped)
        return push(label, std::move(step), origin);
    m_undoStack->beginMacro(label);
    push(label, std::move(step), origin);
    push(label, replacingHunks(m_table, releasedDocument(), *reshaped), origin);
    m_undoStack->endMacro();
}

void Draft::edit(const QString &label, TableEdit step)
{
    edit(label, [step = std::move(step)](DraftTable &) mutable { return std::move(step); });
}

Result<> Draft::setSecret(std::span<const RowId> rows, bool secret)
{
    if (secret && isDocument() && !m_document.isSecret() && std::ranges::count(rows, m_table.rowOf(DocumentKey)) > 0
        && !m_document.hasKeyRows())
        return setDocumentSecret(true);
    LETO_TRY(step, m_secrets.marking(m_table, rows, secret));
    if (isDocument() && m_inherited)
        overrideWholeLists(m_table, step);
    const QString label = secret ? tr("Mark as secret") : tr("Unmark the secret");
    const bool hasHunks = secret && isDocument() && m_document.hasKeyRows() && !step.isEmpty()
        && std::ranges::any_of(changedRows(m_table), [this](RowId id) { return m_table.row(id).isText; });
    if (!hasHunks) {
        push(label, std::move(step), Origin::Edit);
        return {};
    }
    // A hunk holds whole lines, so those that have the value are made anew from the text that lacks it.
    m_undoStack->beginMacro(label);
    push(label, std::move(step), Origin::Edit);
    takeReading(label, readEntries(m_document.state(), {}), Origin::Edit);
    m_undoStack->endMacro();
    return {};
}

void Draft::push(const QString &label, TableEdit step, Origin origin, std::optional<TypedText> text, bool continues)
{
    std::erase_if(step.contents, [this](const auto &change) { return change.content == m_table.row(change.row); });
    if (step.isEmpty() && (!text || *text == m_typedText))
        return;
    m_origin = counts().total() == 0 || m_origin == origin ? origin : Origin::Edit;
    m_undoStack->push(new Step(label, *this, std::move(step), std::move(text), continues));
}

void Draft::setTypedRow(std::optional<TableEdit::Content> typed)
{
    if (!typed && !m_typedRow)
        return;
    TableEdit step;
    if (typed)
        step.contents.push_back({typed->row, this->typed(typed->row, std::move(typed->content))});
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
    if (isDocument()) {
        if (const TextReading reading =
                readText(m_document.state(), toUtf8(m_typedText.before), toUtf8(m_typedText.after)))
            takeText(reading, {});
    } else if (auto entries = entriesOf(m_table, m_typedText)) {
        m_typedText = m_readableText = {};
        take(tr("Edit text"), std::move(*entries));
        announce({});
    }
}

void Draft::rebase(NamespaceState state)
{
    // A row that someone else deleted would vanish with its editor. As an edit, it stays and is marked as a conflict.
    if (m_typedRow && m_typedRow->content.base && !keysOf(state).find(m_typedRow->content.base->key))
        edit(tr("Edit"), TableEdit{{*m_typedRow}});
    // In a document, the name of the row that is being edited may pass to another element of its list.
    if (m_typedRow && isDocument() && isPositional(m_typedRow->content.item->key) && state.items != m_state.items)
        emit finishRequested();
    if (const ItemPtr whole = state.items.find(DocumentKey);
        whole && whole->isSecret() && state.release.changeId != m_attempt.changeId)
        foldIntoSecretText();
    m_state = std::move(state);
    m_table.setForm(m_state.info.form);
    m_loadError.reset();
    const bool isFirst = !std::exchange(m_loaded, true);
    TableDelta sent;
    if (m_state.release.changeId == m_attempt.changeId)
        dropSent(sent);
    TableDelta delta = rebaseTable();
    std::ranges::copy(sent.rows, std::back_inserter(delta.rows));
    if (m_inherited && (isFirst || isDocument()))
        std::ranges::copy(showInherited().rows, std::back_inserter(delta.rows));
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

TableDelta Draft::rebaseTable()
{
    if (!isDocument())
        return m_table.rebase(m_state.items);
    TableDelta delta;
    // The steps of the history name rows, and would now reach other elements and lines.
    if (m_document.rebase(*documentKind(), m_state, delta))
        m_undoStack->clear();
    // An older Leto kept a text that cannot be read as a row.
    const DraftRow whole = m_table.row(m_table.rowOf(DocumentKey));
    if (syntaxHasKeys(*documentKind()) && whole.isText && whole.isLive() && !whole.item->isSecret()
        && m_typedText.isEmpty() && Document::ofText(*documentKind(), *whole.item->value.plain()).fault()) {
        m_typedText = {whole.base ? toQString(whole.base->value.plainOrEmpty()) : QString(),
                       toQString(*whole.item->value.plain())};
        m_table.apply({{{m_table.rowOf(DocumentKey), {}}}}, delta);
    }
    return delta;
}

TableDelta Draft::showInherited()
{
    if (!isDocument())
        return m_table.setInherited(m_inherited ? m_inherited->items : Snapshot());
    const bool isByKey = m_inherited && !replacesPublicText() && m_document.hasKeyRows()
        && Document(*documentKind(), m_inherited->items).hasKeys();
    return m_table.setInherited(isByKey ? withoutReplacedLists(keysOf(*m_inherited), m_table) : Snapshot());
}

/// Keys and hunks cannot be written into a text that is secret, so they become one sealed text while that is known.
void Draft::foldIntoSecretText()
{
    if (!m_loaded || !isDocument() || counts().total() == 0 || releasedDocument().isSecret()
        || m_table.row(m_table.rowOf(DocumentKey)).state != RowState::Unchanged)
        return;
    const Result<Document> edited = document();
    const Result<ItemPtr> sealed =
        edited && edited->stored().size() <= 1 ? seal({std::string(DocumentKey), edited->text()}) : Failure(Error());
    if (!sealed)
        return;
    m_undoStack->clear();
    TableDelta delta;
    m_table.apply(m_document.replacingText(m_state.items.find(DocumentKey), *sealed), delta);
    announce(delta);
}

void Draft::setForm(DocumentForm form)
{
    const bool wasDocument = isDocument();
    m_state.info.form = form;
    m_table.setForm(form);
    if (m_loaded && isDocument() != wasDocument)
        announce(rebaseTable());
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
            const TableDelta delta = showInherited();
            sealExposed(m_table.order());
            announce(delta);
        }
    }
    emit statusChanged();
}

void Draft::setPolicy(DraftPolicy policy)
{
    const bool hasOtherSecrets = policy.secretKeys != m_table.policy().secretKeys;
    if (policy.listsSecret(DocumentKey))
        foldIntoSecretText();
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
    m_table.setForm(info.form);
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
    DraftFile file{.namespaceId = m_state.info.id,
                   .address = address(),
                   .form = {.isChosen = m_table.form().isChosen},
                   .saved = currentTime(),
                   .origin = m_origin,
                   .attempt = m_attempt,
                   .text = asRows ? TypedText() : m_typedText,
                   .rows = asRows && !isDocument() ? rowsWithTypedText() : m_secrets.savedRows(m_table, m_typedRow)};
    if (isDocument()) {
        addPaths(releasedDocument(), file.rows);
        concealInTextRows(m_table, file.rows);
    }
    return file;
}

void Draft::restore(const DraftFile &file)
{
    emit aboutToBeReplaced();
    m_undoStack->clear();
    if (isNew() && file.form.isChosen)
        m_state.info.form = file.form;
    DraftPolicy policy = m_table.policy();
    m_table = DraftTable(address(), file.rows, m_state.info.form);
    m_table.setPolicy(std::move(policy));
    m_secrets = DraftSecrets(file.rows);
    m_secrets.sealExposed(m_table, m_table.order());
    m_typedRow.reset();
    m_typedText = file.text;
    m_attempt = file.attempt;
    m_origin = file.origin;
    const TableDelta delta = m_loaded ? rebaseTable() : TableDelta{.reshaped = true, .rebased = true};
    if (m_loaded && m_inherited)
        showInherited();
    sealExposed(delta.rows);
    announce(delta);
    applyTypedText();
}

void Draft::noteAttempt(const Attempt &attempt, std::span<const Entry> sent)
{
    m_attempt = attempt;
    m_sent.clear();
    std::ranges::copy_if(sent, std::back_inserter(m_sent), [this](const Entry &entry) {
        return isDocument() || (entry.wanted && entry.wanted->isSecret());
    });
    emit touched();
}

/// The store seals a secret anew, so the rows that were sent take the released items, for a rebase to drop. Those of a
/// document are reverted, since an insertion or a hunk could be made a second time.
void Draft::dropSent(TableDelta &delta)
{
    const bool wasSentWhole = isDocument() && !m_sent.empty() && releasedDocument().stored().isEmpty()
        && sameItem(m_sent.front().wanted, m_document.edited().document.stored().find(DocumentKey));
    TableEdit step = wasSentWhole ? reverting(m_table, changedRows(m_table)) : TableEdit();
    for (const Entry &sent : std::exchange(m_sent, {})) {
        const RowId id = m_table.rowOf(sent.key());
        const DraftRow &row = m_table.row(id);
        if (id == NoRow || !sameItem(m_table.find(sent.key()), sent.wanted))
            continue;
        step.contents.push_back(
            {id, isDocument() ? RowContent() : RowContent{row.base, m_state.items.find(sent.key())}});
    }
    m_table.apply(step, delta);
}

void Draft::forgetSubmitted(bool wasReleased)
{
    m_attempt = {};
    m_undoStack->clear();
    // With no new release there was no rebase, which is what clears entries that are true already.
    TableDelta delta = wasReleased || !m_loaded ? TableDelta() : rebaseTable();
    dropSent(delta);
    announce(delta);
}

void Draft::announce(const TableDelta &delta)
{
    m_edited.reset();
    if (m_loaded && isDocument())
        m_document.invalidate();
    // The same edits made again later are a new change, not a resend.
    if (counts().total() == 0)
        m_attempt = {};
    emit changed(delta);
    emit touched();
}

} // namespace leto
