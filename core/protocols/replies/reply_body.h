#pragma once

#include "core/protocols/replies/gzip.h"
#include "core/protocols/replies/piece_pool.h"

namespace leto {

/// A rendered body, which any number of clients share. Thread-safe.
class ReplyBody : public std::enable_shared_from_this<ReplyBody> {
public:
    /// A larger one is kept in pieces, and compressed for the clients that accept it.
    static constexpr std::size_t LargestSmall = std::size_t{64} * 1024;

    explicit ReplyBody(std::string small) : m_text(std::move(small)) {}
    explicit ReplyBody(PiecePool::Cut large);

    bool isLarge() const { return !m_cut.pieces.empty(); }
    /// The bytes that it added to what the process holds.
    std::size_t cost() const;
    bool isCompressed() const { return m_isCompressed; }
    /// Slow for pieces that no other body has had compressed. Only the first call does anything.
    void compress();

    /// Makes it the response's body, after its lead. For gzip, it must have been compressed.
    void attachTo(http::Response &response, bool asGzip) const;

private:
    const std::string m_text;
    const PiecePool::Cut m_cut;
    std::vector<std::string_view> m_plain;
    std::once_flag m_compressing;
    std::atomic<bool> m_isCompressed = false;
    std::vector<std::string_view> m_deflated;
    GzipSum m_sum;
};

using ReplyBodyPtr = std::shared_ptr<ReplyBody>;

} // namespace leto
