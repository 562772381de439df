#pragma once

#include "core/formats/format.h"

namespace leto {

std::string writeJsonItems(std::span<const ItemPtr> items);

/// Whether the text is a whole JSON object or array.
bool isJsonContainer(std::string_view text);

/// Refuses a namespace file from Apollo's portal, which is a JSON array of items whatever its extension says.
Result<> refuseApolloExport(std::string_view text);

} // namespace leto
