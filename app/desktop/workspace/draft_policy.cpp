#include "app/desktop/workspace/draft_policy.h"

#include "core/model/change/validate.h"
#include "core/model/items/secret_text.h"
#include "core/secrets/seal_keys.h"
#include "core/secrets/sealing.h"

namespace leto {

std::optional<DraftPolicy> DraftPolicy::updated(const Catalog &catalog, const Capabilities &capabilities,
                                                const Address &address, bool forDocument) const
{
    const BackendLimits ownLimits = forDocument ? BackendLimits() : capabilities.limits;
    std::vector<Rule> own;
    std::ranges::copy_if(catalog.rules, std::back_inserter(own),
                         [&](const Rule &rule) { return ruleCovers(rule, address); });
    const auto tied = [](const BackendLimits &of) { return std::tie(of.key, of.value, of.comment, of.keysIgnoreCase); };
    if (own == ruleList && tied(ownLimits) == tied(limits) && capabilities.has(Feature::Secrets) == allowsSecrets
        && catalog.publicKey == publicKey)
        return {};
    return DraftPolicy{RuleSet(own, address), own,       ownLimits, capabilities.has(Feature::Secrets),
                       catalog.publicKey,     secretKeys};
}

bool DraftPolicy::wouldListSecret(std::string_view key) const
{
    return wouldBeSecret(secretKeys, key);
}

Result<> DraftPolicy::checkKey(std::string_view key) const
{
    LETO_CHECK(validateKey(key));
    return limits.checkKey(key);
}

Result<> DraftPolicy::checkComment(std::string_view comment) const
{
    LETO_CHECK(validateComment(comment));
    return limits.checkComment(comment);
}

Result<> DraftPolicy::checkValue(const Item &item, const ItemPtr &base) const
{
    LETO_CHECK(validateValue(item.value.plainOrEmpty(), item.type));
    LETO_CHECK(limits.checkValue(item.value.plainOrEmpty()));
    if (base && base->key == item.key && sameValue(*base, item))
        return {};
    return rules.checkValue(item.key, item.value.plainOrEmpty());
}

Result<> DraftPolicy::checkSecret(const Item &clear) const
{
    // Once it is sealed, nobody would see that the mask was edited instead of replaced.
    if (clear.value.plainOrEmpty().find(SecretMask) != std::string::npos
        || clear.value.plainOrEmpty().find(SecretPlaceholder) != std::string::npos)
        return fail(ErrorKind::Invalid, QObject::tr("The value holds the mask of a secret"));
    LETO_CHECK(validateSecretValue(clear.value.plainOrEmpty(), clear.type));
    return rules.checkValue(clear.key, clear.value.plainOrEmpty());
}

} // namespace leto
