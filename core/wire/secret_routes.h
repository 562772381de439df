#pragma once

#include "core/model/secret_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"
