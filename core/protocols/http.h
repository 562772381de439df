#pragma once

#include "core/model/result.h"

/// HTTP as values. The listener makes and sends them; nothing here knows a socket.
namespace leto::http {

using Headers = std::vector<std::pair<std::string, std::string>>;

inline constexpr std::string_view JsonInUtf8 = "application/json;charset=UTF-8";

struct Request {
    std::string method;
    /// The path and query as sent.
    std::string target;
    Headers headers{};
    std::string body{};
    /// The address of the client.
    std::string source{};
    /// It came through a trusted proxy.
    bool isProxied = false;
    bool isTls = false;

    std::string_view path() const;
    std::string_view query() const;
    /// The first header of that name, in any letter case; empty if there is none.
    std::string_view header(std::string_view name) const;
    bool acceptsGzip() const;
};

struct Response {
    int status = 200;
    /// Shared, so that one rendering can go to many clients. Null for none.
    std::shared_ptr<const std::string> body{};
    std::string_view contentType = "application/json";
    Headers headers{};
    /// Goes before the body: the little that differs between the clients who share it.
    std::string lead{};
    /// In place of `body`, a large one in pieces. The pointer keeps their bytes alive.
    std::shared_ptr<const std::vector<std::string_view>> pieces{};
    /// Goes last.
    std::string tail{};

    /// Of all that follows the head.
    std::size_t size() const;
};

Response jsonResponse(std::string body);
/// With the status of the error's kind, unless another is given.
Response errorResponse(const Error &error, std::optional<int> status = {});

/// The way back to the client of one request. Thread-safe.
class Exchange {
public:
    virtual ~Exchange() = default;

    /// Called once.
    virtual void respond(Response response) = 0;
    /// Says that the answer will be long in coming, so it is worth noticing if the client leaves.
    virtual void hold() {}
    virtual bool isAbandoned() const { return false; }
};
using ExchangePtr = std::shared_ptr<Exchange>;

} // namespace leto::http
