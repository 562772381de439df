#pragma once

#include "core/model/secret_requests.h"
#include "core/service/call.h"
