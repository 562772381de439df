#pragma once

#include "core/client/backend.h"

namespace leto::bench {

/// Apps of four environments with five namespaces each, of 50 keys. The key "region" holds "region-ENV".
void fillEstate(Backend &backend, int namespaces);

} // namespace leto::bench
