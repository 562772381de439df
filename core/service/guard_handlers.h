#pragma once

#include "core/model/guard_requests.h"
#include "core/service/call.h"
