#pragma once

#include <QtGlobal>

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

namespace leto {

/// Keeps each distinct stretch of large replies once. Texts are cut where their content says, so two that differ in a
/// few keys share all other pieces: the releases of a namespace do, and so do the overrides of a public one.
/// Thread-safe.
class PiecePool : public std::enable_shared_from_this<PiecePool> {
public:
    /// Leaves the pool when the last reply that has it goes.
    class Piece {
    public:
        Piece(std::shared_ptr<PiecePool> pool, std::string_view text);
        ~Piece();
        Q_DISABLE_COPY_MOVE(Piece)

        std::string_view text() const { return m_text; }
        /// See deflatePiece(). It is made on first use.
        std::string_view deflated();

    private:
        const std::shared_ptr<PiecePool> m_pool;
        const std::string m_text;
        std::once_flag m_deflating;
        std::string m_deflated;
    };

    struct Cut {
        std::vector<std::shared_ptr<Piece>> pieces{};
        /// Of those that the pool did not have.
        std::size_t newBytes = 0;
    };

    Cut cut(std::string_view text);
    /// Of all pieces, whether a cache or a slow client holds them.
    std::size_t bytes() const { return m_bytes; }

private:
    std::mutex m_mutex;
    /// By their texts.
    std::unordered_map<std::string_view, std::weak_ptr<Piece>> m_pieces;
    std::atomic<std::size_t> m_bytes = 0;
};

} // namespace leto
