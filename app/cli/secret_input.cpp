#include "app/cli/secret_input.h"

#include <iostream>

#include <termios.h>
#include <unistd.h>

namespace leto::cli {

Result<std::string> readSecret(Session &session, const QString &prompt)
{
    termios before{};
    const bool isTerminal = tcgetattr(STDIN_FILENO, &before) == 0;
    if (isTerminal) {
        termios silent = before;
        silent.c_lflag = (silent.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
        tcsetattr(STDIN_FILENO, TCSANOW, &silent);
        session.err.write(toUtf8(prompt + u' '));
        std::ignore = session.err.flush();
    }
    std::string line;
    const bool given = static_cast<bool>(std::getline(std::cin, line));
    if (isTerminal)
        tcsetattr(STDIN_FILENO, TCSANOW, &before);
    if (!given)
        return fail(ErrorKind::Invalid, QObject::tr("Give the password on standard input"));
    if (line.ends_with('\r'))
        line.pop_back();
    return line;
}

} // namespace leto::cli
