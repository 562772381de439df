#include "tests/core/guard/stage.h"

#include "core/model/requests/secret_requests.h"
#include "core/secrets/sealing.h"

namespace leto::test {

Snapshot withSecret(Backend &backend, std::string_view address, std::string_view pairs, const std::string &key)
{
    Snapshot items = snapshotOf(pairs);
    const std::string publicKey = must(ask(backend, request::MakeSecretKey{})).publicKey;
    items.put({must(sealItem(*items.find(key), publicKey, addressOf(address))), nullptr});
    return items;
}

} // namespace leto::test
