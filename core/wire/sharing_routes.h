#pragma once

#include "core/model/sharing_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"
