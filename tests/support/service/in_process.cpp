#include "tests/support/service/in_process.h"

#include <future>

namespace leto::test {
namespace {

class AwaitedExchange : public http::Exchange {
public:
    void respond(http::Response response) override { promise.set_value(std::move(response)); }
    std::promise<http::Response> promise;
};

} // namespace

http::Response answerOf(Api &api, http::Request request)
{
    const auto exchange = std::make_shared<AwaitedExchange>();
    std::future<http::Response> answer = exchange->promise.get_future();
    api.handle(std::move(request), exchange);
    return answer.get();
}

} // namespace leto::test
