#pragma once

#include "core/model/guard_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"
