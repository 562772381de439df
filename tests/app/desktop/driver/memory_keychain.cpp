#include "tests/app/desktop/driver/memory_keychain.h"

namespace leto::test {
namespace {

template<typename T>
Reply<T> answerIf(bool isPossible, Result<T> result)
{
    return QtFuture::makeReadyFuture(isPossible ? std::move(result)
                                                : Result<T>(Failure(Error{ErrorKind::Unavailable, {}})));
}

} // namespace

Reply<std::string> MemoryKeychain::read(const QString &key)
{
    const bool isKept = m_entries && m_entries->contains(key);
    return answerIf<std::string>(isKept, isKept ? m_entries->at(key) : std::string());
}

Reply<> MemoryKeychain::write(const QString &key, const std::string &token)
{
    if (m_entries)
        (*m_entries)[key] = token;
    return answerIf<void>(m_entries.has_value(), {});
}

Reply<> MemoryKeychain::remove(const QString &key)
{
    return answerIf<void>(m_entries && m_entries->erase(key) > 0, {});
}

} // namespace leto::test
