#pragma once

#include "app/cli/session.h"
#include "core/compare/drift.h"

namespace leto::cli {

/// Finds out who last changed each key.
Result<> attribute(Session &session, NamespaceDrift &drift);

void printDrift(Output &output, std::span<const NamespaceDrift> drifts);
/// The member "drift": an array with an object for each namespace that has drifted. Also "gray" and, if there
/// are any, "uncompared".
void writeDrift(JsonWriter &json, std::span<const NamespaceDrift> drifts);

} // namespace leto::cli
