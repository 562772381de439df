#include "core/client/capabilities.h"

namespace leto {
namespace {

Result<> checkLength(std::string_view text, std::size_t limit, const QString &refusal)
{
    if (limit == 0 || text.size() <= limit || std::cmp_less_equal(toQString(text).size(), limit))
        return {};
    return fail(ErrorKind::Invalid, refusal, limit);
}

} // namespace

Result<> BackendLimits::checkKey(std::string_view text) const
{
    return checkLength(text, key, QObject::tr("The key is longer than this server's limit of %1 characters"));
}

Result<> BackendLimits::checkValue(std::string_view text) const
{
    return checkLength(text, value, QObject::tr("The value is longer than this server's limit of %1 characters"));
}

Result<> BackendLimits::checkComment(std::string_view text) const
{
    return checkLength(text, comment, QObject::tr("The comment is longer than this server's limit of %1 characters"));
}

Result<> BackendLimits::checkTitle(std::string_view text) const
{
    return checkLength(text, title, QObject::tr("The title is longer than this server's limit of %1 characters"));
}

Result<> Capabilities::require(Feature feature) const
{
    if (has(feature))
        return {};
    return Failure(Error{ErrorKind::Invalid, whyNot(feature)});
}

} // namespace leto
