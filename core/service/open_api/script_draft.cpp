#include "core/service/open_api/script_draft.h"

#include "core/document/gray.h"
#include "core/document/layers.h"
#include "core/model/change/compose.h"
#include "core/model/change/digest.h"
#include "core/model/change/merge.h"
#include "core/model/items/secret_text.h"
#include "core/service/handlers.h"
#include "core/service/open_api/lagging_drafts.h"
#include "core/service/proposals/proposals.h"
#include "core/service/secrets/sealing_stage.h"
#include "core/service/secrets/secrets.h"
#include "core/service/served/grays.h"
#include "core/service/submit/document_merge.h"
#include "core/service/submit/merged_change.h"
#include "core/service/submit/submit.h"
#include "core/store/tables/proposal_tables.h"
#include "core/store/tables/secrecy_tables.h"

namespace leto::service::open_api {
namespace {

/// Up to these sizes, a proposal is revised by the very request that edits it.
constexpr std::size_t PromptEntries = 32;
constexpr std::size_t PromptBytes = std::size_t{256} * 1024;

/// On a branch, an entry that repeats the released value has a point: it holds the key against later releases.
store::OpenEdit editOfKey(const Target &target, const std::string &key, ItemPtr base, ItemPtr wanted)
{
    if (sameItem(base, wanted) && !(target.isBranch && wanted))
        return {key};
    return {key, Entry{std::move(base), std::move(wanted)}};
}

} // namespace

Snapshot shownItems(const NamespaceInfo &info, const Snapshot &stored)
{
    if (!info.documentKind())
        return stored;
    Snapshot shown;
    if (const ItemPtr text = stored.find(DocumentKey))
        shown.put({text, stored.stampOf(DocumentKey)});
    return shown;
}

DraftName DraftName::of(const store::OpenDraft &draft)
{
    const std::size_t mark = draft.id.find_last_of("~/");
    if (mark == std::string::npos)
        return {draft.namespaceId};
    return {draft.namespaceId, draft.id[mark] == '~', draft.id.substr(mark + 1)};
}

Result<ScriptDraft> ScriptDraft::load(const ScriptCall &script, Target target)
{
    ScriptDraft draft(script, std::move(target));
    const NamespaceInfo &info = draft.m_target.info;
    LETO_TRY(position, script.released(info));
    draft.m_released = std::move(position.items);
    const std::string id = DraftName{info.id, draft.m_target.isBranch, script.call.caller().tokenHash}.id();
    LETO_TRY(row, store::loadOpenDraft(script.database(), id));
    draft.m_isStored = row.has_value();
    draft.m_row = std::move(row).value_or(store::OpenDraft{id, info.id, 0, 0, 0, script.actor(), script.call.now});
    if (draft.m_row.proposal != 0)
        LETO_CHECK(draft.loadProposal());
    if (draft.m_target.isBranch)
        LETO_CHECK(draft.loadBranch());
    return draft;
}

Result<ScriptDraft> ScriptDraft::at(const ScriptCall &script, const Path &path, Role role)
{
    LETO_TRY(target, script.find(path, role));
    LETO_TRY(draft, load(script, target));
    if (!draft.exists())
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no branch %2"), target.info.address.toString(),
                    inQuotes(target.clusterName()));
    return std::move(draft);
}

Result<> ScriptDraft::loadProposal()
{
    LETO_TRY(proposal, store::loadProposal(m_script.database(), m_row.proposal));
    if (!proposal || proposal->state != ProposalState::Open) {
        m_closed = std::move(proposal).value_or(Proposal{.state = ProposalState::Withdrawn});
        m_wasReleased = m_closed->state == ProposalState::Released;
        m_spent = m_wasReleased ? m_row.proposed : m_row.writes;
        m_isStored = !m_wasReleased || m_row.writes > m_spent;
        return {};
    }
    m_proposal = std::move(proposal);
    if (!m_target.isBranch) {
        LETO_TRY(base, baseOf(*m_proposal));
        m_base = std::move(base);
    }
    return {};
}

Result<> ScriptDraft::loadBranch()
{
    const NamespaceInfo &info = m_target.info;
    if (info.gray == 0) {
        m_audience = m_row.audience;
        return {};
    }
    const std::string version =
        info.id + std::to_string(info.gray) + '.' + std::to_string(m_script.call.ledger.generation());
    LETO_TRY(base, m_script.bases.get(version, [&]() -> Result<BaseEntries> {
        LETO_TRY(found, loadGray(m_script.call.ledger, info));
        Gray gray = std::move(found).value_or(Gray{});
        return BaseEntries(std::move(gray.entries),
                           m_script.changeOf({sendingToGray(editOf(info, {}), std::move(gray.audience), {})}));
    }));
    m_base = std::move(base);
    m_audience = m_base->change->sets.front().audience();
    return {};
}

Result<std::shared_ptr<const BaseEntries>> ScriptDraft::baseOf(const Proposal &proposal) const
{
    const std::string version = m_row.id + std::to_string(proposal.id) + proposal.fingerprint;
    return m_script.bases.get(version, [&]() -> Result<BaseEntries> {
        LETO_TRY(proposed, handle(m_script.call, request::GetProposal{proposal.id}));
        const auto own = std::ranges::find(proposed.change.sets, m_target.info.id, &ItemChangeSet::namespaceId);
        auto entries = own == proposed.change.sets.end() ? std::vector<Entry>() : std::exchange(own->entries, {});
        return BaseEntries(std::move(entries), std::move(proposed.change));
    });
}

Result<std::optional<Entry>> ScriptDraft::entryOf(std::string_view key) const
{
    LETO_TRY(edits, store::loadOpenEdits(m_script.database(), m_row.id, m_spent, key));
    if (!edits.empty())
        return std::move(edits.front().entry);
    const auto found = m_base->positions.find(std::string(key));
    return found == m_base->positions.end() ? std::nullopt : std::optional(m_base->entries[found->second]);
}

Result<std::vector<Entry>> ScriptDraft::entries() const
{
    LETO_TRY(edits, store::loadOpenEdits(m_script.database(), m_row.id, m_spent));
    std::vector<Entry> all = m_base->entries;
    for (store::OpenEdit &edit : edits) {
        const auto found = m_base->positions.find(edit.key);
        Entry &place = found == m_base->positions.end() ? all.emplace_back() : all[found->second];
        place = std::move(edit.entry).value_or(Entry{});
    }
    std::erase_if(all, [](const Entry &entry) { return !entry.base && !entry.wanted; });
    return all;
}

StampPtr ScriptDraft::stamp() const
{
    return std::make_shared<const Stamp>(Stamp{0, m_row.editor, m_row.time});
}

/// A whole text is shown as it was written. On a branch, keys do not conflict: they are laid over the release.
Result<Document> ScriptDraft::shownDocument(std::span<const Entry> all) const
{
    const Document released(*m_target.info.documentKind(), m_released);
    if (m_target.isBranch || hasWholeText(all))
        return layOver(released, all);
    LETO_TRY(merged, mergeSent(m_target.info.address, released, all));
    return std::move(merged.merged);
}

Result<Row> ScriptDraft::findText() const
{
    LETO_TRY(all, entries());
    if (all.empty())
        return m_target.isBranch ? Row{} : Row{m_released.find(DocumentKey), m_released.stampOf(DocumentKey)};
    LETO_TRY(shown, shownDocument(all));
    return Row{shown.stored().find(DocumentKey), stamp()};
}

Result<Row> ScriptDraft::find(std::string_view key) const
{
    if (m_target.info.documentKind())
        return key == DocumentKey ? findText() : Row{};
    LETO_TRY(entry, entryOf(key));
    if (entry)
        return Row{entry->wanted, stamp()};
    return m_target.isBranch ? Row{} : Row{m_released.find(key), m_released.stampOf(key)};
}

Result<Snapshot> ScriptDraft::items() const
{
    if (m_target.info.documentKind()) {
        LETO_TRY(text, findText());
        Snapshot shown;
        if (text.item)
            shown.put(std::move(text));
        return shown;
    }
    LETO_TRY(all, entries());
    Snapshot shown = m_target.isBranch ? Snapshot() : m_released;
    const StampPtr edited = stamp();
    for (const Entry &entry : all) {
        if (entry.wanted)
            shown.put({entry.wanted, edited});
        else
            shown.remove(entry.key());
        if (entry.after)
            shown.place(entry.key(), *entry.after);
    }
    return shown;
}

Result<bool> ScriptDraft::isContested(std::string_view key) const
{
    if (m_target.info.documentKind()) {
        LETO_TRY(all, key == DocumentKey ? entries() : std::vector<Entry>());
        const Result<DocumentMerge> merged =
            mergeSent(m_target.info.address, {*m_target.info.documentKind(), m_released}, all);
        return !merged || !merged->conflicts.empty();
    }
    LETO_TRY(entry, entryOf(key));
    return entry && !mergeItem(m_target.info.address, *entry, m_released.find(key));
}

/// Seals and checks new edits. None are left if they would have no effect on the release.
Result<std::vector<Entry>> ScriptDraft::admit(std::vector<Entry> given) const
{
    const Change alone = m_script.changeOf({editOf(m_target.info, std::move(given))});
    // Sealing comes first, because the checks' messages quote a plain value.
    LETO_TRY(sealing, SealingStage::admit(m_script.call, alone));
    LETO_CHECK(authorise(m_script.call, sealing.change(), Role::Modify));
    LETO_TRY(merged, mergeChange(m_script.call, sealing, m_script.call.user()));
    // Only the service can tell that a secret has this value already.
    return merged.hasEffect() || m_target.isBranch ? sealing.change().sets.front().entries : std::vector<Entry>();
}

Result<> ScriptDraft::put(const std::string &key, ItemPtr wanted)
{
    if (m_target.info.documentKind()) {
        if (key != DocumentKey)
            return fail(ErrorKind::Invalid, QObject::tr("%1 is a document, whose only item is %2"),
                        m_target.info.address.toString(), inQuotes(DocumentKey));
        return putText(std::move(wanted));
    }
    store::OpenEdit edit = editOfKey(m_target, key, m_released.find(key), std::move(wanted));
    if (edit.entry) {
        LETO_TRY(admitted, admit({*edit.entry}));
        if (admitted.empty())
            edit.entry.reset();
        else
            edit.entry->wanted = admitted.front().wanted;
    }
    return write({&edit, 1});
}

Result<> ScriptDraft::putText(ItemPtr wanted)
{
    const Document text = Document::ofText(*m_target.info.documentKind(), wanted ? wanted->value.plainOrEmpty() : "");
    std::vector<Entry> given{{m_released.find(DocumentKey), std::move(wanted)}};
    // A placeholder keeps the value that the script's own reads stand for, which may not be released yet.
    LETO_TRY(all, entries());
    if (std::ranges::any_of(all, holdsSecret)) {
        const Document released(text.kind(), m_released);
        std::ranges::move(secretsKeptIn(text, shownDocument(all).value_or(released), released),
                          std::back_inserter(given));
    }
    if (given.size() == 1 && !editOfKey(m_target, {}, given.front().base, given.front().wanted).entry)
        return replaceEntries({});
    LETO_TRY(admitted, admit(std::move(given)));
    return replaceEntries(std::move(admitted));
}

Result<> ScriptDraft::replaceEntries(std::vector<Entry> wanted)
{
    LETO_CHECK(settle());
    LETO_TRY(all, entries());
    std::vector<store::OpenEdit> edits;
    for (const Entry &entry : all) {
        if (std::ranges::count(wanted, entry.key(), &Entry::key) == 0)
            edits.push_back({entry.key()});
    }
    for (const Entry &entry : wanted)
        edits.push_back({entry.key(), entry});
    return write(edits);
}

Result<> ScriptDraft::unset(const std::string &key)
{
    const store::OpenEdit edit{key};
    return m_target.info.documentKind() ? replaceEntries({}) : write({&edit, 1});
}

Result<> ScriptDraft::begin(const Audience &audience)
{
    LETO_CHECK(settle());
    m_audience = m_row.audience = audience;
    LETO_CHECK(save());
    return proposeIfPossible();
}

/// Drops what went with a proposal that was closed in the window. Edits that its release missed carry on from there.
Result<> ScriptDraft::settle()
{
    if (!m_closed)
        return {};
    Database &database = m_script.database();
    LETO_TRY(missed, store::loadOpenEdits(database, m_row.id, m_spent));
    if (!missed.empty() && !m_target.isBranch) {
        LETO_TRY(shipped, baseOf(*m_closed));
        for (const store::OpenEdit &edit : missed) {
            const auto found = shipped->positions.find(edit.key);
            if (found == shipped->positions.end())
                continue;
            const Entry &entry = shipped->entries[found->second];
            LETO_CHECK(store::saveOpenEdit(
                database, m_row,
                editOfKey(m_target, edit.key, entry.wanted, edit.entry ? edit.entry->wanted : entry.base)));
        }
    }
    LETO_CHECK(store::deleteOpenEdits(database, m_row.id, m_spent));
    m_closed.reset();
    m_row.proposal = m_row.proposed = m_spent = 0;
    m_row.writes = missed.empty() ? 0 : m_row.writes;
    return m_isStored ? save() : store::deleteOpenDraft(database, m_row.id);
}

Result<> ScriptDraft::write(std::span<const store::OpenEdit> edits)
{
    LETO_CHECK(settle());
    const std::int64_t writes = m_row.writes;
    for (const store::OpenEdit &edit : edits) {
        // A script that is run again must not void the approval that it is waiting for.
        LETO_TRY(before, entryOf(edit.key));
        if (before == edit.entry)
            continue;
        if (before)
            LETO_CHECK(store::noteOverwritten(m_script.database(), m_target.info.address));
        ++m_row.writes;
        m_row.editor = m_script.actor();
        m_row.time = m_script.call.now;
        LETO_CHECK(save());
        LETO_CHECK(store::saveOpenEdit(m_script.database(), m_row, edit));
        LETO_CHECK(m_script.call.audit(m_target.isBranch ? "edit-gray" : "edit", m_target.info.address.toString(),
                                       "key " + inQuotes(edit.key)));
    }
    if (m_row.writes == writes)
        return {};
    if (m_base->entries.size() + m_row.writes <= PromptEntries && m_base->bytes <= PromptBytes)
        return proposeIfPossible();
    Caller author = m_script.call.caller();
    author.account = m_script.call.user();
    m_script.lagging.add(m_row.id, {std::move(author), m_target});
    return {};
}

/// A key can have become secret elsewhere since it was edited. Left plain, it would be sealed anew, and so differently,
/// by each revision, and no approval would last.
Result<> ScriptDraft::sealStoredEdits()
{
    LETO_TRY(edits, store::loadOpenEdits(m_script.database(), m_row.id, m_spent));
    std::vector<Entry> stored;
    for (store::OpenEdit &edit : edits) {
        if (edit.entry)
            stored.push_back(std::move(*edit.entry));
    }
    LETO_TRY(kept, withSecretsKept(m_script.call, m_script.changeOf({editOf(m_target.info, std::move(stored))})));
    for (const Entry &entry : kept ? std::span(kept->sets.front().entries) : std::span<Entry>()) {
        if (entry.wanted && (entry.wanted->isSecret() || m_target.info.documentKind()))
            LETO_CHECK(store::saveOpenEdit(m_script.database(), m_row, {entry.key(), entry}));
    }
    return {};
}

/// Nothing if the draft would have no effect.
Result<std::optional<Change>> ScriptDraft::makeChange() const
{
    LETO_TRY(all, entries());
    ItemChangeSet set = editOf(m_target.info, std::move(all));
    if (m_target.isBranch) {
        if (set.entries == m_base->entries)
            return std::nullopt;
        set.kind = kind::SendGray{m_target.info.gray, m_audience};
        return m_script.changeOf({std::move(set)});
    }
    Change change = m_script.changeOf({});
    if (m_base->change)
        change.sets = m_base->change->sets;
    const auto own = std::ranges::find(change.sets, set.namespaceId, &ItemChangeSet::namespaceId);
    if (own == change.sets.end())
        change.sets.push_back(std::move(set));
    else
        own->entries = std::move(set.entries);
    LETO_TRY(merged, mergeChange(m_script.call, change, m_script.call.user()));
    if (!merged.hasEffect() && merged.conflicts.empty())
        return std::nullopt;
    return change;
}

Result<> ScriptDraft::propose(const std::string &title)
{
    LETO_CHECK(settle());
    if (!m_isStored)
        return {};
    if (m_target.isBranch)
        LETO_CHECK(sealStoredEdits());
    LETO_TRY(change, makeChange());
    if (!change) {
        LETO_CHECK(withdraw());
    } else if (!m_proposal) {
        change->title = title;
        LETO_TRY(made, m_script.propose(*change));
        m_proposal = std::move(made);
    } else {
        LETO_TRY(stored, findProposal(m_script.call, m_proposal->id));
        m_proposal = std::move(stored);
        // Changing the title would void the approvals, so keep it.
        const bool retitles = !title.empty() && title != m_proposal->title && m_proposal->approvers.empty();
        if (retitles || fingerprint(*change) != m_proposal->fingerprint) {
            change->title = title;
            LETO_TRY(revised, m_script.revise(m_proposal->id, std::move(*change)));
            m_proposal = std::move(revised);
        }
    }
    m_row.proposal = m_proposal ? m_proposal->id : 0;
    if (!m_target.isBranch || !m_proposal)
        LETO_CHECK(store::deleteOpenEdits(m_script.database(), m_row.id, std::exchange(m_row.writes, 0)));
    m_row.proposed = m_row.writes;
    if (!m_target.isBranch) {
        LETO_TRY(base, m_proposal ? baseOf(*m_proposal) : std::make_shared<const BaseEntries>());
        m_base = std::move(base);
    }
    return save();
}

Result<> ScriptDraft::proposeIfPossible()
{
    LETO_CHECK(settle());
    const Result<> proposed = m_script.call.ledger.attempt([this] { return propose(); });
    if (!proposed && (proposed.error().kind == ErrorKind::Conflict || proposed.error().kind == ErrorKind::Invalid))
        return {};
    return proposed;
}

Result<> ScriptDraft::withdraw()
{
    if (!m_proposal)
        return {};
    LETO_TRY(now, store::loadProposal(m_script.database(), m_proposal->id));
    if (now && now->state == ProposalState::Open)
        LETO_CHECK(handle(m_script.call, request::ReviewProposal{now->id, Verdict::Withdraw}));
    m_proposal.reset();
    return {};
}

Result<> ScriptDraft::discard()
{
    LETO_CHECK(withdraw());
    return store::deleteOpenDraft(m_script.database(), m_row.id);
}

Result<> ScriptDraft::save()
{
    m_isStored = true;
    return store::saveOpenDraft(m_script.database(), m_row);
}

} // namespace leto::service::open_api
