#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace leto {

/// A decimal number of any length, compared exactly: 9007199254740993 is not 9007199254740992, as it is for a double.
class Decimal {
public:
    /// Reads what the type "number" accepts, such as -1, .5 or 1e3.
    static std::optional<Decimal> parse(std::string_view text);

    /// Exponents of more than 15 digits are held as 10^15, so two numbers compare exactly unless both are extreme.
    bool isExtreme() const;

    bool operator==(const Decimal &) const = default;
    std::strong_ordering operator<=>(const Decimal &other) const;

private:
    /// The number is m_sign * 0.DIGITS * 10^m_exponent, and the digits neither start nor end with 0.
    int m_sign = 0;
    std::int64_t m_exponent = 0;
    std::string m_digits;
};

} // namespace leto
