#pragma once

#include "core/protocols/spring/files.h"

namespace leto::spring {

/// The member "propertySources" and the end of its object: the sections that hold for the client, strongest first. It
/// fails with ErrorKind::Forbidden if the files add a profile that names another environment.
Result<std::string> compose(const std::string &app, const Admitted &admitted, std::span<const File> files);

} // namespace leto::spring
