#include "core/service/secrets/secret_writer.h"

#include "core/document/key_names.h"
#include "core/model/items/secret_text.h"
#include "core/secrets/seal_keys.h"
#include "core/secrets/whole_text.h"
#include "core/service/secrets/document_secrets.h"
#include "core/service/secrets/secrecy.h"
#include "core/service/secrets/secret_history.h"
#include "core/service/secrets/secrets.h"

namespace leto::service {
namespace {

QString auditName(const std::string &key)
{
    return fill(QStringLiteral("key %1"), inQuotes(key));
}

/// Null unless the step sets the whole text to a sealed value.
Entry *findSealedText(Step &step)
{
    const auto found = std::ranges::find(step.entries, DocumentKey, &Entry::key);
    return found != step.entries.end() && found->wanted && found->wanted->isSecret() ? &*found : nullptr;
}

/// A whole text and a gray change give a list by position. This is for a released secret that they bring to another.
bool onlyShifts(const Entry &entry, const Document &released)
{
    const auto isSame = [&](const ItemPtr &held) {
        return held->value.encoded() == entry.wanted->value.encoded()
            && secrecyNameOf(held->key) == secrecyNameOf(entry.key());
    };
    return entry.wanted && !outerListOf(entry.key()).empty() && std::ranges::any_of(released.stored().items(), isSame);
}

/// And this for a plain element that has made room for a stored secret.
bool isStillPlainInList(const Item &released, const Entry &entry, const Document &merged)
{
    const auto isSame = [&](const ItemPtr &item) {
        return sameValue(*item, released) && secrecyNameOf(item->key) == secrecyNameOf(released.key);
    };
    return !released.isSecret() && entry.wanted && entry.wanted->value.isSealedAs(SealKind::Stored)
        && !outerListOf(entry.key()).empty() && std::ranges::any_of(merged.keys().items(), isSame);
}

void replaceItems(Step &step, const Snapshot &items)
{
    const StampPtr stamp = step.position.items.stampOf(DocumentKey);
    Snapshot stamped;
    for (const Row &row : items) {
        const StampPtr own = step.position.items.stampOf(row.item->key);
        stamped.put({row.item, own ? own : stamp});
    }
    step.position.items = std::move(stamped);
}

} // namespace

Result<> SecretWriter::store(Step &step)
{
    LETO_TRY(head, m_call->ledger.head(step.info));
    const std::optional<DocumentKind> kind = step.info.documentKind();
    const Document document = kind ? Document(*kind, head.items) : Document();
    const bool sealsText = kind && findSealedText(step);
    const bool opensText = sealsText && findSealedText(step)->wanted->value.isUnmarking();
    if (sealsText)
        LETO_CHECK(absorbSecretKeys(step, document));

    m_stored.clear();
    Marked marked{step.info.id, {}};
    for (Entry &entry : step.entries) {
        if (!holdsSecret(entry))
            continue;
        const bool isKey = kind && entry.key() != DocumentKey;
        if (isKey && onlyShifts(entry, document))
            continue;
        ItemPtr released = (isKey ? document.keys() : head.items).find(entry.key());
        if (isKey && released && isStillPlainInList(*released, entry, {*kind, step.position.items}))
            released = nullptr;
        const bool wasReleasedPlain = released && !released->isSecret();
        if (entry.wanted ? !entry.wanted->isSecret() : !wasReleasedPlain || !wasPlain(*entry.base))
            continue;
        LETO_CHECK(storeEntry(step, entry, released));
        if (!kind && entry.wanted && step.releases)
            step.position.items.put({entry.wanted, step.position.items.stampOf(entry.key())});
        // A gray change can outlast a release that gives its new key a plain value, and must leave that plain.
        const bool isMarked = wasReleasedPlain && step.gray != GrayAction::Send;
        if ((!entry.wanted || entry.wanted->isSecret()) && (isMarked || !released))
            marked.keys.push_back(entry.key());
    }
    if (kind && !m_stored.empty())
        LETO_CHECK(renewDocument(step, document));
    if (opensText)
        LETO_CHECK(cutSecretKeys(step, *kind));
    if (step.gray == GrayAction::Send && step.grayAfter)
        step.grayAfter->entries = step.entries;
    if (!marked.keys.empty())
        m_marked.push_back(std::move(marked));
    return {};
}

Result<> SecretWriter::storeEntry(const Step &step, Entry &entry, const ItemPtr &released)
{
    const NamespaceInfo &info = step.info;
    const std::string address = info.address.toString();
    const QString named = auditName(entry.key());
    const std::string *plain = released && step.gray != GrayAction::Send ? released->value.plain() : nullptr;
    if (plain) {
        LETO_TRY(base, conceal(SealKind::WasPlain, *plain, info, entry.key()));
        entry.base = withValue(*released, std::move(base));
        LETO_CHECK(audit("mark-secret", address, named));
    }
    if (!entry.wanted)
        return {};

    const ItemPtr sent = entry.wanted;
    LETO_TRY(opened, m_opener->open(*sent));
    if (!opened->source.is(info))
        LETO_CHECK(
            audit("copy-secret", opened->source.toString(), fill(QStringLiteral("to %1 of %2"), named, address)));
    if (sent->value.isUnmarking()) {
        LETO_CHECK(audit("unmark-secret", address, named));
        entry.base = plain ? released : entry.base;
    }
    LETO_TRY(value, storedValue(info, *sent, plain));
    if (info.documentKind())
        value = m_stored.try_emplace(sent->value.encoded(), value).first->second;
    entry.wanted = withValue(*sent, std::move(value));
    return {};
}

Result<Value> SecretWriter::storedValue(const NamespaceInfo &info, const Item &sent, const std::string *earlier)
{
    LETO_TRY(opened, m_opener->open(sent));
    if (sent.value.isUnmarking())
        return opened->value;
    if (opened->source.is(info) && sent.value.isSealedAs(SealKind::Stored)) {
        LETO_TRY(ring, keyRingOf(m_call->ledger));
        LETO_TRY(current, ring->storeAgain(sent.value));
        return Value::decode(std::move(current), true);
    }
    // A value that is only being marked stays one and the same with its earlier form, which sealHistory() seals.
    const bool stays = earlier && *earlier == opened->value;
    return conceal(SealKind::Stored, opened->value, info, stays ? sent.key : sent.key + "/new");
}

Result<Value> SecretWriter::conceal(SealKind kind, std::string_view value, const NamespaceInfo &info,
                                    const std::string &name)
{
    LETO_TRY(ring, keyRingOf(m_call->ledger));
    return Value::decode(ring->conceal(kind, value, info.id, m_salt + '/' + name), true);
}

Result<> SecretWriter::renewDocument(Step &step, const Document &released)
{
    Snapshot items = step.position.items;
    bool unmarksKeys = false;
    for (const Row &row : step.position.items) {
        const auto found = row.item->isSecret() ? m_stored.find(row.item->value.encoded()) : m_stored.end();
        if (found == m_stored.end())
            continue;
        if (found->second.isSecret() || row.item->key == DocumentKey)
            items.put({withValue(*row.item, found->second), row.stamp});
        else
            unmarksKeys = true;
    }
    if (unmarksKeys) {
        const auto plainOf = [this](const Item &item) -> Result<std::optional<Value>> {
            return item.value.isUnmarking() ? std::optional(m_stored.at(item.value.encoded())) : std::nullopt;
        };
        LETO_TRY(opened, replaceValues(Document(released.kind(), items), plainOf));
        items = opened.stored();
    }
    replaceItems(step, items);
    return {};
}

/// A text that is secret as a whole holds the values of its secret keys itself.
Result<> SecretWriter::absorbSecretKeys(Step &step, const Document &released)
{
    Entry text = *findSealedText(step);
    LETO_TRY(opened, m_opener->open(*text.wanted));
    LETO_TRY(complete, completeText(*m_opener, released, step, opened->value));
    if (complete != opened->value) {
        LETO_TRY(value, conceal(SealKind::Sent, complete, step.info, text.key()));
        text.wanted = withValue(*text.wanted, value.withUnmarking(text.wanted->value.isUnmarking()));
    }
    replaceItems(step, Snapshot(std::array{text.wanted}));
    step.entries = {std::move(text)};
    for (const Row &row : step.releases ? released.stored() : Snapshot()) {
        if (row.item->key != DocumentKey)
            step.entries.push_back({row.item, nullptr});
    }
    return {};
}

/// Unmarking the whole text leaves secret the keys that were so by themselves.
Result<> SecretWriter::cutSecretKeys(Step &step, DocumentKind kind)
{
    LETO_TRY(secrecy, Secrecy::at(m_call->ledger, step.info.address, &step.info));
    LETO_TRY(cut, replaceValues({kind, step.position.items}, [&](const Item &item) -> Result<std::optional<Value>> {
                 LETO_TRY(isSecret, secrecy.isSecret(item.key));
                 if (!isSecret)
                     return std::nullopt;
                 return conceal(SealKind::Stored, *item.value.plain(), step.info, item.key + "/new");
             }));
    for (const Row &row : cut.stored()) {
        if (const auto known = std::ranges::find(step.entries, row.item->key, &Entry::key); known != step.entries.end())
            known->wanted = row.item;
        else
            step.entries.push_back({nullptr, row.item});
    }
    replaceItems(step, cut.stored());
    return {};
}

Result<> SecretWriter::audit(std::string_view action, std::string_view target, const QString &detail)
{
    return m_call->audit(action, target, detail + fill(QStringLiteral("; change %1"), m_changeId));
}

Result<> SecretWriter::sealHistory()
{
    bool hadPlain = false;
    for (const auto &[id, keys] : m_marked) {
        LETO_TRY(any, sealEarlierValues(m_call->ledger, *m_call->ledger.findById(id), keys, m_changeId, m_salt));
        hadPlain = hadPlain || any;
    }
    return hadPlain ? m_call->ledger.historyRewritten() : Result<>();
}

} // namespace leto::service
