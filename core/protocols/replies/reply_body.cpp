#include "core/protocols/replies/reply_body.h"

namespace leto {

ReplyBody::ReplyBody(PiecePool::Cut large) : m_cut(std::move(large))
{
    m_plain.reserve(m_cut.pieces.size());
    for (const auto &piece : m_cut.pieces)
        m_plain.push_back(piece->text());
}

std::size_t ReplyBody::cost() const
{
    constexpr std::size_t Overhead = 600;
    constexpr std::size_t BytesPerPiece = 64;
    return Overhead + m_text.capacity() + m_cut.newBytes + BytesPerPiece * m_cut.pieces.size();
}

void ReplyBody::compress()
{
    std::call_once(m_compressing, [this] {
        m_deflated.reserve(m_cut.pieces.size());
        for (const auto &piece : m_cut.pieces) {
            m_deflated.push_back(piece->deflated());
            m_sum.add(piece->text());
        }
        m_isCompressed = true;
    });
}

void ReplyBody::attachTo(http::Response &response, bool asGzip) const
{
    if (!isLarge()) {
        response.body = {shared_from_this(), &m_text};
        return;
    }
    response.headers.emplace_back("Vary", "Accept-Encoding");
    response.pieces = {shared_from_this(), asGzip ? &m_deflated : &m_plain};
    if (asGzip)
        frameAsGzip(response, m_sum);
}

} // namespace leto
