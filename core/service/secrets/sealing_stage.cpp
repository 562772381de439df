#include "core/service/secrets/sealing_stage.h"

#include "core/formats/document.h"
#include "core/model/items/secret_text.h"
#include "core/secrets/sealing.h"
#include "core/service/secrets/secrecy.h"
#include "core/service/secrets/secret_history.h"
#include "core/service/secrets/secrets.h"
#include "core/service/served/grays.h"

namespace leto::service {
namespace {

bool wantsSecret(const Entry &entry)
{
    return entry.wanted && entry.wanted->isSecret();
}

bool isPlainItem(const ItemPtr &item)
{
    return item && !item->isSecret();
}

/// The delete of a plain key that is renamed to a secret one.
bool marksByDeleting(const Entry &entry)
{
    return !entry.wanted && wasPlain(*entry.base);
}

/// For a set, with the keys that the change's other sets make secret.
Result<Secrecy> secrecyOfSet(Ledger &ledger, const Change &change, const ItemChangeSet &set)
{
    const NamespaceInfo *info = ledger.findById(set.namespaceId);
    LETO_TRY(secrecy, Secrecy::at(ledger, set.address, info && info->address == set.address ? info : nullptr));
    for (const ItemChangeSet &other : change.sets) {
        if (&other == &set || !sameName(other.address.name, set.address.name) || !secrecy.follows(other.address.app))
            continue;
        for (const Entry &entry : other.entries) {
            if (wantsSecret(entry) && !entry.wanted->value.isUnmarking())
                secrecy.add(entry.key());
        }
    }
    return std::move(secrecy);
}

/// The entries that a gray change which is sent again keeps as they are stored.
Result<std::vector<bool>> findCarriedAlong(Ledger &ledger, const ItemChangeSet &set)
{
    std::vector<bool> carried(set.entries.size());
    const NamespaceInfo *info = set.is<kind::SendGray>() ? ledger.findById(set.namespaceId) : nullptr;
    LETO_TRY(gray, info && info->address == set.address ? loadGray(ledger, *info) : std::optional<Gray>());
    std::unordered_map<std::string_view, const Entry *> stored;
    for (const Entry &entry : gray ? std::span(gray->entries) : std::span<Entry>())
        stored.emplace(entry.key(), &entry);
    for (std::size_t i = 0; i < carried.size() && !stored.empty(); ++i) {
        const auto found = stored.find(set.entries[i].key());
        carried[i] = found != stored.end() && *found->second == set.entries[i];
    }
    return carried;
}

/// A name with no account is an owner of the store's file.
bool mayRevealIn(const Call &call, const std::string &user, const NamespaceInfo &info)
{
    const store::Account *account = call.access().findAccount(user);
    return user == call.user() || !account
        || holdsRole(*account, Role::Release, Scope::of(info.address), info.appEpoch);
}

} // namespace

Result<SealingStage> SealingStage::admit(Call &call, const Change &sent)
{
    SealingStage stage(call, sent);
    LETO_TRY(publicKey, publicKeyOf(call.ledger));
    for (std::size_t i = 0; i < sent.sets.size() && !publicKey.empty(); ++i)
        LETO_CHECK(stage.admitSet(i));
    stage.m_hasSecrets = std::ranges::any_of(
        stage.change().sets, [](const ItemChangeSet &set) { return std::ranges::any_of(set.entries, holdsSecret); });
    return stage;
}

Result<> SealingStage::admitSet(std::size_t index)
{
    const ItemChangeSet &set = m_sent->sets[index];
    if (set.entries.empty())
        return {};
    LETO_TRY(secrecy, secrecyOfSet(m_call->ledger, *m_sent, set));
    // Sealing is repeatable, so that a change can be sent again. For someone who may not reveal, it must not repeat
    // what anyone else has sent: that would confirm a guess.
    const bool mayReveal = m_call->may(Role::Release, set.address, set.namespaceId);
    const std::string salt = (mayReveal ? std::string() : m_call->user() + '\n') + m_sent->id + '/';
    const std::string owner = set.namespaceId.empty() ? folded(set.address.toString()) : set.namespaceId;
    const auto seal = [&](std::size_t position, ItemPtr Entry::*side, SealKind kind) -> Result<> {
        const ItemPtr &item = set.entries[position].*side;
        if (!isPlainItem(item))
            return {};
        LETO_TRY(ring, keyRingOf(m_call->ledger));
        if (!m_sealed)
            m_sealed = *m_sent;
        const std::string sealed = ring->conceal(kind, *item->value.plain(), owner, salt + item->key);
        m_sentInClear.insert(sealed);
        m_sealed->sets[index].entries[position].*side = withSealedValue(*item, sealed);
        return {};
    };

    const std::vector<bool> renamed = renamedToSecrets(set.entries);
    LETO_TRY(carried, findCarriedAlong(m_call->ledger, set));
    for (std::size_t i = 0; i < set.entries.size(); ++i) {
        const Entry &entry = set.entries[i];
        if (carried[i] || (!isPlainItem(entry.base) && !isPlainItem(entry.wanted)))
            continue;
        LETO_TRY(isSecret, secrecy.isSecret(entry.key()));
        // A rename that was prepared before its key was marked would bring the value back in clear.
        LETO_TRY(wasSecret, entry.base || entry.renamedFrom.empty() ? false : secrecy.isSecret(entry.renamedFrom));
        if (!isSecret && !wasSecret && !holdsSecret(entry) && !renamed[i])
            continue;
        LETO_CHECK(seal(i, &Entry::base, isSecret ? SealKind::Sent : SealKind::WasPlain));
        LETO_CHECK(seal(i, &Entry::wanted, SealKind::Sent));
        if (isPlainItem(entry.wanted) && !entry.base)
            m_kept.emplace(index, entry.key());
    }
    // A key that is renamed to one which has just been sealed is marked with it.
    if (m_sealed && m_kept.contains(index)) {
        const std::vector<bool> nowRenamed = renamedToSecrets(m_sealed->sets[index].entries);
        for (std::size_t i = 0; i < set.entries.size(); ++i) {
            if (nowRenamed[i] && isPlainItem(m_sealed->sets[index].entries[i].base))
                LETO_CHECK(seal(i, &Entry::base, SealKind::WasPlain));
        }
    }
    return {};
}

std::vector<std::string> SealingStage::keptSecret(std::size_t set) const
{
    std::vector<std::string> keys;
    for (auto [kept, end] = m_kept.equal_range(set); kept != end; ++kept)
        keys.push_back(kept->second);
    return keys;
}

Result<const OpenedSecret *> SealingStage::open(const Item &item)
{
    auto known = m_opened.find(item.value.encoded());
    if (known == m_opened.end()) {
        LETO_TRY(opened, openSecret(m_call->ledger, item));
        known = m_opened.emplace(item.value.encoded(), std::move(opened)).first;
    }
    return &known->second;
}

bool SealingStage::mayKnow(const Item &item, const OpenedSecret &opened) const
{
    return opened.source.mayReveal(*m_call) || m_sentInClear.contains(item.value.encoded());
}

Result<bool> SealingStage::equalsReleased(const Item &sent, const Item &released)
{
    if (!sent.isSecret() || sent.value.isUnmarking() || sameValue(sent, released)
        || (!released.isSecret() && !wasPlain(sent)))
        return false;
    LETO_TRY(opened, open(sent));
    // The base of a mark is then taken on trust. It is checked when someone who may reveal it releases the change.
    if (!mayKnow(sent, *opened))
        return !released.isSecret();
    if (!released.isSecret())
        return opened->value == *released.value.plain();
    LETO_TRY(held, open(released));
    return held->source.mayReveal(*m_call) && held->value == opened->value;
}

Result<std::optional<ItemChangeSet>> SealingStage::resolve(const ItemChangeSet &set, const NamespaceInfo &info,
                                                           const std::string &author)
{
    std::optional<ItemChangeSet> resolved;
    if (!m_hasSecrets)
        return resolved;
    LETO_TRY(head, m_call->ledger.head(info));
    // A proposal that made no release would tell its author that they had guessed the value.
    const bool comparesWanted = mayRevealIn(*m_call, author, info);
    for (std::size_t i = 0; i < set.entries.size(); ++i) {
        const ItemPtr released = holdsSecret(set.entries[i]) ? head.items.find(set.entries[i].key()) : nullptr;
        for (const auto side : {&Entry::base, &Entry::wanted}) {
            const ItemPtr &sent = set.entries[i].*side;
            if (!released || !sent || (side == &Entry::wanted && (!comparesWanted || !released->isSecret())))
                continue;
            LETO_TRY(isEqual, equalsReleased(*sent, *released));
            if (!isEqual)
                continue;
            if (!resolved)
                resolved = set;
            resolved->entries[i].*side = withValue(*sent, released->value);
        }
    }
    return resolved;
}

Result<std::optional<std::string>> SealingStage::valueToCheck(const Item &item)
{
    if (const std::string *text = item.value.plain())
        return std::optional(*text);
    LETO_TRY(opened, open(item));
    return mayKnow(item, *opened) ? std::optional(opened->value) : std::nullopt;
}

Result<> SealingStage::check(const ItemChangeSet &set, Step &step)
{
    if (!m_hasSecrets)
        return {};
    std::unordered_map<std::string_view, ItemPtr> sealedBases;
    for (const Entry &entry : set.entries) {
        if (marksByDeleting(entry))
            sealedBases.emplace(entry.key(), entry.base);
    }
    const std::optional<DocumentKind> document = step.info.address.documentKind();
    for (Entry &entry : step.entries) {
        // The merge has put the released item in place of the base that says so.
        if (const auto sealed = sealedBases.find(entry.key()); sealed != sealedBases.end() && isPlainItem(entry.base))
            entry.base = sealed->second;
        const SecretStep what = secretStepOf(entry);
        const bool unmarksNewKey = what == SecretStep::Unmark && !entry.base;
        if (step.gray == GrayAction::Send && !unmarksNewKey
            && (what == SecretStep::Mark || what == SecretStep::Unmark || marksByDeleting(entry)))
            return fail(ErrorKind::Invalid,
                        QObject::tr("A gray change cannot make %1 secret or plain. Do that in a release first"),
                        inQuotes(entry.key()));
        LETO_TRY(value, wantsSecret(entry) ? valueToCheck(*entry.wanted) : std::optional<std::string>());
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

Result<const OpenedSecret *> SealingStage::openForRelease(const NamespaceInfo &target, const Item &item)
{
    LETO_TRY(opened, open(item));
    if (const Result<> allowed = opened->source.is(target) ? Result<>() : opened->source.requireRelease(*m_call);
        !allowed)
        return failAt(
            fill(QObject::tr("The secret %1 cannot be copied to %2"), inQuotes(item.key), target.address.toString()),
            allowed.error());
    return opened;
}

Result<> SealingStage::requireSources(const MergedChange &merged)
{
    if (!m_hasSecrets)
        return {};
    for (const Step &step : merged.steps) {
        for (const Entry &entry : step.entries) {
            if (wantsSecret(entry))
                LETO_CHECK(openForRelease(step.info, *entry.wanted));
        }
    }
    return {};
}

Result<> SealingStage::store(MergedChange &merged)
{
    if (!m_hasSecrets)
        return {};
    m_salt = newId();
    for (Step &step : merged.steps) {
        LETO_CHECK(rememberSecrecy(m_call->ledger, step));
        LETO_TRY(head, m_call->ledger.head(step.info));
        Marked marked{step.info.id, {}};
        for (Entry &entry : step.entries) {
            const ItemPtr released = holdsSecret(entry) ? head.items.find(entry.key()) : nullptr;
            if (!wantsSecret(entry) && !(marksByDeleting(entry) && isPlainItem(released)))
                continue;
            LETO_CHECK(storeEntry(step, entry, released));
            // A gray change can outlast a release that gives its new key a plain value, and must leave that plain.
            const bool isMarked = isPlainItem(released) && step.gray != GrayAction::Send;
            if (!isPlainItem(entry.wanted) && (isMarked || !released))
                marked.keys.push_back(entry.key());
        }
        if (step.gray == GrayAction::Send && step.grayAfter)
            step.grayAfter->entries = step.entries;
        if (!marked.keys.empty())
            m_marked.push_back(std::move(marked));
    }
    return {};
}

Result<> SealingStage::storeEntry(Step &step, Entry &entry, const ItemPtr &released)
{
    const NamespaceInfo &info = step.info;
    LETO_TRY(ring, keyRingOf(m_call->ledger));
    const std::string key = entry.key();
    const std::string salt = m_salt + '/' + key;
    const QString named = fill(QStringLiteral("key %1"), inQuotes(key));
    const std::string *plain = released && step.gray != GrayAction::Send ? released->value.plain() : nullptr;
    if (plain) {
        entry.base = withSealedValue(*released, ring->store(*plain, info.id, salt, SealKind::WasPlain));
        LETO_CHECK(audit("mark-secret", info.address.toString(), named));
    }
    if (!entry.wanted)
        return {};

    const ItemPtr sent = entry.wanted;
    LETO_TRY(opened, openForRelease(info, *sent));
    const bool isOwn = opened->source.is(info);
    if (!isOwn)
        LETO_CHECK(audit("copy-secret", opened->source.toString(),
                         fill(QStringLiteral("to %1 of %2"), named, info.address.toString())));
    if (sent->value.isUnmarking()) {
        LETO_CHECK(audit("unmark-secret", info.address.toString(), named));
        entry = {plain ? released : entry.base, withValue(*sent, opened->value), entry.after, entry.renamedFrom};
    } else if (isOwn && sent->value.isSealedAs(SealKind::Stored)) {
        LETO_TRY(current, ring->storeAgain(sent->value));
        entry.wanted = withSealedValue(*sent, std::move(current));
    } else {
        // A value that is only being marked stays one and the same with its earlier form, which sealHistory() seals.
        const bool stays = plain && *plain == opened->value;
        entry.wanted = withSealedValue(*sent, ring->store(opened->value, info.id, stays ? salt : salt + "/new"));
    }
    if (step.releases)
        step.position.items.put({entry.wanted, step.position.items.stampOf(key)});
    return {};
}

Result<> SealingStage::audit(std::string_view action, std::string_view target, const QString &detail)
{
    return m_call->audit(action, target, detail + fill(QStringLiteral("; change %1"), m_sent->id));
}

Result<> SealingStage::sealHistory()
{
    bool hadPlain = false;
    for (const auto &[id, keys] : m_marked) {
        LETO_TRY(any, sealEarlierValues(m_call->ledger, *m_call->ledger.findById(id), keys, m_sent->id, m_salt));
        hadPlain = hadPlain || any;
    }
    return hadPlain ? m_call->ledger.historyRewritten() : Result<>();
}

Result<std::optional<Change>> withSecretsKept(Call &call, const Change &change)
{
    LETO_TRY(stage, SealingStage::admit(call, change));
    return &stage.change() == &change ? std::nullopt : std::optional(stage.change());
}

} // namespace leto::service
