#include "core/identity/oidc/signature.h"

#include <cjose/cjose.h>

#include <memory>

namespace leto {

bool isSignedBy(std::string_view token, std::string_view key)
{
    const std::unique_ptr<cjose_jwk_t, bool (*)(cjose_jwk_t *)> jwk(cjose_jwk_import(key.data(), key.size(), nullptr),
                                                                    cjose_jwk_release);
    const std::unique_ptr<cjose_jws_t, void (*)(cjose_jws_t *)> jws(
        cjose_jws_import(token.data(), token.size(), nullptr), cjose_jws_release);
    return jwk && jws && cjose_jws_verify(jws.get(), jwk.get(), nullptr);
}

} // namespace leto
