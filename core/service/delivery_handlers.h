#pragma once

#include "core/model/delivery_requests.h"
#include "core/service/call.h"
