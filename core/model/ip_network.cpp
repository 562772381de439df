#include "core/model/ip_network.h"

#include <boost/asio/ip/address.hpp>

#include <charconv>

namespace leto {

Result<IpNetwork> IpNetwork::parse(std::string_view text)
{
    namespace ip = boost::asio::ip;
    const std::size_t slash = text.find('/');
    boost::system::error_code error;
    const ip::address address = ip::make_address(text.substr(0, slash), error);
    const unsigned width = address.is_v4() ? 32 : 128;
    unsigned bits = width;
    // Windows would also take 10.1, 010.0.0.1, 10.0.0.1:80 and [::1]:80, each for some address.
    bool valid = !error && text.find('\0') == std::string_view::npos
        && (address.is_v4() ? address.to_string() == text.substr(0, slash) : !text.starts_with('['));
    if (slash != std::string_view::npos) {
        const auto [end, fault] = std::from_chars(text.data() + slash + 1, text.data() + text.size(), bits);
        valid = valid && fault == std::errc() && end == text.data() + text.size() && bits <= width;
    }
    if (!valid)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not an IP address, or a network such as 10.1.0.0/16"),
                    inQuotes(text));
    IpNetwork network;
    network.m_bytes =
        (address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6()).to_bytes();
    network.m_bits = bits + 128 - width;
    return network;
}

bool IpNetwork::contains(const IpNetwork &inner) const
{
    const unsigned whole = m_bits / 8;
    const unsigned rest = m_bits % 8;
    return inner.m_bits >= m_bits && std::equal(m_bytes.begin(), m_bytes.begin() + whole, inner.m_bytes.begin())
        && (rest == 0 || (m_bytes.at(whole) ^ inner.m_bytes.at(whole)) >> (8 - rest) == 0);
}

} // namespace leto
