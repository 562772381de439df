#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace leto {

/// What people see in place of a secret.
inline constexpr std::string_view SecretMask = "••••••••";
/// What files, the clipboard and other programs get in place of one.
inline constexpr std::string_view SecretPlaceholder = "<leto:secret>";

/// A sealed value is `leto1K.KEYID.NONCE.BOX`, where K is one of these.
enum class SealKind : char {
    /// As a client makes it.
    Sent = 'c',
    /// The base of a key that is being marked, which was plain when its author saw it.
    WasPlain = 'p',
    /// As the store keeps it. Its nonce identifies it, also after it has been sealed to another key.
    Stored = 's',
};

struct SealedParts {
    SealKind kind = SealKind::Sent;
    std::string_view keyId{};
    std::string_view nonce{};
    std::string_view box{};

    static constexpr std::string_view Prefix = "leto1";
    static constexpr std::size_t KeyIdDigits = 8;
    static constexpr std::size_t NonceDigits = 48;

    /// Nothing if the text does not have that shape.
    static std::optional<SealedParts> of(std::string_view sealed);
    std::string toString() const;
};

/// An item's value: plain text, or a secret that only the store's private key opens (see core/secrets). It is neither
/// a string nor comparable with ==, so code that prints, compares or exports one must say what becomes of a secret.
class Value {
public:
    Value() = default;
    Value(std::string plain) : m_text(std::move(plain)) {}
    Value(const char *plain) : m_text(plain) {}
    /// The reverse of encoded().
    static Value decode(std::string text, bool isSecret);

    bool isSecret() const { return m_state != State::Plain; }
    /// Null for a secret.
    const std::string *plain() const { return isSecret() ? nullptr : &m_text; }
    /// For searching and editing, where a secret counts as having no text.
    const std::string &plainOrEmpty() const;
    /// For people: the text, or SecretMask.
    const std::string &shown() const;
    /// For files and other programs: the text, or SecretPlaceholder.
    const std::string &exported() const;
    /// For stores, plans and the wire, which record isSecret() beside it: the text, or the sealed form.
    const std::string &encoded() const { return m_text; }

    /// Nothing for plain text, and for a secret that is malformed.
    std::optional<SealedParts> sealedParts() const;
    bool isSealedAs(SealKind kind) const;
    /// A secret that asks the service to make it plain. It stays sealed, and masked, until it is released.
    bool isUnmarking() const { return m_state == State::Unmarking; }
    /// Plain text stays as it is.
    Value withUnmarking(bool unmarking) const;

    /// Equal text, or one and the same secret. Whether two secrets hold equal text, only the service can tell.
    bool isSameAs(const Value &other) const
    {
        return m_state == other.m_state && (m_text == other.m_text || (isSecret() && isSameStored(other)));
    }

private:
    enum class State : std::uint8_t { Plain, Sealed, Unmarking };

    bool isSameStored(const Value &other) const;

    std::string m_text;
    State m_state = State::Plain;
};

} // namespace leto
