#include "core/identity/identity_provider.h"

#include "core/formats/files.h"
#include "core/text/encoding.h"

namespace leto {

void IdentityProvider::askInTurn(std::span<service::Recheck> rechecks, QDeadlineTimer deadline,
                                 std::string_view idPrefix,
                                 const std::function<Answer(std::string_view id, ProviderPerson &known)> &ask)
{
    Result<> outage;
    for (service::Recheck &recheck : rechecks) {
        if (outage && deadline.hasExpired())
            outage = fail(ErrorKind::Unavailable, QObject::tr("The identity provider is too slow to confirm everyone"));
        const std::string_view id = recheck.known.id;
        if (!outage)
            recheck.answer = Failure(outage.error());
        else if (!id.starts_with(idPrefix))
            recheck.answer =
                fail(ErrorKind::Invalid, QObject::tr("%1 is from another identity provider"), recheck.lease.user);
        else
            recheck.answer = ask(id.substr(idPrefix.size()), recheck.known);
        if (!recheck.answer && recheck.answer.error().kind == ErrorKind::Unavailable)
            outage = Failure(recheck.answer.error());
    }
}

Result<std::string> readSecretFile(const std::string &path)
{
    if (path.empty())
        return std::string();
    LETO_TRY(bytes, readFile(toQString(path)));
    Result<std::string> decoded = decodeText(bytes);
    if (!decoded)
        return failAt(toQString(path), decoded.error());
    std::string &text = *decoded;
    text.resize(std::min(text.find_first_of("\r\n"), text.size()));
    if (text.empty())
        return fail(ErrorKind::Invalid, QObject::tr("The first line of %1 is empty"), path);
    return std::move(text);
}

} // namespace leto
