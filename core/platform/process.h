#pragma once

#include <QOperatingSystemVersion>
#include <QString>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace leto::platform {

/// Whether a socket can pass to another thread's event loop. Windows binds it to the first for good.
inline constexpr bool CanMoveSockets = QOperatingSystemVersion::currentType() != QOperatingSystemVersion::Windows;

/// The account that the process runs under.
std::string userName();

/// Raises the limit on open files as far as the process may, and returns it. Nothing if it is not known.
std::optional<std::size_t> raiseOpenFilesLimit();

/// The arguments after the program's name. They are meant to be UTF-8, but nothing has been replaced if they are not.
std::vector<std::string> arguments(int argc, char **argv);

/// Makes the standard streams pass bytes as they are, with no line ends changed. A closed one stays unusable, but no
/// file that is opened later takes its number and receives what is printed.
void prepareStandardStreams();

/// Prints a line to standard error or, for a program that Windows has started without one, shows it in a box.
void reportFailure(const QString &message);

/// Ends the process with no destructor run and nothing flushed.
[[noreturn]] void exitAtOnce(int status);

/// For main() to return, once all its objects are gone. On Windows it flushes and ends the process itself: exit() would
/// kill threads that are just ending, and MinGW's libraries could then wait forever for a lock that one of them held.
int finishProcess(int status);

} // namespace leto::platform
