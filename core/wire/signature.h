#pragma once

#include <string>

namespace leto {

/// How an application signs a read: Base64 of the HMAC-SHA1 of the timestamp, a line feed and the target, which is the
/// path and query as sent.
std::string signRead(std::string_view secret, std::string_view timestamp, std::string_view target);

} // namespace leto
