#pragma once

#include "core/protocols/apollo_open/open_call.h"

/// Each reads its route's request, makes one call to the service, and writes the result as Apollo would.
namespace leto::openapi {

// open_apps.cpp
Reply listEnvironments(const OpenCall &open);
Reply listOrganisations(const OpenCall &open);
Reply listApps(const OpenCall &open);
Reply listAuthorisedApps(const OpenCall &open);
Reply listClusters(const OpenCall &open);
Reply getCluster(const OpenCall &open);
Reply createApp(const OpenCall &open);
Reply createCluster(const OpenCall &open);
Reply createNamespace(const OpenCall &open);

// open_items.cpp
Reply listNamespaces(const OpenCall &open);
Reply getNamespace(const OpenCall &open);
Reply getBranch(const OpenCall &open);
Reply getLock(const OpenCall &open);
Reply countInstances(const OpenCall &open);
Reply listItems(const OpenCall &open);
Reply getItem(const OpenCall &open);
Reply createItem(const OpenCall &open);
Reply updateItem(const OpenCall &open);
Reply deleteItem(const OpenCall &open);

// open_releases.cpp
Reply getLatestRelease(const OpenCall &open);
Reply createRelease(const OpenCall &open);
Reply rollBack(const OpenCall &open);
Reply createBranch(const OpenCall &open);
Reply mergeBranch(const OpenCall &open);
Reply deleteBranch(const OpenCall &open);
Reply getRules(const OpenCall &open);
Reply setRules(const OpenCall &open);

} // namespace leto::openapi
