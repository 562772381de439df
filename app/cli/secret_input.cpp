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

} // namespace leto::cli
