#pragma once

#include "core/model/address.h"
#include "core/model/items/item.h"

#include <vector>

namespace leto {

/// What an application is served of one namespace, with secrets in clear.
struct ServedCopy {
    Address address;
    std::optional<DocumentKind> kind{};
    /// Of a document, its text under DocumentKey.
    std::vector<ItemPtr> items{};
    bool hasSecrets = false;
    /// How the server names this content, and what it wants back once that is applied. Empty with an account.
    std::string releaseKey{};
    std::string receipt{};

    /// Of a document.
    std::string text() const;
    /// A table's items, or a document's keys as an application has them whose Spring profile is `section`. A document
    /// with profiles needs one, or "default" for none. Errors name the address.
    Result<std::vector<ItemPtr>> keys(const std::string &section) const;
};

/// One for each address that was asked for, in that order.
using ServedCopies = std::vector<ServedCopy>;

} // namespace leto
