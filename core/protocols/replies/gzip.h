#pragma once

#include "core/protocols/http.h"

/// A gzip stream that is put together from pieces which were compressed apart.
namespace leto {

/// Deflate blocks that refer to nothing before them and end on a whole byte, so any other piece can follow.
std::string deflatePiece(std::string_view text);

/// What gzip's trailer tells of a text.
struct GzipSum {
    unsigned long crc = 0;
    std::size_t size = 0;

    void add(std::string_view text);
};

/// Makes gzip of a response whose `pieces` are deflated, and whose `lead` is not yet. `sum` is of the pieces' text.
void frameAsGzip(http::Response &response, GzipSum sum);

} // namespace leto
