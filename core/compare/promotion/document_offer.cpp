#include "core/compare/promotion/offer.h"

#include "core/compare/document_columns.h"
#include "core/compare/document_edits.h"
#include "core/document/edit.h"
#include "core/document/key_names.h"

namespace leto {
namespace {

/// "a[1].b[2].c" gives "a[1]". Empty for a key that is in no list.
std::string_view outerElementOf(std::string_view key)
{
    const std::string_view list = outerListOf(key);
    return list.empty() ? list : key.substr(0, key.find(']', list.size()) + 1);
}

bool isEmptyValue(const ItemPtr &item)
{
    return item && item->type == ValueType::Json;
}

/// Works out what one route carries of a document.
class DocumentCarrier {
public:
    DocumentCarrier(const PromotionRoute &route, RouteRules &rules)
        : m_route(route), m_rules(rules), m_source(*route.source.info.documentKind(), route.source.items),
          m_target(m_source.kind(), route.target ? route.target->items : Snapshot())
    {
    }

    Result<Offer> offer()
    {
        if (m_source.isSecret() || m_target.isSecret() || m_rules.isSecret(DocumentKey))
            return offerTable(m_route, m_rules);
        if (m_route.onlyChanges)
            return offerRelease();
        if (m_source.stored().isEmpty() && !m_target.hasKeys())
            return offerTable(m_route, m_rules);
        if (!m_source.hasKeys())
            return offerHunks();
        if (m_rules.admitsAll() && (m_target.text().empty() || !m_target.hasKeys()))
            return offerText();
        if (!m_target.hasKeys())
            return fail(ErrorKind::Invalid, QObject::tr("%1 has no keys, so only a whole text can be promoted to it"),
                        m_route.to.toShortString());
        return offerState();
    }

private:
    Offer offerState()
    {
        for (const Row &row : m_source.keys())
            m_rules.admits(row.item->key);
        for (const Row &row : m_target.keys())
            m_rules.admits(row.item->key);
        m_sourceKeys = ownKeysOf(m_source.keys(), alignedKeys(m_target, m_source));
        // Hunks are written for the text that all the keys give, and may repeat the value of one that is left out.
        Offer byKey = offerEntries(diffKeys(m_target, m_source));
        if (!m_rules.namesWholeText() || !byKey.skipped.empty())
            return byKey;
        Result<DocumentDiff> exact = diffDocuments(m_target, m_source);
        const auto isWhole = [](const Entry &entry) { return entry.key() == DocumentKey; };
        return exact && std::ranges::none_of(exact->entries, isWhole) ? offerEntries(std::move(exact->entries)) : byKey;
    }

    Result<Offer> offerHunks()
    {
        m_rules.admits(DocumentKey);
        if (m_target.stored().isEmpty())
            return offerTable(m_route, m_rules);
        Result<DocumentDiff> hunks = diffDocuments(m_target, m_source);
        if (!hunks)
            return failAt(printable(m_route.source.info.address.toShortString()), hunks.error());
        return offerEntries(std::move(hunks->entries));
    }

    /// The source's text, from which the keys that must not travel are deleted.
    Result<Offer> offerText()
    {
        Offer offer;
        if (m_rules.admits(DocumentKey) && m_rules.skips(DocumentKey)) {
            offer.skipped.emplace_back(DocumentKey);
            return offer;
        }
        std::vector<Entry> leftOut;
        for (const Row &row : m_source.keys()) {
            const std::string &key = row.item->key;
            m_rules.admits(key);
            const bool isSkipped = m_rules.skips(key);
            if (!isSkipped && m_rules.judge({nullptr, row.item}, key) == Carriage::Ticked)
                continue;
            (isSkipped ? offer.skipped : offer.secrets).push_back(key);
            leftOut.push_back({row.item, nullptr});
        }
        const Result<Document> text = leftOut.empty() ? Result<Document>(m_source) : edit(m_source, leftOut);
        // A key that comes through "<<" cannot be deleted, but the others can be written anew.
        if (!text && m_target.hasKeys())
            return offerState();
        if (!text)
            return failAt(printable(m_route.to.toShortString()), text.error());
        for (Entry &entry : wholeTextEntries(m_target, *text)) {
            if (!sameItem(entry.base, entry.wanted))
                offer.add(std::move(entry), Carriage::Ticked);
        }
        return offer;
    }

    Result<Offer> offerRelease()
    {
        LETO_TRY(changes, releaseChanges());
        Offer leftOut;
        std::erase_if(changes, [&](const Entry &change) {
            const bool isAsked = m_rules.admits(change.key());
            const bool isSkipped = isAsked && m_rules.skips(change.key());
            if (isSkipped)
                leftOut.skipped.push_back(change.key());
            return !isAsked || isSkipped;
        });
        // Taking the whole text would carry more than the release changed.
        Result<std::vector<Entry>> entries = overruleConflicts(m_route.to, m_target, changes);
        if (!entries && entries.error().kind == ErrorKind::Conflict)
            return fail(ErrorKind::Conflict,
                        QObject::tr("%1 differs in the very lines that release %2 changed. Promote the whole document, "
                                    "or edit it there."),
                        m_route.to.toShortString(), m_route.source.release.number);
        if (!entries)
            return Failure(entries.error());
        Offer offer = offerEntries(std::move(*entries), true);
        offer.skipped.insert(offer.skipped.begin(), leftOut.skipped.begin(), leftOut.skipped.end());
        return offer;
    }

    /// The keys that the release changed or, if the text has none, its hunks.
    Result<std::vector<Entry>> releaseChanges() const
    {
        std::vector<Entry> changes = *m_route.onlyChanges;
        if (std::ranges::count(changes, DocumentKey, &Entry::key) > 0) {
            const Document before = beforeWholeText(m_source, changes);
            if (before.hasKeys() && m_source.hasKeys())
                return diffKeys(before, m_source);
            return changes;
        }
        std::erase_if(changes, [&](const Entry &change) {
            return hunkLineOf(change.key()) ? m_source.hasKeys() : sameItem(change.base, change.wanted);
        });
        return changes;
    }

    const std::string &nameOf(const Entry &entry) const
    {
        const auto found = entry.wanted ? m_sourceKeys.find(entry.key()) : m_sourceKeys.end();
        return found == m_sourceKeys.end() ? entry.key() : found->second;
    }

    /// Whether carrying the source's keys takes this deletion with it.
    bool isImplied(const Entry &deletion) const
    {
        if (m_rules.namesWholeText() || hunkLineOf(deletion.key()))
            return true;
        const std::string_view list = outerListOf(deletion.key());
        if (!list.empty())
            return m_sourceParents.contains(list) || m_source.keys().find(list);
        return isEmptyValue(deletion.base) && m_sourceParents.contains(deletion.key());
    }

    Offer offerEntries(std::vector<Entry> entries, bool areAdmitted = false)
    {
        if (countEntries(entries).deletes > 0)
            findSourceParents();
        std::vector<Carriage> carriages;
        carriages.reserve(entries.size());
        for (Entry &entry : entries) {
            const std::string name = nameOf(entry);
            entry.wanted = m_rules.keepingEqualSecret(entry.base, entry.wanted);
            const bool isIdle = sameItem(entry.base, entry.wanted) && !(entry.after && m_rules.namesWholeText());
            if (isIdle || !(areAdmitted || m_rules.admits(name)))
                carriages.push_back(Carriage::Unasked);
            else if (m_rules.skips(name) || (!m_rules.isNamed(name) && m_rules.skips(entry.key())))
                carriages.push_back(Carriage::Skipped);
            else
                carriages.push_back(m_rules.judge(entry, name, !entry.wanted && isImplied(entry)));
        }
        holdBackDependants(entries, carriages);

        Offer offer;
        std::vector<bool> isOffered;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            isOffered.push_back(carriages[i] != Carriage::Skipped && carriages[i] != Carriage::Unasked);
            if (carriages[i] == Carriage::Skipped)
                offer.skipped.push_back(nameOf(entries[i]));
        }
        std::vector<Entry> offered = selectEntries(entries, isOffered);
        for (std::size_t i = 0, next = 0; i < entries.size(); ++i) {
            if (isOffered[i])
                offer.add(std::move(offered[next++]), carriages[i], nameOf(entries[i]));
        }
        return offer;
    }

    void findSourceParents()
    {
        for (const Row &row : m_source.keys()) {
            std::string_view parent = parentKeyOf(row.item->key);
            while (!parent.empty() && m_sourceParents.emplace(parent).second)
                parent = parentKeyOf(parent);
        }
    }

    /// A key that stays keeps its whole list element, and cannot have null or {} in place of its parent.
    static void holdBackDependants(std::span<const Entry> entries, std::vector<Carriage> &carriages)
    {
        KeySet elements;
        KeySet parents;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (entries[i].wanted || carriages[i] == Carriage::Ticked)
                continue;
            if (carriages[i] != Carriage::Unasked && !outerElementOf(entries[i].key()).empty())
                elements.emplace(outerElementOf(entries[i].key()));
            for (std::string_view parent = parentKeyOf(entries[i].key()); !parent.empty(); parent = parentKeyOf(parent))
                parents.emplace(parent);
        }
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const Entry &entry = entries[i];
            const bool depends = entry.wanted
                ? !entry.base && isEmptyValue(entry.wanted) && parents.contains(entry.key())
                : elements.contains(outerElementOf(entry.key()));
            if (depends && carriages[i] == Carriage::Ticked)
                carriages[i] = Carriage::Kept;
        }
    }

    const PromotionRoute &m_route;
    RouteRules &m_rules;
    Document m_source;
    Document m_target;
    /// The source's name for each entry's key that has another.
    OwnKeys m_sourceKeys;
    /// The source's lists and maps.
    KeySet m_sourceParents;
};

} // namespace

Result<Offer> offerDocument(const PromotionRoute &route, RouteRules &rules)
{
    return DocumentCarrier(route, rules).offer();
}

} // namespace leto
