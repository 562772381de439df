#include "core/service/secret_steps.h"

#include "core/formats/document.h"
#include "core/secrets/sealing.h"
#include "core/service/grays.h"
#include "core/service/secret_history.h"
#include "core/service/secret_sources.h"

#include <unordered_set>

namespace leto::service {
namespace {

using KeyNames = std::unordered_set<std::string>;

bool wantsSecret(const Entry &entry)
{
    return entry.wanted && entry.wanted->isSecret();
}

Result<KeyNames> secretKeysInGray(Ledger &ledger, const NamespaceInfo &info)
{
    KeyNames keys;
    LETO_TRY(gray, loadGray(ledger, info));
    for (const Entry &entry : gray ? std::span(gray->entries) : std::span<Entry>()) {
        if (wantsSecret(entry))
            keys.insert(entry.key());
    }
    return keys;
}

/// The positions of the entries that have a plain side and should not, each with the kind that its base is to get.
Result<std::vector<std::pair<std::size_t, SealKind>>> findExposed(Ledger &ledger, const ItemChangeSet &set)
{
    const NamespaceInfo *info = ledger.findById(set.namespaceId);
    std::vector<std::pair<std::size_t, SealKind>> exposed;
    if (!info || info->address != set.address || set.entries.empty())
        return exposed;
    LETO_TRY(head, ledger.head(*info));
    LETO_TRY(secretInGray, secretKeysInGray(ledger, *info));
    const std::vector<bool> renamed = renamedToSecrets(set.entries);
    for (std::size_t i = 0; i < set.entries.size(); ++i) {
        const Entry &entry = set.entries[i];
        if ((!entry.base || entry.base->isSecret()) && (!entry.wanted || entry.wanted->isSecret()))
            continue;
        const ItemPtr current = head.items.find(entry.key());
        // A rename that was prepared before its key was marked would bring the value back in clear.
        const ItemPtr former = entry.base || entry.renamedFrom.empty() ? nullptr : head.items.find(entry.renamedFrom);
        if ((former && former->isSecret()) || (current ? current->isSecret() : secretInGray.contains(entry.key())))
            exposed.emplace_back(i, SealKind::Sent);
        else if (holdsSecret(entry) || renamed[i])
            exposed.emplace_back(i, SealKind::WasPlain);
    }
    return exposed;
}

/// Whether a sealed value is that of the released item, as far as the caller may know.
Result<bool> equalsReleased(Call &call, const NamespaceInfo &info, const Item &sent, const Item &released)
{
    if (!sent.isSecret() || sent.value.isUnmarking() || sameValue(sent, released)
        || (!released.isSecret() && !wasPlain(sent)))
        return false;
    LETO_TRY(opened, openSecret(call.ledger, sent, &info));
    const bool isOwn = opened.source.is(info);
    const bool tellsNothingNew = isOwn && (!released.isSecret() || sent.value.isSealedAs(SealKind::Stored));
    if (!tellsNothingNew && !(call.may(Role::Release, info) && (isOwn || opened.source.requireRelease(call))))
        return false;
    LETO_TRY(value, clearValue(call.ledger, released));
    return value == opened.value;
}

Result<OpenedSecret> openForRelease(Call &call, const NamespaceInfo &target, const Item &item)
{
    LETO_TRY(opened, openSecret(call.ledger, item, &target));
    if (const Result<> allowed = opened.source.is(target) ? Result<>() : opened.source.requireRelease(call); !allowed)
        return failAt(
            fill(QObject::tr("The secret %1 cannot be copied to %2"), inQuotes(item.key), target.address.toString()),
            allowed.error());
    return std::move(opened);
}

/// Seals one step, and notes what follows from it.
class StepSealer {
public:
    StepSealer(Call &call, Step &step, SecretChores &chores) : m_call(call), m_step(step), m_chores(chores) {}

    Result<> run()
    {
        const std::vector<bool> renamed = renamedToSecrets(m_step.entries);
        for (std::size_t i = 0; i < m_step.entries.size(); ++i) {
            Entry &entry = m_step.entries[i];
            if (wantsSecret(entry))
                LETO_CHECK(sealWanted(entry));
            if (entry.base && !entry.base->isSecret() && (wantsSecret(entry) || renamed[i]))
                LETO_CHECK(mark(entry));
        }
        if (m_keys.empty() || m_step.action == NamespaceAction::Create)
            return {};
        // A new secret may have had plain values before it was deleted, or have them in a gray change or a proposal.
        LETO_TRY(hadPlain, sealEarlierValues(m_call.ledger, m_step.info, m_keys, {}, store::Pass::Rehearse));
        if (hadPlain)
            m_chores.marked.emplace(m_step.info.id, std::move(m_keys));
        return {};
    }

private:
    void note(std::string action, std::string target, QString detail)
    {
        m_chores.audit.push_back({std::move(action), std::move(target), std::move(detail)});
    }

    Result<> sealWanted(Entry &entry)
    {
        const NamespaceInfo &info = m_step.info;
        const ItemPtr sent = entry.wanted;
        LETO_TRY(opened, openForRelease(m_call, info, *sent));
        if (!opened.source.is(info))
            note("copy-secret", opened.source.toString(),
                 fill(QStringLiteral("to key %1 of %2"), inQuotes(sent->key), info.address.toString()));
        if (sent->value.isUnmarking()) {
            note("unmark-secret", info.address.toString(), fill(QStringLiteral("key %1"), inQuotes(sent->key)));
            entry.wanted = makeItem({sent->key, std::move(opened.value), sent->comment, sent->type});
        } else {
            LETO_TRY(ring, keyRingOf(m_call.ledger));
            entry.wanted = withSealedValue(*sent, ring->store(opened.value, info.id));
            // A gray change can outlast a release that gives its new key a plain value, and must leave that plain.
            LETO_TRY(head, m_step.gray == GrayAction::Send ? m_call.ledger.head(info) : store::LogPosition{});
            if (!entry.base && !head.items.find(sent->key))
                m_keys.push_back(sent->key);
        }
        m_step.position.items.put({entry.wanted, m_step.position.items.stampOf(sent->key)});
        return {};
    }

    Result<> mark(Entry &entry)
    {
        LETO_TRY(ring, keyRingOf(m_call.ledger));
        entry.base =
            withSealedValue(*entry.base, ring->store(*entry.base->value.plain(), m_step.info.id, SealKind::WasPlain));
        m_keys.push_back(entry.key());
        note("mark-secret", m_step.info.address.toString(), fill(QStringLiteral("key %1"), inQuotes(entry.key())));
        return {};
    }

    Call &m_call;
    Step &m_step;
    SecretChores &m_chores;
    std::vector<std::string> m_keys;
};

} // namespace

Result<std::optional<Change>> withSecretsKept(Call &call, const Change &change)
{
    std::optional<Change> kept;
    LETO_TRY(publicKey, publicKeyOf(call.ledger));
    for (std::size_t i = 0; i < change.sets.size() && !publicKey.empty(); ++i) {
        LETO_TRY(exposed, findExposed(call.ledger, change.sets[i]));
        if (exposed.empty())
            continue;
        LETO_TRY(ring, keyRingOf(call.ledger));
        if (!kept)
            kept = change;
        ItemChangeSet &set = kept->sets[i];
        const auto conceal = [&](ItemPtr &item, SealKind kind) {
            if (item && !item->isSecret())
                item = withSealedValue(
                    *item, ring->conceal(kind, *item->value.plain(), set.namespaceId, change.id + '/' + item->key));
        };
        for (const auto &[position, kindOfBase] : exposed) {
            conceal(set.entries[position].base, kindOfBase);
            conceal(set.entries[position].wanted, SealKind::Sent);
        }
    }
    return kept;
}

Result<std::optional<ItemChangeSet>> resolveSecrets(Call &call, const ItemChangeSet &set, const NamespaceInfo &info)
{
    std::optional<ItemChangeSet> resolved;
    if (std::ranges::none_of(set.entries, holdsSecret))
        return resolved;
    LETO_TRY(head, call.ledger.head(info));
    for (std::size_t i = 0; i < set.entries.size(); ++i) {
        const ItemPtr released = holdsSecret(set.entries[i]) ? head.items.find(set.entries[i].key()) : nullptr;
        for (const auto side : {&Entry::base, &Entry::wanted}) {
            const ItemPtr &sent = set.entries[i].*side;
            if (!released || !sent)
                continue;
            LETO_TRY(isEqual, equalsReleased(call, info, *sent, *released));
            if (!isEqual)
                continue;
            if (!resolved)
                resolved = set;
            resolved->entries[i].*side = withValue(*sent, released->value);
        }
    }
    return resolved;
}

Result<std::optional<std::string>> valueToCheck(Call &call, const NamespaceInfo &target, const Item &item)
{
    if (!item.isSecret())
        return std::optional(*item.value.plain());
    LETO_TRY(opened, openSecret(call.ledger, item, &target));
    if (!opened.source.is(target) && !opened.source.requireRelease(call))
        return std::optional<std::string>();
    return std::optional(std::move(opened.value));
}

Result<> validateSecrets(Call &call, const Step &step)
{
    const std::optional<DocumentKind> document = step.info.address.documentKind();
    for (const Entry &entry : step.entries) {
        if (!wantsSecret(entry))
            continue;
        const SecretStep what = secretStepOf(entry);
        if (step.gray == GrayAction::Send && (what == SecretStep::Mark || what == SecretStep::Unmark))
            return fail(ErrorKind::Invalid,
                        QObject::tr("A gray change cannot make %1 secret or plain. Do that in a release first"),
                        inQuotes(entry.key()));
        LETO_TRY(value, valueToCheck(call, step.info, *entry.wanted));
        if (!value)
            continue;
        if (const Result<> valid = validateSecretValue(*value, entry.wanted->type); !valid)
            return failAt(fill(QObject::tr("Key %1"), inQuotes(entry.key())), valid.error());
        // A parser's message can quote the text.
        if (const auto fault = document ? findSyntaxFault(*document, *value) : std::nullopt)
            return fail(ErrorKind::Invalid, QObject::tr("The secret document has a syntax error at line %1, column %2"),
                        fault->line, fault->column);
    }
    return {};
}

Result<> checkSecretSources(Call &call, const Plan &plan)
{
    for (const Step &step : plan.steps) {
        for (const Entry &entry : step.entries) {
            if (wantsSecret(entry))
                LETO_CHECK(openForRelease(call, step.info, *entry.wanted));
        }
    }
    return {};
}

Result<SecretChores> sealPlan(Call &call, Plan &plan)
{
    SecretChores chores;
    for (Step &step : plan.steps) {
        if (std::ranges::any_of(step.entries, wantsSecret))
            LETO_CHECK(StepSealer(call, step, chores).run());
    }
    return chores;
}

Result<> finishSealing(Call &call, const SecretChores &chores, const std::string &changeId)
{
    for (const auto &[action, target, detail] : chores.audit)
        LETO_CHECK(call.audit(action, target, detail + fill(QStringLiteral("; change %1"), changeId)));
    for (const auto &[id, keys] : chores.marked)
        LETO_CHECK(sealEarlierValues(call.ledger, *call.ledger.findById(id), keys, changeId, store::Pass::Write));
    return chores.marked.empty() ? Result<>() : call.ledger.historyRewritten();
}

} // namespace leto::service
