#include "core/model/items/secret_text.h"

#include <QRegularExpression>

namespace leto {
namespace {

ItemPtr withMask(const ItemPtr &item)
{
    return item ? withValue(*item, Value::decode(std::string(SecretMask), item->isSecret())) : nullptr;
}

bool isSecretItem(const ItemPtr &item)
{
    return item && item->isSecret();
}

} // namespace

bool standsForSecret(std::string_view text)
{
    // Editors end a document with a line break.
    while (text.ends_with('\n') || text.ends_with('\r'))
        text.remove_suffix(1);
    return text == SecretMask || text == SecretPlaceholder;
}

ItemPtr exported(const ItemPtr &item)
{
    return isSecretItem(item) ? makeItem({item->key, std::string(SecretPlaceholder), item->comment}) : item;
}

bool holdsSecret(const Entry &entry)
{
    return isSecretItem(entry.base) || isSecretItem(entry.wanted);
}

Entry masked(Entry entry)
{
    if (holdsSecret(entry)) {
        entry.base = withMask(entry.base);
        entry.wanted = withMask(entry.wanted);
    }
    return entry;
}

Conflict masked(Conflict conflict)
{
    if (isSecretItem(conflict.base) || isSecretItem(conflict.theirs) || isSecretItem(conflict.mine)) {
        for (ItemPtr *item : {&conflict.base, &conflict.theirs, &conflict.mine})
            *item = withMask(*item);
    }
    return conflict;
}

SecretStep secretStepOf(const Entry &entry)
{
    if (!entry.wanted || !holdsSecret(entry))
        return SecretStep::None;
    if (entry.wanted->value.isUnmarking())
        return SecretStep::Unmark;
    if (!entry.base)
        return SecretStep::Set;
    if (!entry.base->isSecret() || wasPlain(*entry.base))
        return SecretStep::Mark;
    return sameValue(*entry.base, *entry.wanted) ? SecretStep::None : SecretStep::Set;
}

QString describeSecretStep(SecretStep step)
{
    switch (step) {
    case SecretStep::None:
        break;
    case SecretStep::Set:
        return QObject::tr("new secret value");
    case SecretStep::Mark:
        return QObject::tr("becomes secret");
    case SecretStep::Unmark:
        return QObject::tr("no longer secret");
    }
    return {};
}

ItemPtr unmarked(const Item &secret)
{
    return withValue(secret, secret.value.withUnmarking(true));
}

bool looksLikeSecret(std::string_view key)
{
    // Every new key of every submit comes here, and the end of most settles it.
    const std::string_view name = key.substr(0, key.find_last_not_of("0123456789._-") + 1);
    constexpr std::array<std::string_view, 10> Endings{"key", "ord", "swd", "ase", "pwd",
                                                       "ass", "ret", "ken", "ial", "als"};
    const std::string ending = folded(name.substr(name.size() - std::min<std::size_t>(name.size(), 3)));
    if (std::ranges::count(Endings, ending) == 0)
        return false;
    // Only the last word counts: "password.min-length" and "token.ttl" are settings about secrets.
    static const QRegularExpression pattern(
        QStringLiteral("(pass(word|wd|phrase)|pwd|(?<![a-z])pass|secret|token|credentials?"
                       "|(api|access|secret|private|signing|encryption|master|app)[._-]?key)[._-]?\\d*\\z"),
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(toQString(key)).hasMatch();
}

bool wasPlain(const Item &item)
{
    return item.value.isSealedAs(SealKind::WasPlain);
}

ItemPtr withSealedValue(const Item &item, std::string sealed)
{
    return withValue(item, Value::decode(std::move(sealed), true));
}

bool isCiphertext(const ItemPtr &item)
{
    return item
        && (item->value.plainOrEmpty().starts_with("{cipher}")
            || item->value.plainOrEmpty().starts_with("ENC[AES256_GCM,"));
}

} // namespace leto
