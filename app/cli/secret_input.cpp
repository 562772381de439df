#include "app/cli/secret_input.h"

#include "core/platform/terminal.h"

#include <iostream>

namespace leto::cli {

Result<std::string> readSecret(Session &session, const QString &prompt)
{
    const platform::HiddenInput hidden;
    if (platform::isTerminal(stdin)) {
        session.err.write(toUtf8(prompt + u' '));
        std::ignore = session.err.flush();
    }
    std::string line;
    if (!std::getline(std::cin, line))
        return fail(ErrorKind::Invalid, QObject::tr("Give the password on standard input"));
    if (line.ends_with('\r'))
        line.pop_back();
    return line;
}

} // namespace leto::cli
