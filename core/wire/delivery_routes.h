#pragma once

#include "core/model/delivery_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"
