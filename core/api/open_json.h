#pragma once

#include "core/api/open_call.h"
#include "core/formats/json_writer.h"
#include "core/store/open_tables.h"

/// The objects that Apollo's replies are made of. Secrets are masked here.
namespace leto::openapi {

/// These two write members of an open object.
void writeAuthorship(JsonWriter &json, std::string_view author, Time time);
void writeRuleItems(JsonWriter &json, const Audience &audience);

void writeItem(JsonWriter &json, const Row &row);
std::string itemJson(const Row &row);
std::string releaseJson(const Target &target, std::int64_t id, const store::OpenRelease &release,
                        const Snapshot &items);

} // namespace leto::openapi
