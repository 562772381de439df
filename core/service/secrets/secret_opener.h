#pragma once

#include "core/service/secrets/secret_sources.h"

#include <unordered_set>

namespace leto::service {

/// Opens the sealed values of one call, each once, and knows which of them the caller may learn anything of.
class SecretOpener {
public:
    explicit SecretOpener(Call &call) : m_call(&call) {}

    void noteSentInClear(std::string sealed) { m_sentInClear.insert(std::move(sealed)); }

    /// Asks for no rights.
    Result<const OpenedSecret *> open(const Item &item);
    /// The clear value, plain or secret. Nothing unless the caller may reveal it, or has just sent it in clear.
    Result<std::optional<std::string>> valueIfKnown(const Item &item);

private:
    Call *m_call;
    /// Both by sealed text.
    std::unordered_set<std::string> m_sentInClear;
    std::unordered_map<std::string, OpenedSecret> m_opened;
};

} // namespace leto::service
