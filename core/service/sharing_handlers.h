#pragma once

#include "core/model/sharing_requests.h"
#include "core/service/call.h"
