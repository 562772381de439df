#include "core/secrets/credential.h"

namespace leto {
namespace {

/// Neither an address nor an id, so no right on a namespace opens a credential.
constexpr std::string_view CredentialOwner = "a credential";

} // namespace

bool isSealedCredential(std::string_view stored)
{
    return stored.starts_with(SealedCredentialPrefix);
}

std::string sealCredential(std::string_view clear, const KeyRing &ring)
{
    return std::string(SealedCredentialPrefix) + ring.conceal(SealKind::Sent, clear, CredentialOwner, newId());
}

Result<std::string> sealCredential(std::string_view clear, std::string_view publicKey)
{
    LETO_TRY(channel, box::channelTo(publicKey));
    box::Nonce nonce{};
    box::fillRandomly(nonce);
    return std::string(SealedCredentialPrefix) + box::seal(channel, SealKind::Sent, nonce, CredentialOwner, clear);
}

Result<std::string> openCredential(std::string_view stored, const KeyRing &ring)
{
    if (!isSealedCredential(stored))
        return std::string(stored);
    LETO_TRY(content, ring.open(stored.substr(SealedCredentialPrefix.size())));
    if (content.owner != CredentialOwner)
        return fail(ErrorKind::Invalid, QObject::tr("The sealed value is damaged"));
    return std::move(content.value);
}

} // namespace leto
