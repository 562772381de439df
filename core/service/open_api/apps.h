#pragma once

#include "core/service/open_api/script_call.h"
#include "core/store/tables/open_tables.h"

/// Apps, their clusters and their namespaces' names. In Apollo an app is in every environment, and a namespace in every
/// cluster. Here they are made in all of those in which the caller may release.
namespace leto::service::open_api {

using AppDetails = store::OpenApp;

struct App {
    std::string id;
    /// Empty for an app that no script made.
    AppDetails details{};
    Time created{};
};

struct NewNamespace {
    std::string app;
    /// Without the organisation in front and the format behind, which Apollo adds.
    std::string name{};
    std::string format{};
    std::string comment{};
    bool isPublic = false;
    /// Whether a public name starts with the app's organisation.
    bool isPrefixed = true;
};

Result<std::vector<Environment>> listEnvironments(const ScriptCall &script);
/// Those on which the caller has the role, by name.
Result<std::vector<App>> listApps(const ScriptCall &script, Role role);
/// Those that the caller may view, by environment and cluster. There is at least one.
Result<std::vector<NamespaceInfo>> namespacesWithin(const ScriptCall &script, const Scope &scope);

Result<> createApp(const ScriptCall &script, const std::string &id, const AppDetails &details);
/// These two return the address of one of the namespaces that they made.
Result<Address> createCluster(const ScriptCall &script, const std::string &appId, const std::string &env,
                              const std::string &name);
Result<Address> createNamespace(const ScriptCall &script, const NewNamespace &wanted);

} // namespace leto::service::open_api
