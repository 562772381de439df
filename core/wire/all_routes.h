#pragma once

#include "core/model/all_requests.h"
#include "core/wire/delivery_routes.h"
#include "core/wire/guard_routes.h"
#include "core/wire/secret_routes.h"
#include "core/wire/sharing_routes.h"
#include "core/wire/upkeep_routes.h"
