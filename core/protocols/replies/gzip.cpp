#include "core/protocols/replies/gzip.h"

#include <QtEndian>

#define ZLIB_CONST
#include <zlib.h>

namespace leto {

std::string deflatePiece(std::string_view text)
{
    constexpr int RawWindowBits = -15;
    constexpr int MemoryLevel = 7;
    // deflateBound() does not count the empty block that a flush adds.
    constexpr std::size_t ForFlush = 16;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, RawWindowBits, MemoryLevel, Z_DEFAULT_STRATEGY)
        != Z_OK)
        throw std::bad_alloc();
    std::string out(deflateBound(&stream, static_cast<uLong>(text.size())) + ForFlush, '\0');
    stream.next_in = reinterpret_cast<const Bytef *>(text.data());
    stream.avail_in = static_cast<uInt>(text.size());
    stream.next_out = reinterpret_cast<Bytef *>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    deflate(&stream, Z_SYNC_FLUSH);
    const std::size_t size = stream.total_out;
    deflateEnd(&stream);
    return out.substr(0, size);
}

void GzipSum::add(std::string_view text)
{
    crc = crc32_z(crc, reinterpret_cast<const Bytef *>(text.data()), text.size());
    size += text.size();
}

void frameAsGzip(http::Response &response, GzipSum sum)
{
    using namespace std::string_view_literals;
    // RFC 1952: deflate, no name and no time, from an unknown system.
    constexpr std::string_view Header = "\x1f\x8b\x08\0\0\0\0\0\0\xff"sv;
    constexpr std::string_view EmptyLastBlock = "\x03\0"sv;
    GzipSum lead;
    lead.add(response.lead);
    const std::array trailer{
        qToLittleEndian(static_cast<quint32>(crc32_combine(lead.crc, sum.crc, static_cast<z_off_t>(sum.size)))),
        qToLittleEndian(static_cast<quint32>(lead.size + sum.size))};
    response.lead = std::string(Header).append(deflatePiece(response.lead));
    response.tail.assign(EmptyLastBlock).append(reinterpret_cast<const char *>(trailer.data()), sizeof trailer);
    response.headers.emplace_back("Content-Encoding", "gzip");
}

} // namespace leto
