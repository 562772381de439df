#pragma once

#include "core/importer/import_state.h"

namespace leto::importer {

/// Makes the names public that are so in Apollo, or proposes that where approval is required. Then gives up the
/// overrides of the names that are not public: a name has to be before another app has a namespace of that name.
Result<> makeNamesPublic(ImportState &state);

} // namespace leto::importer
