#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace leto::platform {

/// The account that the process runs under.
std::string userName();

/// Raises the limit on open files as far as the process may, and returns it. Nothing if it is not known.
std::optional<std::size_t> raiseOpenFilesLimit();

/// A file that is opened later must not take the number of a closed standard stream and receive what is printed. Using
/// the stream still fails afterwards.
void occupyClosedStreams();

} // namespace leto::platform
