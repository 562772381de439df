#include "core/service/secrets/admission.h"

#include "core/document/edit.h"
#include "core/document/key_names.h"
#include "core/secrets/sealing.h"
#include "core/secrets/whole_text.h"
#include "core/service/secrets/secrecy.h"
#include "core/service/secrets/secrets.h"
#include "core/service/served/grays.h"

namespace leto::service {
namespace {

bool isInClear(const ItemPtr &item)
{
    return item && !item->isSecret();
}

/// Hunks that only change the layout keep every placeholder, so these put something in the place of one.
bool dropsPlaceholders(std::span<const Entry> entries)
{
    const auto countIn = [](const ItemPtr &lines) {
        return lines ? toQString(lines->value.plainOrEmpty()).count(toQString(SecretPlaceholder)) : 0;
    };
    qsizetype dropped = 0;
    for (const Entry &entry : entries)
        dropped += isHunk(entry) ? countIn(entry.base) - countIn(entry.wanted) : 0;
    return dropped > 0;
}

/// The entries that a gray change which is sent again keeps as they are stored. So does a document's list when it is
/// released to all: it is kept by position, so an element that has shifted can have a secret one as its base.
Result<std::vector<bool>> findCarriedAlong(Ledger &ledger, const ItemChangeSet &set)
{
    std::vector<bool> carried(set.entries.size());
    const bool sends = set.is<kind::SendGray>();
    const NamespaceInfo *info =
        sends || (set.grayAction() && set.documentKind()) ? ledger.findById(set.namespaceId) : nullptr;
    LETO_TRY(gray, info && info->address == set.address ? loadGray(ledger, *info) : std::optional<Gray>());
    std::unordered_map<std::string_view, const Entry *> stored;
    for (const Entry &entry : gray ? std::span(gray->entries) : std::span<Entry>()) {
        if (sends || !outerListOf(entry.key()).empty())
            stored.emplace(entry.key(), &entry);
    }
    for (std::size_t i = 0; i < carried.size() && !stored.empty(); ++i) {
        const auto found = stored.find(set.entries[i].key());
        carried[i] = found != stored.end() && *found->second == set.entries[i];
    }
    return carried;
}

class Admission {
public:
    Admission(Call &call, const Change &change, const ItemChangeSet &set, Secrecy secrecy)
        : m_call(call), m_sent(set), m_secrecy(std::move(secrecy)),
          m_owner(set.namespaceId.empty() ? folded(set.address.toString()) : set.namespaceId)
    {
        // Sealing is repeatable, so that a change can be sent again. For someone who may not reveal, it must not repeat
        // what anyone else has sent: that would confirm a guess.
        const bool mayReveal = call.tokenReveals() && call.may(Role::Release, set.address, set.namespaceId);
        m_salt = (mayReveal ? std::string() : call.user() + '\n') + change.id + '/';
    }

    Result<AdmittedSet> run()
    {
        if (m_sent.documentKind() && std::ranges::count(m_sent.entries, DocumentKey, &Entry::key) == 0) {
            LETO_TRY(text, textToSeal());
            if (text)
                replaceByText(*text);
        }
        LETO_CHECK(sealEntries());
        LETO_CHECK(sealWithinText());
        return std::move(m_admitted);
    }

private:
    const ItemChangeSet &set() const { return m_admitted.sealed ? *m_admitted.sealed : m_sent; }

    ItemChangeSet &setToChange()
    {
        if (!m_admitted.sealed)
            m_admitted.sealed = m_sent;
        return *m_admitted.sealed;
    }

    Result<Value> seal(const Item &item, SealKind kind, const std::string &name)
    {
        LETO_TRY(ring, keyRingOf(m_call.ledger));
        m_admitted.sentInClear.push_back(ring->conceal(kind, *item.value.plain(), m_owner, m_salt + name));
        return Value::decode(m_admitted.sentInClear.back(), true);
    }

    Result<> sealSide(std::size_t position, ItemPtr Entry::*side, SealKind kind)
    {
        const ItemPtr item = set().entries[position].*side;
        if (!isInClear(item))
            return {};
        LETO_TRY(value, seal(*item, kind, item->key));
        setToChange().entries[position].*side = withValue(*item, std::move(value));
        return {};
    }

    /// A secret cannot be sealed within a hunk, nor a whole document key by key. Where either is due, this is what the
    /// entries give. What does not merge is refused later, and so is never stored.
    Result<std::optional<Document>> textToSeal()
    {
        const Document &released = m_secrecy.released();
        LETO_TRY(isWhollySecret, released.stored().isEmpty() ? m_secrecy.isSecret(std::string(DocumentKey)) : false);
        if (isWhollySecret) {
            const Result<Document> created = edit(released, m_sent.entries);
            return created && created->stored().find(DocumentKey) ? std::optional(*created) : std::nullopt;
        }
        LETO_TRY(hasSecretKeys, m_secrecy.hasSecretKeys());
        if (!hasSecretKeys || (released.hasKeys() && !dropsPlaceholders(m_sent.entries)))
            return std::nullopt;
        const Result<Document> lines = edit({DocumentKind::Text, released.stored()}, m_sent.entries);
        if (!lines && released.hasKeys())
            return fail(ErrorKind::Invalid,
                        QObject::tr("An edit of lines takes the place of a secret. Set or delete its key instead"));
        if (!lines)
            return std::nullopt;
        const Document text(released.kind(), lines->stored());
        LETO_TRY(holds, holdsClearSecret(text));
        return holds ? std::optional(text) : std::nullopt;
    }

    Result<bool> holdsClearSecret(const Document &text)
    {
        if (text.fault())
            return refuseUnquoted(*text.fault());
        const Counterparts counterparts(m_secrecy.released(), text);
        for (const Row &row : text.hasKeys() ? text.keys() : Snapshot()) {
            LETO_TRY(isSecret, m_secrecy.isSecret(counterparts.nameOf(*row.item), *row.item));
            if (isSecret)
                return true;
        }
        return false;
    }

    void replaceByText(const Document &text)
    {
        ItemChangeSet &joined = setToChange();
        joined.entries = {{m_secrecy.released().stored().find(DocumentKey), text.stored().find(DocumentKey)}};
        for (const Row &row : text.stored()) {
            if (row.item->isSecret())
                joined.entries.push_back({nullptr, row.item});
        }
    }

    Result<> sealEntries()
    {
        const std::vector<bool> renamed = renamedToSecrets(set().entries);
        LETO_TRY(carried, findCarriedAlong(m_call.ledger, set()));
        for (std::size_t i = 0; i < carried.size(); ++i) {
            if (carried[i] || (!isInClear(set().entries[i].base) && !isInClear(set().entries[i].wanted)))
                continue;
            LETO_CHECK(sealEntry(i, renamed[i]));
        }
        // A key that is renamed to one which has just been sealed is marked with it.
        const std::vector<bool> nowRenamed =
            m_admitted.kept.empty() ? std::vector<bool>() : renamedToSecrets(set().entries);
        for (std::size_t i = 0; i < nowRenamed.size(); ++i) {
            if (nowRenamed[i])
                LETO_CHECK(sealSide(i, &Entry::base, SealKind::WasPlain));
        }
        return {};
    }

    Result<> sealEntry(std::size_t position, bool isRenamedToSecret)
    {
        const Entry &entry = set().entries[position];
        LETO_TRY(isSecret, m_secrecy.isSecret(entry));
        // A rename that was prepared before its key was marked would bring the value back in clear.
        LETO_TRY(wasSecret, entry.base || entry.renamedFrom.empty() ? false : m_secrecy.isSecret(entry.renamedFrom));
        if (!isSecret && !wasSecret && !holdsSecret(entry) && !isRenamedToSecret)
            return {};
        if (isInClear(entry.wanted) && !entry.base)
            m_admitted.kept.push_back(entry.key());
        LETO_CHECK(sealSide(position, &Entry::base, isSecret ? SealKind::Sent : SealKind::WasPlain));
        return sealSide(position, &Entry::wanted, SealKind::Sent);
    }

    Result<> sealWithinText()
    {
        std::optional<WholeText> text = WholeText::of(set());
        if (!text)
            return {};
        LETO_TRY(hasSecretKeys, m_secrecy.hasSecretKeys());
        if (!hasSecretKeys && set().entries.size() == 1)
            return {};
        LETO_TRY(carried, findCarriedAlong(m_call.ledger, set()));
        if (std::ranges::count(carried, false) == 0)
            return {};
        const std::size_t sealedBefore = m_admitted.sentInClear.size();
        const SecretCutter cutter{
            [this](const std::string &name, const Item &item) { return m_secrecy.isSecret(name, item).value_or(true); },
            std::bind_front(&Admission::seal, this)};
        LETO_TRY(added, cutter.cut(*text, m_secrecy.released()));
        std::ranges::move(added, std::back_inserter(m_admitted.kept));
        if (m_admitted.sentInClear.size() > sealedBefore)
            text->writeTo(setToChange());
        return {};
    }

    Call &m_call;
    const ItemChangeSet &m_sent;
    Secrecy m_secrecy;
    std::string m_owner;
    std::string m_salt;
    AdmittedSet m_admitted;
};

} // namespace

Result<AdmittedSet> admitSet(Call &call, const Change &change, const ItemChangeSet &set)
{
    if (set.entries.empty())
        return AdmittedSet{};
    LETO_TRY(secrecy, Secrecy::of(call.ledger, change, set));
    return Admission(call, change, set, std::move(secrecy)).run();
}

} // namespace leto::service
