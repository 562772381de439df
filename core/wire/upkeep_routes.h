#pragma once

#include "core/model/upkeep_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"
