#include "app/server/request_parser.h"

#include <boost/beast/http/status.hpp>

namespace leto {

RequestParser::RequestParser()
{
    header_limit(HeadLimit);
    // The limit depends on the route, so the connection keeps it.
    body_limit(boost::none);
}

void RequestParser::on_request_impl(boost::beast::http::verb, Text method, Text target, int version, Code &)
{
    request.method.assign(method.data(), method.size());
    request.target.assign(target.data(), target.size());
    request.headers.reserve(8);
    // The absolute form, as sent to a proxy. Its host counts, and not the Host header, which comes after it.
    const std::size_t scheme = request.target.starts_with('/') ? std::string::npos : request.target.find("://");
    if (scheme != std::string::npos
        && (sameName(request.target.substr(0, scheme), "http")
            || sameName(request.target.substr(0, scheme), "https"))) {
        const std::size_t path = std::min(request.target.find_first_of("/?", scheme + 3), request.target.size());
        request.headers.emplace_back("Host", request.target.substr(scheme + 3, path - scheme - 3));
        request.target.replace(0, path, request.target[path] == '/' ? "" : "/");
    }
    isHttp10 = version == 10;
}

void RequestParser::on_field_impl(boost::beast::http::field, Text name, Text value, Code &)
{
    // The trailers of a chunked body come here too, after the request has been judged by its head.
    if (!is_header_done())
        request.headers.emplace_back(name, value);
}

std::size_t RequestParser::on_body_impl(Text body, Code &)
{
    request.body.append(body.data(), body.size());
    return body.size();
}

std::size_t RequestParser::on_chunk_body_impl(std::uint64_t, Text body, Code &error)
{
    return on_body_impl(body, error);
}

void renderHead(std::string &head, const http::Response &response, bool keepAlive, bool isHttp10)
{
    const auto reason = boost::beast::http::obsolete_reason(static_cast<boost::beast::http::status>(response.status));
    head.clear();
    head.append("HTTP/1.1 ").append(std::to_string(response.status)).append(" ").append(reason.data(), reason.size());
    if (response.body || response.pieces)
        head.append("\r\nContent-Type: ").append(response.contentType).append("\r\nX-Content-Type-Options: nosniff");
    if (response.status != 304)
        head.append("\r\nContent-Length: ").append(std::to_string(response.size()));
    for (const auto &[name, value] : response.headers)
        head.append("\r\n").append(name).append(": ").append(value);
    if (!keepAlive)
        head.append("\r\nConnection: close");
    else if (isHttp10)
        head.append("\r\nConnection: keep-alive");
    head.append("\r\n\r\n");
}

} // namespace leto
