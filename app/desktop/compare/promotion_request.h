#pragma once

#include "core/client/backend.h"
#include "core/compare/promotion.h"

namespace leto {

struct PromotionRequest {
    Address source;
    std::vector<Address> targets{};
    /// Every namespace of the source's environment goes to the environments of the targets.
    bool wholeApp = false;
    /// If not empty, only these. A marked key is carried only if it is the only one.
    std::vector<std::string> keys{};
    /// If set, only what that release changed.
    std::optional<ReleaseNumber> release{};
};

/// Reads the releases and works out the promotion, off the caller's thread. No deletion starts out ticked.
Reply<Promotion> preparePromotion(Backend &backend, const Catalog &catalog, const PromotionRequest &request);

} // namespace leto
