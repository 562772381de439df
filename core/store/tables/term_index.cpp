#include "core/store/tables/term_index.h"

#include "core/model/change/digest.h"

#include <bitset>
#include <map>
#include <numeric>

namespace leto::store {
namespace {

/// A row's place in its block is one byte.
constexpr std::int64_t BlockRows = 256;
/// Each indexed block has a posting of this term.
constexpr std::int64_t IndexedMark = 0;

std::int64_t numberOfTerm(const std::string &term)
{
    return std::stoll(digest(term).substr(0, 15), nullptr, 16) | 1;
}

} // namespace

Result<std::int64_t> TermIndex::firstUnindexedBlock(Database &database) const
{
    return database.selectNumber(
        "SELECT max(block) + 1 FROM " + std::string(m_postings.layout().name) + " WHERE term = ?", {IndexedMark});
}

Result<> TermIndex::extend(Database &database) const
{
    LETO_TRY(block, firstUnindexedBlock(database));
    LETO_TRY(last, database.selectNumber("SELECT max(id) FROM " + std::string(m_rows.layout().name)));
    for (; (block + 1) * BlockRows <= last; ++block)
        LETO_CHECK(indexBlock(database, block));
    return {};
}

Result<> TermIndex::indexBlock(Database &database, std::int64_t block) const
{
    std::map<std::string, std::string> places;
    // A damaged row is for a check to name, and must not stop the write that this is part of.
    const auto note = [&](SqlRow &row) {
        const auto place = static_cast<char>(SqlRow(row).number() % BlockRows);
        for (std::string &term : m_termsOf(row)) {
            if (std::string &list = places[std::move(term)]; !list.ends_with(place))
                list += place;
        }
        return true;
    };
    LETO_CHECK(m_rows.visit(database, "WHERE id >= ? AND id < ? ORDER BY id",
                            {block * BlockRows, (block + 1) * BlockRows}, note, Table::Reading::SkippingDamage));
    for (const auto &[term, list] : places)
        LETO_CHECK(m_postings.put(database, {block, list, numberOfTerm(term)}));
    return m_postings.put(database, {block, std::string_view(), IndexedMark});
}

/// Highest first.
Result<std::vector<std::int64_t>> TermIndex::findNumbers(Database &database, const Query &query,
                                                         std::int64_t firstBlock, std::int64_t endBlock) const
{
    using Places = std::bitset<BlockRows>;
    std::vector<Places> matching(endBlock - firstBlock, Places().set());
    for (const Terms &group : query) {
        std::vector<Places> any(matching.size());
        const auto note = [&](SqlRow &row) {
            Places &places = any.at(row.number() - firstBlock);
            for (const char place : row.text())
                places.set(static_cast<unsigned char>(place));
            return true;
        };
        for (const std::string &term : group)
            LETO_CHECK(m_postings.select(database, "WHERE term = ? AND block >= ? AND block < ?",
                                         {numberOfTerm(term), firstBlock, endBlock}, note));
        std::ranges::transform(matching, any, matching.begin(), std::bit_and());
    }
    std::vector<std::int64_t> numbers;
    for (std::int64_t block = endBlock - 1; block >= firstBlock; --block) {
        Places &places = matching[block - firstBlock];
        for (std::int64_t place = BlockRows - 1; places.any(); places.reset(place--)) {
            if (places[place])
                numbers.push_back(block * BlockRows + place);
        }
    }
    return numbers;
}

Result<> TermIndex::visit(Database &database, const Query &query, std::int64_t before,
                          const Database::Visitor &visitor) const
{
    constexpr std::int64_t BlocksAtOnce = 256;
    constexpr std::size_t RowsAtOnce = 32;
    static const std::string OfSomeRows =
        "WHERE id IN (?" + toUtf8(QStringLiteral(", ?").repeated(RowsAtOnce - 1)) + ") ORDER BY id DESC";
    bool goesOn = true;
    const Database::Visitor noting = [&](SqlRow &row) -> Result<bool> {
        LETO_TRY(more, visitor(row));
        return goesOn = more;
    };
    LETO_TRY(indexed, query.empty() ? 0 : firstUnindexedBlock(database));
    LETO_CHECK(
        m_rows.visit(database, "WHERE id >= ? AND id < ? ORDER BY id DESC", {indexed * BlockRows, before}, noting));
    for (std::int64_t end = std::min(indexed, before / BlockRows + 1); goesOn && end > 0; end -= BlocksAtOnce) {
        LETO_TRY(numbers, findNumbers(database, query, std::max<std::int64_t>(end - BlocksAtOnce, 0), end));
        std::erase_if(numbers, [before](std::int64_t number) { return number >= before; });
        for (std::span rest(numbers); goesOn && !rest.empty(); rest = rest.subspan(std::min(rest.size(), RowsAtOnce))) {
            std::vector<SqlValue> some(RowsAtOnce, rest.front());
            std::ranges::copy(rest.first(std::min(rest.size(), RowsAtOnce)), some.begin());
            LETO_CHECK(m_rows.visit(database, OfSomeRows, some, noting));
        }
    }
    return {};
}

Result<std::int64_t> TermIndex::findFirstAfter(Database &database, Time time) const
{
    const std::string table(m_rows.layout().name);
    LETO_TRY(low, database.selectNumber("SELECT min(id) FROM " + table));
    LETO_TRY(high, database.selectNumber("SELECT max(id) + 1 FROM " + table));
    while (low < high) {
        const std::int64_t middle = std::midpoint(low, high);
        LETO_TRY(then, database.selectNumber("SELECT time FROM " + table + " WHERE id = ?", {middle}));
        if (then <= time.time_since_epoch().count())
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Result<> TermIndex::removeBefore(Database &database, std::int64_t number) const
{
    LETO_CHECK(database.execute("DELETE FROM " + std::string(m_rows.layout().name) + " WHERE id < ?", {number}));
    // The last block before them stays, since it tells how far the index has got.
    return database.execute("DELETE FROM " + std::string(m_postings.layout().name) + " WHERE block < ?",
                            {number / BlockRows - 1});
}

TermIndex::Terms termsOfPath(std::span<const std::string> parts)
{
    TermIndex::Terms terms;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i] != "*")
            terms.push_back(std::to_string(i) + ' ' + folded(parts[i]));
    }
    return terms;
}

TermIndex::Query queryOfPattern(const Scope &pattern, std::span<const std::string> apps)
{
    TermIndex::Query query;
    for (std::string &term : termsOfPath(pattern.parts))
        query.push_back({std::move(term)});
    // Each is looked up by itself, so very many are no quicker than reading on.
    constexpr std::size_t MostApps = 100;
    if (!apps.empty() && apps.size() <= MostApps && !pattern.app()) {
        for (TermIndex::Terms &group = query.emplace_back(); const std::string &app : apps)
            group.push_back(termsOfPath({&app, 1}).at(0));
    }
    return query;
}

} // namespace leto::store
