#include "app/desktop/across/across_sheet.h"

#include "app/desktop/workspace/natural_order.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/change/diff.h"

#include <map>
#include <set>
#include <unordered_set>

namespace leto {
namespace {

bool hasKeysToShow(const Draft &draft)
{
    return !draft.isDocument() || draft.released().items.isEmpty() || draft.releasedDocument().hasKeys();
}

bool fitsTerm(std::string_view key, const std::string &term)
{
    return Scope::isPattern(term) ? fitsKeyPattern(key, term) : foldCase(key).find(foldCase(term)) != std::string::npos;
}

Spread spreadAmong(std::span<const DraftPtr> drafts, const std::string &key)
{
    std::vector<ItemPtr> items;
    for (const DraftPtr &draft : drafts) {
        const ItemPtr own = draft->edited().find(key);
        items.push_back(own ? own : draft->table().inherited().find(key));
    }
    return spreadOf(items);
}

} // namespace

AcrossSheet::AcrossSheet(Workspace &workspace, QObject *parent) : QObject(parent), m_workspace(workspace)
{
    m_refresh.setSingleShot(true);
    connect(&m_refresh, &QTimer::timeout, this, &AcrossSheet::refresh);
    connect(&workspace, &Workspace::catalogChanged, this, [this] { std::ignore = followCatalog(); });
}

Result<> AcrossSheet::setScopes(std::vector<Scope> scopes)
{
    m_scopes = std::move(scopes);
    const Result<> followed = followCatalog();
    refresh();
    return followed;
}

Result<> AcrossSheet::followCatalog()
{
    std::vector<Address> addresses;
    std::set<std::string> ids;
    for (const Scope &scope : m_scopes) {
        for (NamespaceInfo &info : listedWithin(m_workspace.catalog(), scope)) {
            if (ids.insert(std::move(info.id)).second)
                addresses.push_back(std::move(info.address));
        }
    }
    Result<> fits = m_scopes.empty() ? Result<>() : checkAcrossCount(addresses.size(), m_scopes.front());
    const auto isHeld = [&ids](const DraftPtr &draft) { return ids.contains(draft->released().info.id); };
    if (fits && m_drafts.size() == addresses.size() && std::ranges::all_of(m_drafts, isHeld))
        return {};
    const std::vector<DraftPtr> earlier = std::exchange(m_drafts, {});
    for (const DraftPtr &draft : earlier)
        draft->disconnect(this);
    for (const Address &address : fits ? addresses : std::vector<Address>()) {
        Draft *draft = m_drafts.emplace_back(m_workspace.draft(address)).get();
        const auto noteChange = [this] {
            m_spreads.clear();
            m_refresh.start();
        };
        connect(draft, &Draft::changed, this, noteChange);
        connect(draft, &Draft::loaded, this, noteChange);
        connect(draft, &Draft::refused, this, &AcrossSheet::refused);
    }
    m_refresh.start();
    return fits;
}

void AcrossSheet::setKeyChoice(KeyChoice choice)
{
    m_choice = std::move(choice);
    refresh();
}

void AcrossSheet::setFrozen(bool frozen)
{
    m_isFrozen = frozen;
    if (!frozen)
        m_refresh.start();
}

bool AcrossSheet::isLoading() const
{
    return std::ranges::any_of(m_drafts,
                               [](const DraftPtr &draft) { return !draft->isLoaded() && !draft->loadError(); });
}

QStringList AcrossSheet::leftOut() const
{
    QStringList sentences;
    for (const DraftPtr &draft : m_drafts) {
        if (draft->isLoaded() && !hasKeysToShow(*draft))
            sentences << fill(tr("%1 has no keys to show"), draft->address().toShortString());
        else if (const std::optional<Error> &error = draft->loadError(); error && !draft->isLoaded())
            sentences << error->message;
    }
    return sentences;
}

std::vector<std::string> AcrossSheet::chooseKeys(std::span<const DraftPtr> drafts) const
{
    std::unordered_set<std::string_view> all;
    std::unordered_set<std::string_view> edited;
    for (const DraftPtr &draft : drafts) {
        const Snapshot &released = draft->table().released();
        for (const Snapshot *items : {&draft->edited(), &released, &draft->table().inherited()}) {
            for (const Row &row : *items) {
                const std::string &key = row.item->key;
                if (draft->isDocument() && key == DocumentKey)
                    continue;
                all.insert(key);
                if (!draft->isEmpty() && !sameItem(released.find(key), draft->edited().find(key)))
                    edited.insert(key);
            }
        }
    }
    const std::set<std::string_view> exact(m_choice.terms.begin(), m_choice.terms.end());
    std::vector<std::string> keys;
    for (const std::string_view key : all) {
        const bool fits = m_choice.areExact
            ? exact.contains(key)
            : m_choice.terms.empty() || std::ranges::any_of(m_choice.terms, std::bind_front(fitsTerm, key));
        if (fits)
            keys.emplace_back(key);
    }
    if (m_choice.onlyDifferences) {
        std::erase_if(keys, [&](const std::string &key) {
            const Spread spread = spreadAmong(drafts, key);
            return !edited.contains(key) && spread.groups.size() == 1 && spread.lacking.empty();
        });
    }
    sortByKey(keys, naturalKey);
    return keys;
}

void AcrossSheet::refresh()
{
    m_refresh.stop();
    m_spreads.clear();
    if (m_isFrozen)
        return emit valuesChanged();
    std::vector<DraftPtr> shown;
    if (!isLoading())
        std::ranges::copy_if(m_drafts, std::back_inserter(shown),
                             [](const DraftPtr &draft) { return draft->isLoaded() && hasKeysToShow(*draft); });
    std::vector<std::string> keys = chooseKeys(shown);
    if (shown == m_shown && keys == m_keys)
        return emit valuesChanged();
    emit aboutToBeRebuilt();
    m_shown = std::move(shown);
    m_keys = std::move(keys);
    emit rebuilt();
}

const Spread &AcrossSheet::spreadOfKey(int key) const
{
    const auto [known, isNew] = m_spreads.try_emplace(key);
    if (isNew)
        known->second = spreadAmong(m_shown, m_keys[key]);
    return known->second;
}

ItemPtr AcrossSheet::item(Cell cell) const
{
    return m_shown[cell.space]->edited().find(m_keys[cell.key]);
}

ItemPtr AcrossSheet::released(Cell cell) const
{
    return m_shown[cell.space]->table().released().find(m_keys[cell.key]);
}

ItemPtr AcrossSheet::inherited(Cell cell) const
{
    return m_shown[cell.space]->table().inherited().find(m_keys[cell.key]);
}

bool AcrossSheet::isEditable(int space) const
{
    return !m_shown[space]->isReadOnly()
        && m_workspace.catalog().allows(Role::Modify, Scope::of(m_shown[space]->address()));
}

bool AcrossSheet::standsOut(Cell cell) const
{
    const std::vector<std::size_t> *usual = spreadOfKey(cell.key).usual();
    const ItemPtr own = item(cell);
    return own && !own->isSecret() && usual && usual->size() > 1
        && !std::ranges::binary_search(*usual, static_cast<std::size_t>(cell.space));
}

int AcrossSheet::editEach(std::span<const Cell> cells,
                          const std::function<void(Draft &, std::span<const std::size_t>)> &edit)
{
    std::map<int, std::vector<std::size_t>> bySpace;
    for (std::size_t place = 0; place < cells.size(); ++place)
        bySpace[cells[place].space].push_back(place);
    const auto skipped = std::erase_if(bySpace, [this](const auto &own) { return !isEditable(own.first); });
    std::vector<DraftPtr> drafts;
    drafts.reserve(bySpace.size());
    for (const auto &[space, places] : bySpace)
        drafts.push_back(m_shown[space]);
    m_undo.record(drafts, [&] {
        for (const auto &[space, places] : bySpace)
            edit(*m_shown[space], places);
    });
    return static_cast<int>(skipped);
}

int AcrossSheet::setValues(std::span<const std::pair<Cell, std::string>> values, const std::optional<ItemPtr> &seen)
{
    std::vector<Cell> cells;
    std::ranges::transform(values, std::back_inserter(cells), &std::pair<Cell, std::string>::first);
    return editEach(cells, [&](Draft &draft, std::span<const std::size_t> places) {
        std::vector<SourceItem> items;
        for (const std::size_t place : places)
            items.push_back({m_keys[cells[place].key], values[place].second});
        if (seen && *seen && places.size() == 1 && places.front() == 0 && !sameItem(*seen, item(cells.front())))
            draft.take(tr("Edit"), std::vector<Entry>{{*seen, overlay(*seen, items.front())}});
        else
            draft.take(tr("Edit"), std::move(items));
    });
}

int AcrossSheet::setEverywhere(const std::string &key, const std::string &value)
{
    std::vector<Cell> cells;
    int documents = 0;
    for (int space = 0; space < std::ssize(m_shown); ++space) {
        // There it would be the whole text.
        if (m_shown[space]->isDocument() && key == DocumentKey)
            ++documents;
        else
            cells.push_back({space, 0});
    }
    const int skipped = editEach(cells, [&](Draft &draft, std::span<const std::size_t>) {
        draft.take(fill(tr("Set %1"), key), std::vector<SourceItem>{{key, value}});
    });
    refresh();
    return skipped + documents;
}

int AcrossSheet::remove(std::span<const Cell> cells)
{
    return editEach(cells, [&](Draft &draft, std::span<const std::size_t> places) {
        std::vector<Entry> entries;
        for (const std::size_t place : places) {
            if (ItemPtr own = item(cells[place]))
                entries.push_back({std::move(own), nullptr});
        }
        draft.take(tr("Delete"), std::move(entries));
    });
}

int AcrossSheet::revert(std::span<const Cell> cells)
{
    return editEach(cells, [&](Draft &draft, std::span<const std::size_t> places) {
        std::vector<std::string> keys;
        for (const std::size_t place : places)
            keys.push_back(m_keys[cells[place].key]);
        draft.revert(std::move(keys));
    });
}

void AcrossSheet::discard()
{
    m_undo.record(m_shown, [this] {
        for (const DraftPtr &draft : m_shown)
            draft->discard();
    });
}

} // namespace leto
