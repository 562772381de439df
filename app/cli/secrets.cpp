#include "app/cli/secrets.h"

#include "core/model/secret_requests.h"
#include "core/model/sharing_requests.h"
#include "core/secrets/sealing.h"

namespace leto::cli {
namespace {

bool deservesSuggestion(const Entry &entry)
{
    return !entry.base && !entry.wanted->isSecret() && !entry.wanted->value.plainOrEmpty().empty()
        && !entry.wanted->value.plainOrEmpty().starts_with("${") && looksLikeSecret(entry.key());
}

/// A key that only a gray change has is in no release, so nothing else shows that it is secret.
Result<> keepGraySecrets(Session &session, ItemChangeSet &set)
{
    const auto createsPlain = [](const Entry &entry) { return !entry.base && !entry.wanted->isSecret(); };
    if (std::ranges::none_of(set.entries, createsPlain))
        return {};
    LETO_TRY(gray, session.call(request::GetGray{set.namespaceId}));
    for (const Entry &sent : gray ? std::span(gray->entries) : std::span<Entry>()) {
        if (!sent.wanted || !sent.wanted->isSecret())
            continue;
        const auto entry = std::ranges::find(set.entries, sent.key(), &Entry::key);
        if (entry == set.entries.end() || !createsPlain(*entry))
            continue;
        LETO_TRY(key, publicKey(session));
        LETO_TRY(sealed, sealItem(*entry->wanted, key, set.address));
        entry->wanted = std::move(sealed);
    }
    return {};
}

} // namespace

Result<std::string> publicKey(Session &session)
{
    LETO_TRY(backend, session.backend());
    if (!backend->capabilities().has(Feature::Secrets))
        return fail(ErrorKind::Invalid, QObject::tr("This store cannot keep secrets"));
    LETO_TRY(known, session.call(request::GetSecretKey{}));
    if (!known.publicKey.empty())
        return std::move(known.publicKey);
    LETO_TRY(made, session.call(request::MakeSecretKey{}));
    session.notice(QObject::tr("The store has made its key for secrets. Backups do not hold it: keep a copy of the key "
                               "file. \"letoctl secret-key show --help\" says where it is."));
    return std::move(made.publicKey);
}

Result<Change> protectSecrets(Session &session, Change change, bool forPlan)
{
    // The service seals what is sent to it, but never sees a plan.
    LETO_TRY(catalog, forPlan ? session.catalog() : Result<Catalog>());
    bool marks = false;
    std::vector<std::string> suggested;
    for (ItemChangeSet &set : change.sets) {
        const NamespaceInfo *info = catalog.findById(set.namespaceId);
        if ((set.grayAction() && set.grayBase() != 0) || (info && info->gray != 0))
            LETO_CHECK(keepGraySecrets(session, set));
        for (const Entry &entry : set.entries) {
            marks = marks || secretStepOf(entry) == SecretStep::Mark;
            if (deservesSuggestion(entry))
                suggested.push_back(entry.key());
        }
    }
    if (marks)
        session.notice(markingNotice());
    if (const auto backend = suggested.empty() ? Result<Backend *>(nullptr) : session.backend();
        backend && *backend && (*backend)->capabilities().has(Feature::Secrets))
        session.notice(fill(QObject::tr("These keys look like passwords or tokens: %1. To seal one, run: letoctl set "
                                        "ADDRESS KEY --secret"),
                            fewKeys(suggested)));
    if (!needsProtection(change))
        return change;
    LETO_TRY(key, publicKey(session));
    return protectChange(std::move(change), key);
}

void noticeLeftOut(Session &session, std::span<const ItemPtr> items)
{
    if (const auto count = std::ranges::count_if(items, &Item::isSecret); count > 0)
        session.notice(fill(QObject::tr("Secrets left out: %1. In their place stands %2, which an import takes to mean "
                                        "\"leave it as it is\"."),
                            count, SecretPlaceholder));
}

} // namespace leto::cli
