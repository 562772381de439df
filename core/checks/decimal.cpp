#include "core/checks/decimal.h"

#include <algorithm>
#include <cstdlib>

namespace leto {
namespace {

constexpr std::int64_t LargestExponent = 1'000'000'000'000'000;

int takeSign(std::string_view &text)
{
    const bool isNegative = text.starts_with('-');
    if (isNegative || text.starts_with('+'))
        text.remove_prefix(1);
    return isNegative ? -1 : 1;
}

std::string_view takeDigits(std::string_view &text)
{
    const auto end = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; });
    const std::string_view digits(text.begin(), end);
    text.remove_prefix(digits.size());
    return digits;
}

std::optional<std::int64_t> takeExponent(std::string_view &text)
{
    if (!text.starts_with('e') && !text.starts_with('E'))
        return 0;
    text.remove_prefix(1);
    const int sign = takeSign(text);
    const std::string_view digits = takeDigits(text);
    std::int64_t exponent = 0;
    for (const char digit : digits)
        exponent = std::min(exponent * 10 + (digit - '0'), LargestExponent);
    return digits.empty() ? std::nullopt : std::optional(sign * exponent);
}

} // namespace

std::optional<Decimal> Decimal::parse(std::string_view text)
{
    const int sign = takeSign(text);
    const std::string_view whole = takeDigits(text);
    Decimal number;
    number.m_digits = whole;
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        number.m_digits += takeDigits(text);
    }
    const std::optional<std::int64_t> exponent = takeExponent(text);
    if (number.m_digits.empty() || !exponent || !text.empty())
        return std::nullopt;

    const std::size_t zeros = number.m_digits.find_first_not_of('0');
    if (zeros == std::string::npos)
        return Decimal();
    number.m_digits.erase(number.m_digits.find_last_not_of('0') + 1).erase(0, zeros);
    number.m_sign = sign;
    number.m_exponent = *exponent + std::ssize(whole) - static_cast<std::int64_t>(zeros);
    return number;
}

bool Decimal::isExtreme() const
{
    return std::abs(m_exponent) > LargestExponent / 2;
}

std::strong_ordering Decimal::operator<=>(const Decimal &other) const
{
    if (m_sign != other.m_sign)
        return m_sign <=> other.m_sign;
    const Decimal &left = m_sign < 0 ? other : *this;
    const Decimal &right = m_sign < 0 ? *this : other;
    return left.m_exponent != right.m_exponent ? left.m_exponent <=> right.m_exponent
                                               : left.m_digits <=> right.m_digits;
}

} // namespace leto
