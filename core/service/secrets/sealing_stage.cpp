#include "core/service/secrets/sealing_stage.h"

#include "core/document/key_names.h"
#include "core/secrets/seal_keys.h"
#include "core/secrets/sealing.h"
#include "core/secrets/whole_text.h"
#include "core/service/secrets/admission.h"
#include "core/service/secrets/document_secrets.h"
#include "core/service/secrets/secrecy.h"
#include "core/service/secrets/secrets.h"

namespace leto::service {
namespace {

bool wantsSecret(const Entry &entry)
{
    return entry.wanted && entry.wanted->isSecret();
}

/// The delete of a plain key that is renamed to a secret one.
bool marksByDeleting(const Entry &entry)
{
    return !entry.wanted && wasPlain(*entry.base);
}

/// A document's gray change keeps a list by position, so a secret that has shifted can have a plain base there.
Result<> refuseMarksInGray(std::span<const Entry> entries, bool isDocument)
{
    for (const Entry &entry : entries) {
        const SecretStep what = secretStepOf(entry);
        const bool mayHaveShifted =
            isDocument && entry.base && !entry.base->isSecret() && !outerListOf(entry.key()).empty();
        const bool marks = what == SecretStep::Mark || (what == SecretStep::Unmark && entry.base);
        if ((marks && !mayHaveShifted) || marksByDeleting(entry))
            return fail(ErrorKind::Invalid,
                        QObject::tr("A gray change cannot make %1 secret or plain. Do that in a release first"),
                        inQuotes(entry.key()));
    }
    return {};
}

/// Whether neither the entry's type nor its document's syntax can refuse a value.
bool takesAnyText(const Entry &entry, std::optional<DocumentKind> kind)
{
    return entry.wanted->type == ValueType::String
        && (!kind || (entry.key() != DocumentKey && kind != DocumentKind::Ini && kind != DocumentKind::Env));
}

bool mayRevealIn(const Call &call, const std::string &user, const NamespaceInfo &info)
{
    if (user == call.user())
        return true;
    const std::optional<Rights> rights = call.rightsOf(user);
    // It is not known which token proposed the change, and a service account's usually do not reveal.
    return !rights
        || (!call.access().findAccount(user)->isService
            && rights->holds(Role::Release, Scope::of(info.address), info.appEpoch));
}

} // namespace

Result<SealingStage> SealingStage::admit(Call &call, const Change &sent)
{
    SealingStage stage(call, sent);
    stage.m_kept.resize(sent.sets.size());
    LETO_TRY(publicKey, publicKeyOf(call.ledger));
    for (std::size_t i = 0; i < sent.sets.size() && !publicKey.empty(); ++i) {
        Result<AdmittedSet> admitted = admitSet(call, sent, sent.sets[i]);
        if (!admitted)
            return failAt(printable(sent.sets[i].address.toString()), admitted.error());
        if (!admitted->sealed)
            continue;
        if (!stage.m_sealed)
            stage.m_sealed = sent;
        stage.m_sealed->sets[i] = std::move(*admitted->sealed);
        stage.m_kept[i] = std::move(admitted->kept);
        for (std::string &sealed : admitted->sentInClear)
            stage.m_opener.noteSentInClear(std::move(sealed));
    }
    stage.m_hasSecrets = std::ranges::any_of(
        stage.change().sets, [](const ItemChangeSet &set) { return std::ranges::any_of(set.entries, holdsSecret); });
    return stage;
}

Result<bool> SealingStage::equalsReleased(const Item &sent, const Item &released)
{
    if (!sent.isSecret() || sent.value.isUnmarking() || sameValue(sent, released)
        || (!released.isSecret() && !wasPlain(sent)))
        return false;
    LETO_TRY(value, m_opener.valueIfKnown(sent));
    // The base of a mark is then taken on trust. It is checked when someone who may reveal it releases the change.
    if (!value) {
        m_skippedCheck |= !released.isSecret();
        return !released.isSecret();
    }
    if (!released.isSecret())
        return *value == *released.value.plain();
    LETO_TRY(held, m_opener.open(released));
    return held->source.mayReveal(*m_call) && held->value == *value;
}

/// The released key that an entry is about, which has another name if its list has shifted.
Result<ItemPtr> SealingStage::findInList(const Entry &entry, const Snapshot &released)
{
    const ItemPtr named = released.find(entry.key());
    if (!entry.base || !entry.base->isSecret() || outerListOf(entry.key()).empty())
        return named;
    const auto isBase = [&](const ItemPtr &held) -> Result<bool> {
        return held && sameValue(*entry.base, *held) ? true : held ? equalsReleased(*entry.base, *held) : false;
    };
    LETO_TRY(isNamed, isBase(named));
    if (isNamed)
        return named;
    const std::string name = secrecyNameOf(entry.key());
    for (const Row &row : released) {
        LETO_TRY(isThis, secrecyNameOf(row.item->key) == name ? isBase(row.item) : false);
        if (isThis)
            return row.item;
    }
    return named;
}

Result<std::optional<ItemChangeSet>> SealingStage::resolveEntries(const ItemChangeSet &set, const Snapshot &released,
                                                                  bool comparesWanted)
{
    std::optional<ItemChangeSet> resolved;
    const bool isDocument = set.documentKind().has_value();
    for (std::size_t i = 0; i < set.entries.size(); ++i) {
        const Entry &entry = set.entries[i];
        if (!holdsSecret(entry))
            continue;
        LETO_TRY(held, isDocument ? findInList(entry, released) : released.find(entry.key()));
        for (const auto side : {&Entry::base, &Entry::wanted}) {
            const ItemPtr &sent = entry.*side;
            if (!held || !sent || (side == &Entry::wanted && (!comparesWanted || !held->isSecret())))
                continue;
            LETO_TRY(isEqual, equalsReleased(*sent, *held));
            if (!isEqual)
                continue;
            if (!resolved)
                resolved = set;
            resolved->entries[i].*side = withValue(*sent, held->value);
        }
    }
    return resolved;
}

Result<Document> SealingStage::resolveText(const Document &text, const Document &released, bool isBase)
{
    const Counterparts counterparts(released, text);
    return replaceValues(text, [&](const Item &sent) -> Result<std::optional<Value>> {
        const ItemPtr held = sent.isSecret() ? released.keys().find(counterparts.nameOf(sent)) : nullptr;
        LETO_TRY(isEqual, held && (isBase || held->isSecret()) ? equalsReleased(sent, *held) : false);
        return isEqual ? std::optional(held->value) : std::nullopt;
    });
}

Result<std::optional<ItemChangeSet>> SealingStage::resolve(const ItemChangeSet &set, const NamespaceInfo &info,
                                                           const std::string &author)
{
    if (!m_hasSecrets)
        return std::nullopt;
    LETO_TRY(head, m_call->ledger.head(info));
    // A proposal that made no release would tell its author that they had guessed the value.
    const bool comparesWanted = mayRevealIn(*m_call, author, info);
    const std::optional<WholeText> sent = WholeText::of(set);
    if (!sent)
        return resolveEntries(set, keysOf(info.documentKind(), head.items), comparesWanted);
    if (sent->base.isSecret() || sent->wanted.isSecret())
        return resolveEntries(set, head.items, comparesWanted);

    const Document released(sent->base.kind(), std::move(head.items));
    LETO_TRY(base, resolveText(sent->base, released, true));
    LETO_TRY(wanted, comparesWanted ? resolveText(sent->wanted, released, false) : sent->wanted);
    if (base.stored() == sent->base.stored() && wanted.stored() == sent->wanted.stored())
        return std::nullopt;
    ItemChangeSet resolved = set;
    WholeText{std::move(base), std::move(wanted), sent->others}.writeTo(resolved);
    return resolved;
}

Result<> SealingStage::check(const ItemChangeSet &set, Step &step)
{
    if (!m_hasSecrets)
        return {};
    const std::optional<DocumentKind> kind = step.info.documentKind();
    std::unordered_map<std::string_view, ItemPtr> sealedBases;
    for (const Entry &entry : set.entries) {
        if (marksByDeleting(entry))
            sealedBases.emplace(entry.key(), entry.base);
    }
    for (Entry &entry : step.entries) {
        // The merge has put the released item in place of the base that says so.
        if (const auto sealed = sealedBases.find(entry.key());
            sealed != sealedBases.end() && entry.base && !entry.base->isSecret())
            entry.base = sealed->second;
        LETO_TRY(value, wantsSecret(entry) ? m_opener.valueIfKnown(*entry.wanted) : std::optional<std::string>());
        m_skippedCheck |= wantsSecret(entry) && !value && !takesAnyText(entry, kind);
        if (const Result<> valid = value ? validateSecretValue(*value, entry.wanted->type) : Result<>(); !valid)
            return failAt(fill(QObject::tr("Key %1"), inQuotes(entry.key())), valid.error());
    }
    if (step.gray == GrayAction::Send) {
        LETO_CHECK(refuseMarksInGray(step.entries, kind.has_value()));
        LETO_CHECK(refuseMarksInGray(kind ? std::span(set.entries) : std::span<Entry>(), true));
    }
    if (!kind)
        return {};
    LETO_TRY(head, m_call->ledger.head(step.info));
    return checkDocumentSecrets(m_opener, {*kind, std::move(head.items)}, step);
}

Result<std::optional<std::string>> SealingStage::valueToCheck(const Item &item)
{
    LETO_TRY(value, m_opener.valueIfKnown(item));
    m_skippedCheck |= !value;
    return std::move(value);
}

Result<> SealingStage::requireChecksMade() const
{
    if (!m_skippedCheck)
        return {};
    return m_call->requireRevealingToken(
        QObject::tr("Checking a sealed secret against a rule, its type or the plain value that it replaces"));
}

Result<> SealingStage::requireSources(const MergedChange &merged)
{
    if (!m_hasSecrets)
        return {};
    for (const Step &step : merged.steps) {
        for (const Entry &entry : step.entries) {
            if (!wantsSecret(entry))
                continue;
            if (entry.wanted->value.isUnmarking())
                LETO_CHECK(m_call->requireRevealingToken(QObject::tr("Making a secret plain")));
            LETO_TRY(opened, m_opener.open(*entry.wanted));
            const SecretSource &source = opened->source;
            if (const Result<> allowed = source.is(step.info) ? Result<>() : source.requireReveal(*m_call); !allowed)
                return failAt(fill(QObject::tr("The secret %1 cannot be copied to %2"), inQuotes(entry.key()),
                                   step.info.address.toString()),
                              allowed.error());
        }
    }
    return {};
}

Result<> SealingStage::store(MergedChange &merged)
{
    if (m_hasSecrets)
        m_writer.emplace(*m_call, m_opener, m_sent->id);
    for (Step &step : merged.steps) {
        if (m_writer || step.action == NamespaceAction::Restore)
            LETO_CHECK(rememberSecrecy(m_call->ledger, step));
        if (m_writer)
            LETO_CHECK(m_writer->store(step));
    }
    return {};
}

Result<> SealingStage::sealHistory()
{
    return m_writer ? m_writer->sealHistory() : Result<>();
}

Result<std::optional<Change>> withSecretsKept(Call &call, const Change &change)
{
    LETO_TRY(stage, SealingStage::admit(call, change));
    return &stage.change() == &change ? std::nullopt : std::optional(stage.change());
}

} // namespace leto::service
