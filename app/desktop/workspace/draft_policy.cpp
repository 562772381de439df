#include "app/desktop/workspace/draft_policy.h"

#include "core/formats/document.h"
#include "core/model/change/validate.h"
#include "core/model/items/secret_text.h"
#include "core/secrets/sealing.h"

namespace leto {

std::optional<DraftPolicy> DraftPolicy::updated(const Catalog &catalog, const Capabilities &capabilities,
                                                const Address &address) const
{
    std::vector<Rule> own;
    std::ranges::copy_if(catalog.rules, std::back_inserter(own),
                         [&](const Rule &rule) { return ruleCovers(rule, address); });
    const auto tied = [](const BackendLimits &of) { return std::tie(of.key, of.value, of.comment, of.keysIgnoreCase); };
    if (own == ruleList && tied(capabilities.limits) == tied(limits)
        && capabilities.has(Feature::Secrets) == allowsSecrets && catalog.publicKey == publicKey)
        return {};
    return DraftPolicy{RuleSet(own, address), own,       capabilities.limits, capabilities.has(Feature::Secrets),
                       catalog.publicKey,     secretKeys};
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

Result<> DraftPolicy::checkSecret(const Item &clear, const Address &address) const
{
    // Once it is sealed, nobody would see that the mask was edited instead of replaced.
    if (clear.value.plainOrEmpty().find(SecretMask) != std::string::npos
        || clear.value.plainOrEmpty().find(SecretPlaceholder) != std::string::npos)
        return fail(ErrorKind::Invalid, QObject::tr("The value holds the mask of a secret"));
    LETO_CHECK(validateSecretValue(clear.value.plainOrEmpty(), clear.type));
    if (const auto kind = address.documentKind()) {
        if (const auto fault = findSyntaxFault(*kind, clear.value.plainOrEmpty()))
            return fail(ErrorKind::Invalid, QObject::tr("The document's syntax is wrong in line %1"), fault->line);
    }
    return rules.checkValue(clear.key, clear.value.plainOrEmpty());
}

} // namespace leto
