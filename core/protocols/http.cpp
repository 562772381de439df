#include "core/protocols/http.h"

#include "core/wire/encode.h"

namespace leto::http {

std::string_view Request::path() const
{
    return std::string_view(target).substr(0, target.find('?'));
}

std::string_view Request::query() const
{
    return std::string_view(target).substr(std::min(path().size() + 1, target.size()));
}

std::string_view Request::header(std::string_view name) const
{
    const auto found =
        std::ranges::find_if(headers, [name](const auto &header) { return sameName(header.first, name); });
    return found == headers.end() ? std::string_view() : found->second;
}

Response jsonResponse(std::string body)
{
    return {.body = std::make_shared<const std::string>(std::move(body)), .headers = {{"Cache-Control", "no-store"}}};
}

Response errorResponse(const Error &error, std::optional<int> status)
{
    Response response = jsonResponse(wire::encodeError(error));
    response.status = status.value_or(wire::httpStatusOf(error.kind));
    if (error.kind == ErrorKind::Unauthenticated)
        response.headers.emplace_back("WWW-Authenticate", "Bearer");
    if (error.kind == ErrorKind::Busy || error.kind == ErrorKind::Unavailable)
        response.headers.emplace_back("Retry-After", "1");
    return response;
}

} // namespace leto::http
