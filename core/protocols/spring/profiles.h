#pragma once

#include "core/service/delivery/delivery_view.h"

/// Spring Cloud Config's protocol.
namespace leto::spring {

/// Later ones override earlier ones.
using Profiles = std::vector<std::string>;

/// Separated by commas. It leaves out spaces around each, and those that are empty or repeated.
void appendProfiles(Profiles &profiles, std::string_view list);

/// Whether the profile stands for an environment other than `default`, so that only a key of that one may ask for it.
bool namesEnvironment(std::string_view profile, const DeliveryView::Environments &known);

/// An expression such as "prod & (eu | !cloud)".
Result<bool> matchesProfiles(std::string_view expression, const std::function<bool(std::string_view)> &isActive);

} // namespace leto::spring
