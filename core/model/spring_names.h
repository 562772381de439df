#pragma once

#include "core/model/address.h"

/// The namespaces that stand for the files of a Spring Cloud Config repository.
namespace leto::spring {

/// Its namespaces lie under those of every other app, once they have been made public.
inline constexpr std::string_view SharedApp = "application";

/// For APP.yml and APP-PROFILE.yml. Earlier ones override later ones.
inline constexpr std::array<std::string_view, 3> Names{"application", "application.yml", "application.yaml"};
/// For APP-default.yml, which holds only where no other profile does.
inline constexpr std::array<std::string_view, 3> DefaultProfileNames{"application-default", "application-default.yml",
                                                                     "application-default.yaml"};

inline bool isFileName(std::string_view name)
{
    const auto isIt = [name](std::string_view known) { return sameName(known, name); };
    return std::ranges::any_of(Names, isIt) || std::ranges::any_of(DefaultProfileNames, isIt);
}

inline bool isShareable(std::string_view app, std::string_view name)
{
    return sameName(app, SharedApp) && isFileName(name);
}

/// Every app has namespaces of these names, so those of SharedApp are public under one that no namespace can have.
inline std::string sharedNameOf(std::string_view name)
{
    return std::string(SharedApp).append("/").append(name);
}

} // namespace leto::spring
