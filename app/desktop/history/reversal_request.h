#pragma once

#include "app/desktop/look/banner.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/page/navigator.h"
#include "core/client/backend.h"
#include "core/model/requests/activity_requests.h"

namespace leto {

/// Shows the progress, and then the review or the error.
void reviewWhenComposed(const Reply<Reversal> &reply, Navigator &navigator, ProgressIndicator &progress,
                        Banner &errors);

} // namespace leto
