#include "core/model/secret_text.h"

#include <QRegularExpression>

namespace leto {
namespace {

constexpr std::string_view UnmarkPrefix = "unmark.";

ItemPtr withMask(const ItemPtr &item)
{
    return item ? makeItem({item->key, std::string(SecretMask), item->comment, item->type, item->secret}) : nullptr;
}

bool isSecretItem(const ItemPtr &item)
{
    return item && item->secret;
}

} // namespace

bool standsForSecret(std::string_view text)
{
    // Editors end a document with a line break.
    while (text.ends_with('\n') || text.ends_with('\r'))
        text.remove_suffix(1);
    return text == SecretMask || text == SecretPlaceholder;
}

std::string_view shownValue(const Item &item)
{
    return item.secret ? SecretMask : std::string_view(item.value);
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
    if (isUnmarking(*entry.wanted))
        return SecretStep::Unmark;
    if (!entry.base)
        return SecretStep::Set;
    if (!entry.base->secret || wasPlain(*entry.base))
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
    Item item = secret;
    if (item.secret && !isUnmarking(item))
        item.value.insert(0, UnmarkPrefix);
    return makeItem(std::move(item));
}

bool isUnmarking(const Item &item)
{
    return item.secret && item.value.starts_with(UnmarkPrefix);
}

bool looksLikeSecret(std::string_view key)
{
    // Only the last word counts: "password.min-length" and "token.ttl" are settings about secrets.
    static const QRegularExpression pattern(
        QStringLiteral("(pass(word|wd|phrase)|pwd|(?<![a-z])pass|secret|token|credentials?"
                       "|(api|access|secret|private|signing|encryption|master|app)[._-]?key)[._-]?\\d*\\z"),
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(toQString(key)).hasMatch();
}

std::optional<SealedParts> SealedParts::of(std::string_view sealed)
{
    constexpr std::size_t KeyIdAt = Prefix.size() + 2;
    constexpr std::size_t NonceAt = KeyIdAt + KeyIdDigits + 1;
    constexpr std::size_t BoxAt = NonceAt + NonceDigits + 1;
    const bool unmarks = sealed.starts_with(UnmarkPrefix);
    sealed.remove_prefix(unmarks ? UnmarkPrefix.size() : 0);
    if (sealed.size() <= BoxAt || !sealed.starts_with(Prefix) || sealed[KeyIdAt - 1] != '.'
        || sealed[NonceAt - 1] != '.' || sealed[BoxAt - 1] != '.')
        return std::nullopt;
    const auto kind = static_cast<SealKind>(sealed[Prefix.size()]);
    if (kind != SealKind::Sent && kind != SealKind::WasPlain && kind != SealKind::Stored)
        return std::nullopt;
    return SealedParts{kind, unmarks, sealed.substr(KeyIdAt, KeyIdDigits), sealed.substr(NonceAt, NonceDigits),
                       sealed.substr(BoxAt)};
}

std::string SealedParts::toString() const
{
    std::string text(unmarks ? UnmarkPrefix : "");
    text.append(Prefix).append(1, static_cast<char>(kind));
    for (const std::string_view part : {keyId, nonce, box})
        text.append(1, '.').append(part);
    return text;
}

bool wasPlain(const Item &item)
{
    const auto parts = item.secret ? SealedParts::of(item.value) : std::nullopt;
    return parts && parts->kind == SealKind::WasPlain;
}

bool onlyMarks(const Entry &entry)
{
    if (!entry.base || !wasPlain(*entry.base) || !isSecretItem(entry.wanted))
        return false;
    const auto wanted = SealedParts::of(entry.wanted->value);
    return wanted
        && wanted->nonce.starts_with(SealedParts::of(entry.base->value)->nonce.substr(0, SealedParts::TagDigits));
}

ItemPtr withSealedValue(const Item &item, std::string sealed)
{
    return makeItem({item.key, std::move(sealed), item.comment, item.type, true});
}

} // namespace leto
