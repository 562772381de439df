#pragma once

#include "core/formats/json/json_writer.h"
#include "core/model/change/change.h"
#include "core/model/change/finding.h"

/// The model's values as JSON, the same in plans, on the command line and in the API. Each writes one JSON value.
namespace leto {

/// {"key", "value", "comment", "type"} with any "secret" and "path", or null.
void writeJson(JsonWriter &json, const ItemPtr &item);
/// {"action", "key", "base", "wanted", "after", "renamedFrom", "note"}, without the members that are unset. A state is
/// {"value", "comment", "type", "secret", "path"}, without those that have their defaults.
void writeJson(JsonWriter &json, const Entry &entry);
/// {"address", "id", "action", "baseRelease", "baseItemCount", "releaseEmpty", "gray", "form", "entries"}
void writeJson(JsonWriter &json, const ItemChangeSet &set);
/// A whole plan.
void writeJson(JsonWriter &json, const Change &change);
/// {"address", "key", "base", "theirs", "mine"}, with items or null.
void writeJson(JsonWriter &json, const Conflict &conflict);
/// Its members, and its wording as "message".
void writeJson(JsonWriter &json, const Finding &finding);
/// {"creates", "updates", "deletes"}
void writeJson(JsonWriter &json, const EntryCounts &counts);

} // namespace leto
