#pragma once

#include "core/protocols/http.h"

#include <boost/beast/http/basic_parser.hpp>

namespace leto {

/// Beast's parser, filling an http::Request. It stops after the head, so that the body can be refused unread.
class RequestParser : public boost::beast::http::basic_parser<true> {
public:
    static constexpr std::uint32_t HeadLimit = 16 * 1024;

    RequestParser();

    http::Request request;
    bool isHttp10 = false;

private:
    using Code = boost::beast::error_code;
    using Text = boost::beast::string_view;

    void on_request_impl(boost::beast::http::verb, Text method, Text target, int version, Code &) override;
    void on_field_impl(boost::beast::http::field, Text name, Text value, Code &) override;
    std::size_t on_body_impl(Text body, Code &) override;
    std::size_t on_chunk_body_impl(std::uint64_t, Text body, Code &error) override;

    void on_response_impl(int, Text, int, Code &) override {}
    void on_header_impl(Code &) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t> &, Code &) override {}
    void on_chunk_header_impl(std::uint64_t, Text, Code &) override {}
    void on_finish_impl(Code &) override {}
};

/// Replaces `head` with the status line and headers of a response.
void renderHead(std::string &head, const http::Response &response, bool keepAlive, bool isHttp10);

} // namespace leto
