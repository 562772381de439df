#pragma once

#include "core/service/open_api/script_call.h"

/// A namespace's or a branch's items as one token sees them: with its own unreleased edits.
namespace leto::service::open_api {

enum class WithItems { No, Yes };

struct NamespaceView {
    Target target;
    std::string comment{};
    bool isPublic = false;
    Snapshot items{};
};

/// Fails for a branch that does not exist.
Result<NamespaceView> readNamespace(const ScriptCall &script, const Path &path, WithItems withItems);
Result<std::vector<NamespaceView>> readNamespaces(const ScriptCall &script, const Scope &scope, WithItems withItems);
Result<std::size_t> countInstances(const ScriptCall &script, const Path &path);

Result<Snapshot> readItems(const ScriptCall &script, const Path &path);
Result<Row> readItem(const ScriptCall &script, const Path &path, const std::string &key);

/// In these two, SecretPlaceholder stands for the value that the key has. Any other value of a secret key is sealed.
Result<Row> createItem(const ScriptCall &script, const Path &path, const SourceItem &item);
Result<> updateItem(const ScriptCall &script, const Path &path, const SourceItem &item, bool mayCreate);
Result<> deleteItem(const ScriptCall &script, const Path &path, const std::string &key);

} // namespace leto::service::open_api
