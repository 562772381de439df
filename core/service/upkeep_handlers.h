#pragma once

#include "core/model/upkeep_requests.h"
#include "core/service/call.h"
