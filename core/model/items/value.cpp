#include "core/model/items/value.h"

namespace leto {
namespace {

constexpr std::string_view UnmarkPrefix = "unmark.";

} // namespace

std::optional<SealedParts> SealedParts::of(std::string_view sealed)
{
    constexpr std::size_t KeyIdAt = Prefix.size() + 2;
    constexpr std::size_t NonceAt = KeyIdAt + KeyIdDigits + 1;
    constexpr std::size_t BoxAt = NonceAt + NonceDigits + 1;
    if (sealed.size() <= BoxAt || !sealed.starts_with(Prefix) || sealed[KeyIdAt - 1] != '.'
        || sealed[NonceAt - 1] != '.' || sealed[BoxAt - 1] != '.')
        return std::nullopt;
    const auto kind = static_cast<SealKind>(sealed[Prefix.size()]);
    if (kind != SealKind::Sent && kind != SealKind::WasPlain && kind != SealKind::Stored)
        return std::nullopt;
    return SealedParts{kind, sealed.substr(KeyIdAt, KeyIdDigits), sealed.substr(NonceAt, NonceDigits),
                       sealed.substr(BoxAt)};
}

std::string SealedParts::toString() const
{
    std::string text(Prefix);
    text.append(1, static_cast<char>(kind));
    for (const std::string_view part : {keyId, nonce, box})
        text.append(1, '.').append(part);
    return text;
}

Value Value::decode(std::string text, bool isSecret)
{
    Value value(std::move(text));
    if (isSecret)
        value.m_state = value.m_text.starts_with(UnmarkPrefix) ? State::Unmarking : State::Sealed;
    return value;
}

const std::string &Value::plainOrEmpty() const
{
    static const std::string empty;
    return isSecret() ? empty : m_text;
}

const std::string &Value::shown() const
{
    static const std::string mask(SecretMask);
    return isSecret() ? mask : m_text;
}

const std::string &Value::exported() const
{
    static const std::string placeholder(SecretPlaceholder);
    return isSecret() ? placeholder : m_text;
}

std::optional<SealedParts> Value::sealedParts() const
{
    if (!isSecret())
        return std::nullopt;
    return SealedParts::of(std::string_view(m_text).substr(isUnmarking() ? UnmarkPrefix.size() : 0));
}

bool Value::isSealedAs(SealKind kind) const
{
    const auto parts = sealedParts();
    return parts && parts->kind == kind;
}

Value Value::withUnmarking(bool unmarking) const
{
    if (!isSecret() || unmarking == isUnmarking())
        return *this;
    return decode(unmarking ? std::string(UnmarkPrefix) + m_text : m_text.substr(UnmarkPrefix.size()), true);
}

bool Value::isSameStored(const Value &other) const
{
    const auto own = sealedParts();
    const auto theirs = other.sealedParts();
    return own && theirs && own->kind == SealKind::Stored && theirs->kind == SealKind::Stored
        && own->nonce == theirs->nonce;
}

} // namespace leto
