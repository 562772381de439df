#include "core/service/access/credentials.h"

#include "core/model/change/digest.h"

#include <sodium.h>

#include <array>

namespace leto {
namespace {

void initialiseSodium()
{
    static const bool ready = sodium_init() >= 0;
    if (!ready)
        qFatal("libsodium cannot start");
}

} // namespace

std::string newTokenSecret()
{
    initialiseSodium();
    QByteArray bytes(32, 0);
    randombytes_buf(bytes.data(), bytes.size());
    return "leto_" + bytes.toHex().toStdString();
}

std::string hashToken(std::string_view secret)
{
    return digest(secret);
}

Result<> validatePassword(std::string_view password)
{
    constexpr std::size_t Shortest = 8;
    constexpr std::size_t Longest = 256;
    if (const auto fault = findTextFault(password))
        return fail(ErrorKind::Invalid, QObject::tr("The password %1"), *fault);
    if (const std::size_t length = countCharacters(password); length < Shortest || length > Longest)
        return fail(ErrorKind::Invalid, QObject::tr("A password must have %1 to %2 characters"), Shortest, Longest);
    return {};
}

Result<std::string> hashPassword(std::string_view password)
{
    initialiseSodium();
    std::array<char, crypto_pwhash_STRBYTES> hash{};
    if (crypto_pwhash_str_alg(hash.data(), password.data(), password.size(), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                              crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13)
        != 0)
        return fail(ErrorKind::Unavailable, QObject::tr("There is not enough memory to hash a password"));
    return std::string(hash.data());
}

bool verifyPassword(const std::string &hash, std::string_view password)
{
    initialiseSodium();
    if (hash.empty()) {
        std::ignore = hashPassword(password);
        return false;
    }
    return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

} // namespace leto
