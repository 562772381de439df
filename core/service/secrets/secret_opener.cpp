#include "core/service/secrets/secret_opener.h"

namespace leto::service {

Result<const OpenedSecret *> SecretOpener::open(const Item &item)
{
    auto known = m_opened.find(item.value.encoded());
    if (known == m_opened.end()) {
        LETO_TRY(opened, openSecret(m_call->ledger, item));
        known = m_opened.emplace(item.value.encoded(), std::move(opened)).first;
    }
    return &known->second;
}

Result<std::optional<std::string>> SecretOpener::valueIfKnown(const Item &item)
{
    if (const std::string *text = item.value.plain())
        return std::optional(*text);
    LETO_TRY(opened, open(item));
    const bool mayKnow = opened->source.mayReveal(*m_call) || m_sentInClear.contains(item.value.encoded());
    return mayKnow ? std::optional(opened->value) : std::nullopt;
}

} // namespace leto::service
