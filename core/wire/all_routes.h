#pragma once

#include "core/model/requests/all_requests.h"
#include "core/wire/activity_routes.h"
#include "core/wire/delivery_routes.h"
#include "core/wire/rule_routes.h"
#include "core/wire/schedule_routes.h"
#include "core/wire/search_routes.h"
#include "core/wire/secret_routes.h"
#include "core/wire/served_routes.h"
#include "core/wire/upkeep_routes.h"
#include "core/wire/webhook_routes.h"
