#pragma once

#include "core/service/open_api/items.h"

/// A branch is a namespace's gray change, with one token's unreleased edits of it.
namespace leto::service::open_api {

struct BranchRules {
    Target target;
    Audience audience{};
};

/// These two take the path of the namespace.
Result<std::optional<NamespaceView>> findBranch(const ScriptCall &script, const Path &path, WithItems withItems);
Result<NamespaceView> createBranch(const ScriptCall &script, const Path &path);

Result<> deleteBranch(const ScriptCall &script, const Path &path);
Result<BranchRules> readRules(const ScriptCall &script, const Path &path);
/// Once clients have the gray change, the rules act at once.
Result<> setRules(const ScriptCall &script, const Path &path, const Audience &audience);

} // namespace leto::service::open_api
