#pragma once

#include "core/protocols/api.h"

namespace leto::test {

/// Waits for the API's answer, with no socket between.
http::Response answerOf(Api &api, http::Request request);

} // namespace leto::test
