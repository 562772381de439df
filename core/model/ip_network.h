#pragma once

#include "core/model/result.h"

namespace leto {

/// An IPv4 or IPv6 network, or one address. An IPv4 address equals its mapped form, ::ffff:10.0.0.1.
class IpNetwork {
public:
    /// Reads ADDRESS or ADDRESS/BITS.
    static Result<IpNetwork> parse(std::string_view text);

    bool contains(const IpNetwork &inner) const;

private:
    std::array<unsigned char, 16> m_bytes{};
    unsigned m_bits = 0;
};

} // namespace leto
