#include "core/guard/mistakes.h"

#include "core/guard/text_matcher.h"
#include "core/model/limits.h"

#include <unordered_map>
#include <unordered_set>

namespace leto {
namespace {

bool isPlainAscii(std::string_view text)
{
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

/// Text of several lines is expected to be indented and to end with a line break.
bool hasStraySpace(std::string_view text)
{
    if (text.empty() || text.substr(0, text.size() - 1).find('\n') != std::string_view::npos)
        return false;
    if (isPlainAscii(text))
        return text.front() == ' ' || text.back() == ' ';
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

class MistakeFinder {
public:
    MistakeFinder(const ItemChangeSet &set, const Snapshot &current) : m_set(set)
    {
        std::unordered_set<const Item *> replaced;
        m_spellings.reserve(set.entries.size());
        for (const Entry &entry : set.entries) {
            const ItemPtr held = current.find(entry.key());
            if (held)
                replaced.insert(held.get());
            if (!entry.wanted)
                m_referrers[entry.key()];
            m_spellingsOfEntry.push_back(entry.base || held ? nullptr : &m_spellings[foldCase(entry.key())]);
        }
        if (m_referrers.empty() && m_spellings.empty())
            return;
        for (const Row &row : current) {
            if (!replaced.contains(row.item.get()))
                note(*row.item, nullptr);
        }
        for (std::size_t i = 0; i < set.entries.size(); ++i) {
            if (set.entries[i].wanted)
                note(*set.entries[i].wanted, m_spellingsOfEntry[i]);
        }
    }

    std::vector<Mistake> find()
    {
        for (std::size_t i = 0; i < m_set.entries.size(); ++i) {
            const Entry &entry = m_set.entries[i];
            if (!entry.wanted) {
                checkDeletion(entry.key());
                continue;
            }
            if (!entry.base)
                checkNewKey(entry.key(), m_spellingsOfEntry[i]);
            if (!entry.wanted->isSecret())
                checkValue(*entry.wanted, entry.base ? entry.base->value.plainOrEmpty() : std::string_view());
        }
        return std::move(m_mistakes);
    }

private:
    /// The first two items that will have a key in some spelling.
    using Spellings = std::array<const Item *, 2>;

    void note(const Item &item, Spellings *spellings)
    {
        if (!spellings && !m_spellings.empty()) {
            const auto found = m_spellings.find(foldCase(item.key));
            spellings = found == m_spellings.end() ? nullptr : &found->second;
        }
        if (spellings && !spellings->back())
            (spellings->front() ? spellings->back() : spellings->front()) = &item;
        if (item.isSecret() || m_referrers.empty())
            return;
        const std::string_view value = item.value.plainOrEmpty();
        for (std::size_t at = value.find("${"); at != std::string_view::npos; at = value.find("${", at + 2)) {
            // A colon starts a default, as in ${db.port:5432}, unless it is part of the key.
            const std::string_view rest = value.substr(at + 2, 4 * limits::KeyCharacters + 1);
            const std::size_t end = rest.find_first_of("{}");
            if (end == std::string_view::npos)
                continue;
            const std::string_view inside = rest.substr(0, end);
            auto referrers = m_referrers.find(inside);
            if (referrers == m_referrers.end())
                referrers = m_referrers.find(inside.substr(0, inside.find(':')));
            if (referrers != m_referrers.end() && (referrers->second.empty() || referrers->second.back() != &item))
                referrers->second.push_back(&item);
        }
    }

    void checkDeletion(const std::string &key)
    {
        const std::vector<const Item *> &referrers = m_referrers.at(key);
        if (referrers.size() == 1)
            add(MistakeKind::DanglingReference, key, QObject::tr("%1 is deleted, but %2 still refers to it"),
                inQuotes(referrers.front()->key));
        else if (!referrers.empty())
            add(MistakeKind::DanglingReference, key, QObject::tr("%1 is deleted, but %2 and %3 more still refer to it"),
                inQuotes(referrers.front()->key), referrers.size() - 1);
    }

    void checkNewKey(const std::string &key, const Spellings *spellings)
    {
        if (const Item *twin = spellings ? spellings->at(spellings->front()->key == key ? 1 : 0) : nullptr;
            twin && twin->key != key)
            add(MistakeKind::CaseTwin, key, QObject::tr("The key %1 differs from %2 only by letter case"),
                inQuotes(twin->key));
        if (hasStraySpace(key))
            add(MistakeKind::StraySpace, key, QObject::tr("The key %1 starts or ends with white space"));
        else if (const auto invisible = findInvisibleCharacter(key, false))
            add(MistakeKind::InvisibleCharacter, key, QObject::tr("The key %1 holds the invisible character %2"),
                codePointName(*invisible));
    }

    void checkValue(const Item &item, std::string_view before)
    {
        if (item.value.plainOrEmpty() == before)
            return;
        if (!m_set.address.documentKind() && hasStraySpace(item.value.plainOrEmpty()) && !hasStraySpace(before))
            add(MistakeKind::StraySpace, item.key, QObject::tr("The value of %1 starts or ends with white space"));
        else if (const auto invisible = findInvisibleCharacter(item.value.plainOrEmpty(), true);
                 invisible && invisible != findInvisibleCharacter(before, true))
            add(MistakeKind::InvisibleCharacter, item.key,
                QObject::tr("The value of %1 holds the invisible character %2"), codePointName(*invisible));
    }

    /// The key is %1.
    void add(MistakeKind kind, const std::string &key, const QString &pattern, const auto &...more)
    {
        m_mistakes.push_back({kind, key, fill(pattern, inQuotes(key), more...)});
    }

    const ItemChangeSet &m_set;
    /// By each new key, folded.
    std::unordered_map<std::string, Spellings> m_spellings;
    /// Null for an entry that adds no key.
    std::vector<Spellings *> m_spellingsOfEntry;
    /// For each deleted key, the items that will refer to it.
    std::unordered_map<std::string_view, std::vector<const Item *>> m_referrers;
    std::vector<Mistake> m_mistakes;
};

} // namespace

std::vector<Mistake> findMistakes(const ItemChangeSet &set, const Snapshot &current)
{
    return MistakeFinder(set, current).find();
}

} // namespace leto
