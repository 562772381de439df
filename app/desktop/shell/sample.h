#pragma once

#include "core/model/address.h"

#include <functional>

namespace leto {

class Workspace;

/// Fills an empty store with a few apps and their history, then calls `done` with the namespace to start in.
void addSample(Workspace &workspace, QObject *context, std::function<void(Result<Address>)> done);

} // namespace leto
