#include "core/checks/entry_findings.h"

#include "core/checks/shown_entries.h"
#include "core/document/key_names.h"
#include "core/model/items/secret_text.h"
#include "core/model/limits.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace leto {
namespace {

bool isPlainAscii(std::string_view text)
{
    // Eight bytes at a time: every value of every submit comes here.
    constexpr std::uint64_t Each = 0x0101010101010101;
    for (std::uint64_t word = 0; text.size() >= sizeof(word); text.remove_prefix(sizeof(word))) {
        std::memcpy(&word, text.data(), sizeof(word));
        if (((word | (word + Each) | (word - Each * ' ')) & Each << 7U) != 0)
            return false;
    }
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

/// Text of several lines is expected to be indented and to end with a line break.
bool hasStraySpace(std::string_view text)
{
    const auto isVisible = [](char c) { return c > ' ' && c <= '~'; };
    if (text.empty() || (isVisible(text.front()) && isVisible(text.back()))
        || text.substr(0, text.size() - 1).find('\n') != std::string_view::npos)
        return false;
    const QString characters = toQString(text);
    return characters.front().isSpace() || characters.back().isSpace();
}

std::optional<char32_t> findInvisibleCharacter(std::string_view text, bool allowsLayout)
{
    if (isPlainAscii(text))
        return std::nullopt;
    char32_t previous = 0;
    for (const char32_t c : toQString(text).toUcs4()) {
        // Emoji and several scripts are written with joiners, and Chinese and Japanese with the wide space.
        const bool belongs = (allowsLayout && (c == '\t' || c == '\n' || c == '\r')) || c == ' '
            || (previous > 0x7F && (c == 0x200C || c == 0x200D || c == 0x3000));
        const QChar::Category category = QChar::category(c);
        if (!belongs && (QChar::isSpace(c) || category == QChar::Other_Control || category == QChar::Other_Format))
            return c;
        previous = c;
    }
    return std::nullopt;
}

QString codePointName(char32_t c)
{
    return QStringLiteral("U+") + QString::number(static_cast<uint>(c), 16).toUpper().rightJustified(4, u'0');
}

bool suggestsSecret(const Item &item)
{
    const std::string &value = item.value.plainOrEmpty();
    return !value.empty() && !value.starts_with("${") && looksLikeSecret(item.key);
}

/// Gathers the keys of each kind of finding.
class FindingCollector {
public:
    FindingCollector(const Address &address, bool isDocument) : m_address(address), m_isDocument(isDocument) {}

    void checkEntry(const Entry &entry)
    {
        if (m_isDocument && hunkLineOf(entry.key()))
            return checkHunk(entry);
        const SecretStep step = secretStepOf(entry);
        if (step == SecretStep::Mark || (entry.base && !entry.wanted && wasPlain(*entry.base)))
            add(FindingKind::BecomesSecret, entry.key());
        else if (step == SecretStep::Unmark)
            add(FindingKind::NoLongerSecret, entry.key());
        if (!entry.wanted)
            return;
        // A document says that `password: null` and `use-token: true` hold no secret.
        const bool isFlag =
            m_isDocument && (entry.wanted->type == ValueType::Json || entry.wanted->type == ValueType::Boolean);
        if (!entry.base && !isFlag && suggestsSecret(*entry.wanted))
            add(FindingKind::LooksLikeSecret, entry.key());
        if (entry.base || !checkNewKey(entry.key()))
            checkValue(*entry.wanted, entry.base ? entry.base->value.plainOrEmpty() : std::string_view());
    }

    /// A file is taken as it is, so a pair that it brings in whole needs no consent.
    void checkTwins(std::span<const Entry> entries, std::span<const Snapshot> served, Origin origin)
    {
        std::unordered_set<std::string_view> created;
        std::unordered_set<std::string_view> named;
        for (const Entry &entry : entries) {
            const ItemPtr twin = entry.base ? nullptr : findTwin(entry.key(), served);
            if (!twin || named.contains(entry.key()))
                continue;
            for (const Entry &other : created.empty() ? entries : std::span<const Entry>()) {
                if (!other.base)
                    created.insert(other.key());
            }
            named.insert(twin->key);
            Found &found = origin == Origin::Import && created.contains(twin->key) ? m_importedTwins
                                                                                   : m_found[FindingKind::CaseTwin];
            found.keys.push_back(entry.key());
            found.names.push_back(twin->key);
        }
    }

    void checkReferences(std::span<const Entry> entries, const Snapshot &items)
    {
        std::unordered_map<std::string_view, const Item *> referrers;
        for (const Entry &entry : items.hasReferences() ? entries : std::span<const Entry>()) {
            if (!entry.wanted && !items.find(entry.key()))
                referrers.emplace(entry.key(), nullptr);
        }
        if (referrers.empty())
            return;
        for (const Row &row : items) {
            const std::string_view value = row.item->value.plainOrEmpty();
            for (std::size_t at = value.find("${"); at != std::string_view::npos; at = value.find("${", at + 2)) {
                const std::string_view rest = value.substr(at + 2, 4 * limits::KeyCharacters + 1);
                const std::size_t end = rest.find_first_of("{}");
                if (end == std::string_view::npos)
                    continue;
                // A colon starts a default, as in ${db.port:5432}, unless it is part of the key.
                auto found = referrers.find(rest.substr(0, end));
                if (found == referrers.end())
                    found = referrers.find(rest.substr(0, std::min(end, rest.find(':'))));
                if (found != referrers.end() && !found->second)
                    found->second = row.item.get();
            }
        }
        for (const Entry &entry : entries) {
            if (const auto found = referrers.find(entry.key()); found != referrers.end() && found->second)
                add(FindingKind::DanglingReference, entry.key(), found->second->key);
        }
    }

    std::vector<Finding> take()
    {
        std::vector<Finding> findings;
        if (!m_importedTwins.keys.empty()) {
            Finding &twins = findings.emplace_back(makeFinding(
                FindingKind::CaseTwin, m_address, std::move(m_importedTwins.keys), std::move(m_importedTwins.names)));
            twins.needsConsent = false;
            twins.id.clear();
        }
        for (auto &[kind, found] : m_found)
            findings.push_back(makeFinding(kind, m_address, std::move(found.keys), std::move(found.names)));
        return findings;
    }

private:
    struct Found {
        std::vector<std::string> keys;
        std::vector<std::string> names;
    };

    static ItemPtr findTwin(const std::string &key, std::span<const Snapshot> served)
    {
        for (const Snapshot &items : served) {
            if (const std::vector<ItemPtr> twins = items.findTwins(key); !twins.empty() && items.find(key))
                return std::ranges::min(twins, {}, &Item::key);
        }
        return nullptr;
    }

    void checkHunk(const Entry &entry)
    {
        if (entry.wanted)
            checkValue(*entry.wanted, entry.base ? entry.base->value.plainOrEmpty() : std::string_view());
    }

    /// Returns whether it found anything.
    bool checkNewKey(const std::string &key)
    {
        if (hasStraySpace(key))
            add(FindingKind::StraySpace, key);
        else if (const auto invisible = findInvisibleCharacter(key, false))
            add(FindingKind::InvisibleCharacter, key, toUtf8(codePointName(*invisible)));
        else
            return false;
        return true;
    }

    void checkValue(const Item &item, std::string_view before)
    {
        const std::string &value = item.value.plainOrEmpty();
        if (value == before)
            return;
        if (!m_isDocument && hasStraySpace(value) && !hasStraySpace(before))
            add(FindingKind::StraySpace, item.key);
        else if (const auto invisible = findInvisibleCharacter(value, true);
                 invisible && invisible != findInvisibleCharacter(before, true))
            add(FindingKind::InvisibleCharacter, item.key, toUtf8(codePointName(*invisible)));
    }

    void add(FindingKind kind, const std::string &key, const std::string &name = {})
    {
        Found &found = m_found[kind];
        found.keys.push_back(key);
        if (!name.empty())
            found.names.push_back(name);
    }

    const Address &m_address;
    const bool m_isDocument;
    std::map<FindingKind, Found> m_found;
    Found m_importedTwins;
};

} // namespace

std::vector<Finding> findInEntries(const Address &address, std::span<const Entry> entries,
                                   std::span<const Snapshot> served, Origin origin, DocumentForm form)
{
    const std::optional<DocumentKind> kind = address.documentKind(form);
    const ShownEntries shown(kind, entries);
    FindingCollector collector(address, kind.has_value());
    for (const Entry &entry : shown.entries()) {
        // The keys that follow a whole text stand for it.
        if (!kind || entry.key() != DocumentKey || shown.entries().size() == 1 || holdsSecret(entry))
            collector.checkEntry(entry);
    }
    // Clients get a document as one item, so no two of its keys can collide there.
    if (!kind)
        collector.checkTwins(entries, served, origin);
    if (!served.empty())
        collector.checkReferences(shown.entries(), served.front());
    return collector.take();
}

std::vector<Finding> findOffline(const Change &change)
{
    std::vector<Finding> findings;
    for (const ItemChangeSet &set : change.sets) {
        const ShownEntries shown(set);
        Snapshot items;
        for (const Entry &entry : shown.entries()) {
            if (entry.wanted && !sameItem(entry.base, entry.wanted))
                items.put({entry.wanted, nullptr});
        }
        std::ranges::move(findInEntries(set.address, shown.entries(), {&items, 1}, change.origin, set.form),
                          std::back_inserter(findings));
    }
    return findings;
}

} // namespace leto
