#include "core/service/access/guess_limit.h"

#include "core/model/limits.h"

namespace leto {
namespace {

/// A directory takes all spellings of a name for the same.
std::string throttleKey(std::string_view user)
{
    return toUtf8(toQString(user)
                      .normalized(QString::NormalizationForm_KC)
                      .simplified()
                      .toCaseFolded()
                      .left(limits::NameCharacters));
}

} // namespace

Result<> GuessLimit::admit(std::string_view user, const std::string &source)
{
    const std::string key = throttleKey(user);
    auto wait = m_byUserAndSource.attempt(key + ' ' + source);
    wait = wait ? wait : m_bySource.attempt(source);
    wait = wait ? wait : m_byUser.attempt(key);
    if (wait)
        return fail(ErrorKind::Busy, QObject::tr("Too many wrong passwords. Try again in %1 s"), wait->count());
    return {};
}

void GuessLimit::refund(std::string_view user, const std::string &source)
{
    const std::string key = throttleKey(user);
    m_byUserAndSource.refund(key + ' ' + source);
    m_bySource.refund(source);
    m_byUser.refund(key);
}

} // namespace leto
