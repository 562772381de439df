#pragma once

#include "core/formats/json/json_writer.h"
#include "core/protocols/apollo_open/open_call.h"
#include "core/service/open_api/items.h"

/// The objects that several of Apollo's replies are made of. Secrets are masked here.
namespace leto::openapi {

/// Writes members of an open object.
void writeAuthorship(JsonWriter &json, std::string_view author, Time time);
void writeItem(JsonWriter &json, const Row &row);
std::string namespaceJson(const calls::NamespaceView &view);

} // namespace leto::openapi
