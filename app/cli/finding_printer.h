#pragma once

#include "app/cli/output.h"
#include "core/formats/json/json_writer.h"
#include "core/model/change/finding.h"

namespace leto::cli {

/// A line for each: its kind, and what it says.
void printFindings(Output &output, std::span<const Finding> findings);
/// The member "findings".
void writeFindings(JsonWriter &json, std::span<const Finding> findings);

/// How to go on with a change whose findings lack consent: --accept, and any other way.
QString describeWaysOn(std::span<const Finding> lacking);

} // namespace leto::cli
