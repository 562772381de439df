#include "core/model/item.h"

#include "core/model/secret_text.h"

namespace leto {

bool sameValue(const Item &a, const Item &b)
{
    if (a.secret != b.secret)
        return false;
    if (a.value == b.value)
        return true;
    if (!a.secret)
        return false;
    const auto tagOf = [](const Item &item) {
        const auto parts = SealedParts::of(item.value);
        const bool isTagged = parts && parts->kind == SealKind::Stored && !parts->unmarks;
        return isTagged ? parts->nonce.substr(0, SealedParts::TagDigits) : std::string_view();
    };
    const std::string_view tag = tagOf(a);
    return !tag.empty() && tag == tagOf(b);
}

} // namespace leto
