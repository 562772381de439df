#include "core/service/open_api/items.h"

#include "core/model/change/compose.h"
#include "core/model/change/diff.h"
#include "core/model/change/validate.h"
#include "core/service/delivery/delivery_handlers.h"
#include "core/service/open_api/apps.h"
#include "core/service/open_api/script_draft.h"
#include "core/service/secrets/sealing_stage.h"
#include "core/service/secrets/secrecy.h"
#include "core/service/secrets/secret_sources.h"
#include "core/service/served/public_namespaces.h"

namespace leto::service::open_api {
namespace {

Failure noSuchItem(const ScriptDraft &draft, std::string_view key)
{
    return fail(ErrorKind::NotFound, QObject::tr("%1 has no key %2"), draft.target().info.address.toString(),
                inQuotes(key));
}

Result<NamespaceView> viewOf(const ScriptCall &script, const ScriptDraft &draft, WithItems withItems)
{
    const NamespaceInfo &info = draft.target().info;
    LETO_TRY(items, withItems == WithItems::Yes ? draft.items() : Result<Snapshot>());
    LETO_TRY(comment, store::loadOpenComment(script.database(), info));
    LETO_TRY(shared, livePublicNamespaces(script.call.ledger));
    const bool isPublic = std::ranges::any_of(
        shared, [&](const PublicNamespace &other) { return sameName(other.name, info.address.name); });
    return NamespaceView{draft.target(), std::move(comment), isPublic, std::move(items)};
}

/// False for a caller who may not reveal the secret, who must not learn whether it equals a guess.
Result<bool> isKnownToHold(Call &call, const NamespaceInfo &info, const Item &secret, const std::string &text)
{
    if (secret.value.isUnmarking() || !call.tokenReveals() || !call.may(Role::Release, info))
        return false;
    LETO_TRY(opened, openSecret(call.ledger, secret));
    return opened.source.is(info) && opened.value == text;
}

/// What becomes of a plain item that is written over a secret, released or not.
Result<ItemPtr> overSecret(const ScriptCall &script, const NamespaceInfo &info, const ItemPtr &secret, ItemPtr plain)
{
    // Each sealing gives another text. A script that is run again must not void the approval that it is waiting for.
    if (isKnownToHold(script.call, info, *secret, *plain->value.plain()).value_or(false))
        return withValue(*plain, secret->value);
    LETO_TRY(secrecy, Secrecy::at(script.call.ledger, info.address, &info));
    LETO_TRY(isSecret, secrecy.isSecret(plain->key));
    if (isSecret)
        return plain;
    // Only the script's own proposal makes this key secret, so the draft would take it for plain.
    LETO_TRY(kept, withSecretsKept(script.call, script.changeOf({editOf(info, {{secret, plain}})})));
    return kept ? kept->sets.front().entries.front().wanted : plain;
}

Result<> putItem(const ScriptCall &script, ScriptDraft &draft, const SourceItem &item)
{
    LETO_TRY(shown, draft.find(item.key));
    const ItemPtr released = draft.released().find(item.key);
    const ItemPtr old =
        shown.item && (shown.item->isSecret() || !released || !released->isSecret()) ? shown.item : released;
    const ItemPtr given = overlay(old, item);
    const bool replacesSecret = old && old->isSecret() && !given->isSecret();
    LETO_TRY(wanted, replacesSecret ? overSecret(script, draft.target().info, old, given) : given);
    return draft.put(item.key, std::move(wanted));
}

} // namespace

Result<NamespaceView> readNamespace(const ScriptCall &script, const Path &path, WithItems withItems)
{
    LETO_TRY(draft, ScriptDraft::at(script, path, Role::View));
    return viewOf(script, draft, withItems);
}

Result<std::vector<NamespaceView>> readNamespaces(const ScriptCall &script, const Scope &scope, WithItems withItems)
{
    LETO_TRY(namespaces, namespacesWithin(script, scope));
    std::vector<NamespaceView> views;
    for (const NamespaceInfo &info : namespaces) {
        LETO_TRY(draft, ScriptDraft::load(script, {info}));
        LETO_TRY(view, viewOf(script, draft, withItems));
        views.push_back(std::move(view));
    }
    return views;
}

Result<std::size_t> countInstances(const ScriptCall &script, const Path &path)
{
    LETO_TRY(target, script.find(path, Role::View));
    LETO_TRY(delivery, handle(script.call, request::ListInstances{target.info.id}));
    return delivery.instances.size();
}

Result<Snapshot> readItems(const ScriptCall &script, const Path &path)
{
    LETO_TRY(draft, ScriptDraft::at(script, path, Role::View));
    return draft.items();
}

Result<Row> readItem(const ScriptCall &script, const Path &path, const std::string &key)
{
    LETO_TRY(draft, ScriptDraft::at(script, path, Role::View));
    LETO_TRY(row, draft.find(key));
    if (!row.item)
        return noSuchItem(draft, key);
    return std::move(row);
}

Result<Row> createItem(const ScriptCall &script, const Path &path, const SourceItem &item)
{
    LETO_TRY(draft, ScriptDraft::at(script, path, Role::Modify));
    LETO_CHECK(validateKey(item.key));
    LETO_TRY(before, draft.find(item.key));
    LETO_TRY(isContested, draft.isContested(item.key));
    if (before.item && !isContested)
        return fail(ErrorKind::Invalid, QObject::tr("%1 has the key %2 already"),
                    draft.target().info.address.toString(), inQuotes(item.key));
    LETO_CHECK(putItem(script, draft, item));
    return draft.find(item.key);
}

Result<> updateItem(const ScriptCall &script, const Path &path, const SourceItem &item, bool mayCreate)
{
    LETO_TRY(draft, ScriptDraft::at(script, path, Role::Modify));
    LETO_CHECK(validateKey(item.key));
    LETO_TRY(before, draft.find(item.key));
    LETO_TRY(isContested, draft.isContested(item.key));
    if (!before.item && !mayCreate && !isContested)
        return noSuchItem(draft, item.key);
    return putItem(script, draft, item);
}

Result<> deleteItem(const ScriptCall &script, const Path &path, const std::string &key)
{
    LETO_TRY(draft, ScriptDraft::at(script, path, Role::Modify));
    LETO_TRY(before, draft.find(key));
    LETO_TRY(isContested, draft.isContested(key));
    if (!before.item && !isContested)
        return noSuchItem(draft, key);
    return draft.target().isBranch ? draft.unset(key) : draft.put(key, nullptr);
}

} // namespace leto::service::open_api
