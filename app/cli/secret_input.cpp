#include "app/cli/secret_input.h"

#include "core/platform/terminal.h"

namespace leto::cli {

Result<std::string> readSecret(Session &session, const QString &prompt)
{
    const platform::HiddenInput hidden;
    if (platform::isTerminal(stdin)) {
        session.err.write(toUtf8(prompt + u' '));
        std::ignore = session.err.flush();
    }
    std::string line = platform::readLine();
    if (line.empty())
        return fail(ErrorKind::Invalid, QObject::tr("Give the password on standard input"));
    for (const char end : {'\n', '\r'}) {
        if (line.ends_with(end))
            line.pop_back();
    }
    return line;
}

Result<std::string> readNewPassword(Session &session)
{
    LETO_TRY(password, readSecret(session, QObject::tr("New password:")));
    if (session.dialogue() && readSecret(session, QObject::tr("Confirm password:")).value_or("") != password)
        return fail(ErrorKind::Invalid, QObject::tr("The two passwords differ"));
    return std::move(password);
}

} // namespace leto::cli
