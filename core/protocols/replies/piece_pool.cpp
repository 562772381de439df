#include "core/protocols/replies/piece_pool.h"

#include "core/protocols/replies/gzip.h"

#include <algorithm>
#include <array>
#include <random>

namespace leto {
namespace {

/// 4 to 32 KiB, and about 8. Smaller pieces would be shared more often, and compress less well.
std::size_t sizeOfFirstPiece(std::string_view text)
{
    constexpr std::size_t Smallest = 4096;
    constexpr std::size_t Largest = 8 * Smallest;
    constexpr int ZeroBitsAtEnd = 12;
    static const auto noise = [] {
        std::array<std::uint64_t, 256> table{};
        std::ranges::generate(table, std::mt19937_64());
        return table;
    }();
    // Each shift pushes an older byte out, so the hash is of the last 64.
    const std::size_t limit = std::min(text.size(), Largest);
    std::uint64_t hash = 0;
    for (std::size_t i = Smallest - 64; i < limit; ++i) {
        hash = (hash << 1U) + noise.at(static_cast<unsigned char>(text[i]));
        if (hash >> (64 - ZeroBitsAtEnd) == 0 && i >= Smallest)
            return i;
    }
    return limit;
}

} // namespace

PiecePool::Piece::Piece(std::shared_ptr<PiecePool> pool, std::string_view text) : m_pool(std::move(pool)), m_text(text)
{
    m_pool->m_bytes += m_text.size();
}

PiecePool::Piece::~Piece()
{
    m_pool->m_bytes -= m_text.size() + m_deflated.size();
    const std::scoped_lock lock(m_pool->m_mutex);
    // A new piece with the same text may have taken its place.
    if (const auto found = m_pool->m_pieces.find(m_text);
        found != m_pool->m_pieces.end() && found->first.data() == m_text.data())
        m_pool->m_pieces.erase(found);
}

std::string_view PiecePool::Piece::deflated()
{
    std::call_once(m_deflating, [this] {
        m_deflated = deflatePiece(m_text);
        m_pool->m_bytes += m_deflated.size();
    });
    return m_deflated;
}

PiecePool::Cut PiecePool::cut(std::string_view text)
{
    Cut result;
    while (!text.empty()) {
        const std::string_view next = text.substr(0, sizeOfFirstPiece(text));
        text.remove_prefix(next.size());
        std::shared_ptr<Piece> &piece = result.pieces.emplace_back();
        const std::scoped_lock lock(m_mutex);
        if (const auto found = m_pieces.find(next); found != m_pieces.end()) {
            piece = found->second.lock();
            if (piece)
                continue;
            m_pieces.erase(found);
        }
        piece = std::make_shared<Piece>(shared_from_this(), next);
        m_pieces.emplace(piece->text(), piece);
        result.newBytes += next.size();
    }
    return result;
}

} // namespace leto
