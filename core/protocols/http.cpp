#include "core/protocols/http.h"

#include "core/text/characters.h"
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

bool Request::acceptsGzip() const
{
    for (std::string_view codings = header("Accept-Encoding"); !codings.empty();) {
        std::string_view weight = takePart(codings, ',');
        // The weight is such as "q=0.5", and zero refuses the coding.
        if (sameName(trimmed(takePart(weight, ';')), "gzip"))
            return weight.empty() || weight.find_first_of("123456789") != std::string_view::npos;
    }
    return false;
}

std::size_t Response::size() const
{
    std::size_t bytes = lead.size() + (body ? body->size() : 0) + tail.size();
    for (const std::string_view piece : pieces ? std::span(*pieces) : std::span<const std::string_view>())
        bytes += piece.size();
    return bytes;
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
