#include "core/protocols/apollo_config/client_access.h"

#include <QThreadStorage>

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>

#include <charconv>

namespace leto {
namespace {

constexpr std::chrono::milliseconds LargestClockError = std::chrono::seconds(60);

const unsigned char *bytesAt(std::string_view text)
{
    return reinterpret_cast<const unsigned char *>(text.data());
}

/// signRead() for a server, which keeps OpenSSL's state: setting that up takes several times as long as the hashing.
class Signer {
public:
    static constexpr std::size_t Length = 28;
    using Signature = std::array<char, Length + 1>;

    Signer()
    {
        std::array<char, 5> digest{"SHA1"};
        const std::array parameters{OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
                                    OSSL_PARAM_construct_end()};
        if (!m_context || EVP_MAC_CTX_set_params(m_context.get(), parameters.data()) != 1)
            qFatal("OpenSSL has no HMAC-SHA1");
    }

    Signature sign(std::string_view secret, std::initializer_list<std::string_view> parts)
    {
        const bool isKeyed = secret == m_secret;
        bool sound =
            EVP_MAC_init(m_context.get(), isKeyed ? nullptr : bytesAt(secret), isKeyed ? 0 : secret.size(), nullptr)
            == 1;
        m_secret = secret;
        for (const std::string_view part : parts)
            sound = sound && (part.empty() || EVP_MAC_update(m_context.get(), bytesAt(part), part.size()) == 1);
        std::array<unsigned char, 20> mac{};
        std::size_t size = 0;
        if (!sound || EVP_MAC_final(m_context.get(), mac.data(), &size, mac.size()) != 1)
            qFatal("OpenSSL cannot compute an HMAC");
        Signature signature{};
        EVP_EncodeBlock(reinterpret_cast<unsigned char *>(signature.data()), mac.data(), static_cast<int>(size));
        return signature;
    }

    static Signer &ofThisThread()
    {
        static QThreadStorage<Signer> signers;
        return signers.localData();
    }

private:
    std::unique_ptr<EVP_MAC, decltype(&EVP_MAC_free)> m_mac{EVP_MAC_fetch(nullptr, "HMAC", nullptr), EVP_MAC_free};
    std::unique_ptr<EVP_MAC_CTX, decltype(&EVP_MAC_CTX_free)> m_context{m_mac ? EVP_MAC_CTX_new(m_mac.get()) : nullptr,
                                                                        EVP_MAC_CTX_free};
    std::string m_secret;
};

bool isTimely(std::string_view timestamp, Time now)
{
    std::int64_t sent = 0;
    const auto [end, fault] = std::from_chars(timestamp.data(), timestamp.data() + timestamp.size(), sent);
    const std::int64_t here = std::chrono::floor<std::chrono::milliseconds>(now).time_since_epoch().count();
    return fault == std::errc() && end == timestamp.data() + timestamp.size() && sent > here - LargestClockError.count()
        && sent < here + LargestClockError.count();
}

/// 0 if there is none.
std::int64_t findSigningKey(const http::Request &request, const ClientCall &call, const Gate &gate,
                            std::string_view proxyPrefix)
{
    const std::string_view authorization = request.header("Authorization");
    const std::string_view given = authorization.substr(authorization.rfind(':') + 1);
    if (given.size() != Signer::Length)
        return 0;
    const std::string_view timestamp = request.header("Timestamp");
    const std::string_view target = request.query().empty() ? request.path() : request.target;
    const auto keyFor = [&](std::string_view prefix, std::string_view rest) -> std::int64_t {
        for (const store::StoredKey &stored : gate.keys) {
            const auto wanted = Signer::ofThisThread().sign(stored.secret, {timestamp, "\n", prefix, rest});
            if (CRYPTO_memcmp(wanted.data(), given.data(), Signer::Length) == 0)
                return stored.key.id;
        }
        return 0;
    };
    // Most clients sign the whole path of their URL, which a proxy may shorten; some sign what follows their base URL.
    std::int64_t id = keyFor(proxyPrefix, target);
    if (id == 0 && !proxyPrefix.empty())
        id = keyFor({}, target);
    if (id == 0 && call.envPrefix > 0)
        id = keyFor({}, target.substr(call.envPrefix));
    return id;
}

} // namespace

Result<std::int64_t> admitReader(const http::Request &request, const ClientCall &call, const Gate &gate,
                                 const NetworkPolicy &policy, Time now)
{
    const std::int64_t key = gate.keys.empty() ? 0 : findSigningKey(request, call, gate, policy.pathPrefixFor(request));
    if (key != 0 && isTimely(request.header("Timestamp"), now))
        return key;
    const bool isFromOpenNetwork = policy.allowsUnsigned(request.source);
    if (isFromOpenNetwork && !gate.hasEnforced)
        return 0;
    if (key != 0)
        return fail(ErrorKind::Unauthenticated,
                    QObject::tr("The Timestamp is more than a minute away from the server's time, %1. Set the clock"),
                    toIsoString(now));
    const std::string scope = call.reader.app + '/' + call.reader.env;
    if (isFromOpenNetwork)
        return fail(ErrorKind::Unauthenticated,
                    QObject::tr("%1 has enforced an access key, and this read is not signed with a valid one. Give the "
                                "application the secret of a key, or make one with: letoctl access-key create %1"),
                    scope);
    return fail(ErrorKind::Unauthenticated,
                QObject::tr("This read is not signed with a valid access key. Give the application the secret that "
                            "\"letoctl access-key create %1\" prints, or start letod with --allow-unsigned and a "
                            "network that holds %2"),
                scope, request.source);
}

} // namespace leto
