#include "core/api/open_draft.h"

#include "core/api/open_json.h"
#include "core/model/compose.h"
#include "core/model/digest.h"
#include "core/model/merge.h"
#include "core/service/change_plan.h"
#include "core/service/grays.h"
#include "core/service/handlers.h"
#include "core/service/proposals.h"
#include "core/service/submit.h"
#include "core/store/proposal_tables.h"

namespace leto::openapi {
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

DraftName DraftName::of(const store::OpenDraft &draft)
{
    const std::size_t mark = draft.id.find_last_of("~/");
    if (mark == std::string::npos)
        return {draft.namespaceId};
    return {draft.namespaceId, draft.id[mark] == '~', draft.id.substr(mark + 1)};
}

Result<Draft> Draft::load(const OpenCall &open, Target target)
{
    Draft draft(open, std::move(target));
    const NamespaceInfo &info = draft.m_target.info;
    LETO_TRY(position, open.released(info));
    draft.m_released = std::move(position.items);
    const std::string id = DraftName{info.id, draft.m_target.isBranch, open.call.caller().tokenHash}.id();
    LETO_TRY(row, store::loadOpenDraft(open.database(), id));
    draft.m_isStored = row.has_value();
    draft.m_row = std::move(row).value_or(store::OpenDraft{id, info.id, 0, 0, 0, open.actor(), open.call.now});
    if (draft.m_row.proposal != 0)
        LETO_CHECK(draft.loadProposal());
    if (draft.m_target.isBranch)
        LETO_CHECK(draft.loadBranch());
    return draft;
}

Result<Draft> Draft::named(const OpenCall &open, Role role)
{
    LETO_TRY(target, open.target(role));
    LETO_TRY(draft, load(open, target));
    if (!draft.exists())
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no branch %2"), target.info.address.toString(),
                    inQuotes(target.clusterName()));
    return std::move(draft);
}

Result<> Draft::loadProposal()
{
    LETO_TRY(proposal, store::loadProposal(m_open.database(), m_row.proposal));
    if (!proposal || proposal->state != ProposalState::Open) {
        m_closed = std::move(proposal).value_or(Proposal{.state = ProposalState::Withdrawn});
        m_wasReleased = m_closed->state == ProposalState::Released;
        m_spent = m_wasReleased ? m_row.proposed : m_row.writes;
        m_isStored = !m_wasReleased || m_row.writes > m_spent;
        return {};
    }
    m_proposal = std::move(proposal);
    if (!m_target.isBranch) {
        LETO_TRY(underlay, underlayOf(*m_proposal));
        m_underlay = std::move(underlay);
    }
    return {};
}

Result<> Draft::loadBranch()
{
    const NamespaceInfo &info = m_target.info;
    if (info.gray == 0) {
        LETO_TRY(rules, Fields::parse(m_row.rules));
        m_audience = rules.audience().value_or(Audience());
        return {};
    }
    const std::string version =
        info.id + std::to_string(info.gray) + '.' + std::to_string(m_open.call.ledger.generation());
    LETO_TRY(underlay, m_open.drafts.underlay(version, [&]() -> Result<Underlay> {
        LETO_TRY(found, service::loadGray(m_open.call.ledger, info));
        Gray gray = std::move(found).value_or(Gray{});
        return Underlay(std::move(gray.entries),
                        m_open.changeOf({sendingToGray(editOf(info, {}), std::move(gray.audience), {})}));
    }));
    m_underlay = std::move(underlay);
    m_audience = m_underlay->change->sets.front().audience();
    return {};
}

Result<std::shared_ptr<const Underlay>> Draft::underlayOf(const Proposal &proposal) const
{
    const std::string version = m_row.id + std::to_string(proposal.id) + proposal.fingerprint;
    return m_open.drafts.underlay(version, [&]() -> Result<Underlay> {
        LETO_TRY(proposed, service::handle(m_open.call, request::GetProposal{proposal.id}));
        const auto own = std::ranges::find(proposed.change.sets, m_target.info.id, &ItemChangeSet::namespaceId);
        auto entries = own == proposed.change.sets.end() ? std::vector<Entry>() : std::exchange(own->entries, {});
        return Underlay(std::move(entries), std::move(proposed.change));
    });
}

Result<std::optional<Entry>> Draft::entryOf(std::string_view key) const
{
    LETO_TRY(edits, store::loadOpenEdits(m_open.database(), m_row.id, m_spent, key));
    if (!edits.empty())
        return std::move(edits.front().entry);
    const auto found = m_underlay->positions.find(std::string(key));
    return found == m_underlay->positions.end() ? std::nullopt : std::optional(m_underlay->entries[found->second]);
}

Result<std::vector<Entry>> Draft::entries() const
{
    LETO_TRY(edits, store::loadOpenEdits(m_open.database(), m_row.id, m_spent));
    std::vector<Entry> all = m_underlay->entries;
    for (store::OpenEdit &edit : edits) {
        const auto found = m_underlay->positions.find(edit.key);
        Entry &place = found == m_underlay->positions.end() ? all.emplace_back() : all[found->second];
        place = std::move(edit.entry).value_or(Entry{});
    }
    std::erase_if(all, [](const Entry &entry) { return !entry.base && !entry.wanted; });
    return all;
}

StampPtr Draft::stamp() const
{
    return std::make_shared<const Stamp>(Stamp{0, m_row.editor, m_row.time});
}

Result<Row> Draft::find(std::string_view key) const
{
    LETO_TRY(entry, entryOf(key));
    if (entry)
        return Row{entry->wanted, stamp()};
    return m_target.isBranch ? Row{} : Row{m_released.find(key), m_released.stampOf(key)};
}

Result<Snapshot> Draft::items() const
{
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

Result<bool> Draft::isContested(std::string_view key) const
{
    LETO_TRY(entry, entryOf(key));
    return entry && !mergeItem(m_target.info.address, *entry, m_released.find(key));
}

Result<> Draft::put(const std::string &key, ItemPtr wanted)
{
    store::OpenEdit edit = editOfKey(m_target, key, m_released.find(key), std::move(wanted));
    if (edit.entry) {
        const Change alone = m_open.changeOf({editOf(m_target.info, {*edit.entry})});
        LETO_CHECK(service::authorise(m_open.call, alone, Role::Modify));
        LETO_TRY(plan, service::makePlan(m_open.call, alone, m_open.call.user()));
        // Only the service can tell that a secret has this value already.
        if (!plan.hasEffect() && !m_target.isBranch)
            edit.entry.reset();
    }
    return write(edit);
}

Result<> Draft::unset(const std::string &key)
{
    return write({key});
}

Result<> Draft::begin(const Audience &audience)
{
    LETO_CHECK(settle());
    m_audience = audience;
    JsonWriter json(JsonStyle::Compact);
    writeRuleItems(json.beginObject(), audience);
    m_row.rules = json.endObject().take();
    LETO_CHECK(save());
    return proposeIfPossible();
}

/// Drops what went with a proposal that was closed in the window. Edits that its release missed carry on from there.
Result<> Draft::settle()
{
    if (!m_closed)
        return {};
    Database &database = m_open.database();
    LETO_TRY(missed, store::loadOpenEdits(database, m_row.id, m_spent));
    if (!missed.empty() && !m_target.isBranch) {
        LETO_TRY(shipped, underlayOf(*m_closed));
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

Result<> Draft::write(const store::OpenEdit &edit)
{
    LETO_CHECK(settle());
    // A script that is run again must not void the approval that it is waiting for.
    LETO_TRY(before, entryOf(edit.key));
    if (before == edit.entry)
        return {};
    ++m_row.writes;
    m_row.editor = m_open.actor();
    m_row.time = m_open.call.now;
    LETO_CHECK(save());
    LETO_CHECK(store::saveOpenEdit(m_open.database(), m_row, edit));
    LETO_CHECK(m_open.call.audit(m_target.isBranch ? "edit-gray" : "edit", m_target.info.address.toString(),
                                 "key " + inQuotes(edit.key)));
    if (m_underlay->entries.size() + m_row.writes <= PromptEntries && m_underlay->bytes <= PromptBytes)
        return proposeIfPossible();
    Caller author = m_open.call.caller();
    author.account = m_open.call.user();
    m_open.drafts.noteLagging(m_row.id, {std::move(author), m_target});
    return {};
}

/// Nothing if the draft would have no effect.
Result<std::optional<Change>> Draft::makeChange() const
{
    LETO_TRY(all, entries());
    ItemChangeSet set = editOf(m_target.info, std::move(all));
    if (m_target.isBranch) {
        if (set.entries == m_underlay->entries)
            return std::nullopt;
        set.kind = kind::SendGray{m_target.info.gray, m_audience};
        return m_open.changeOf({std::move(set)});
    }
    Change change = m_open.changeOf({});
    if (m_underlay->change)
        change.sets = m_underlay->change->sets;
    const auto own = std::ranges::find(change.sets, set.namespaceId, &ItemChangeSet::namespaceId);
    if (own == change.sets.end())
        change.sets.push_back(std::move(set));
    else
        own->entries = std::move(set.entries);
    LETO_TRY(plan, service::makePlan(m_open.call, change, m_open.call.user()));
    if (!plan.hasEffect() && plan.conflicts.empty())
        return std::nullopt;
    return change;
}

Result<> Draft::propose(const std::string &title)
{
    LETO_CHECK(settle());
    if (!m_isStored)
        return {};
    LETO_TRY(change, makeChange());
    if (!change) {
        LETO_CHECK(withdraw());
    } else if (!m_proposal) {
        change->title = title;
        LETO_TRY(made, service::handle(m_open.call, request::Propose{std::move(*change), Consent::automatic()}));
        m_proposal = std::move(made);
    } else {
        LETO_TRY(stored, service::findProposal(m_open.call, m_proposal->id));
        m_proposal = std::move(stored);
        // A title is not worth an approval.
        const bool retitles = !title.empty() && title != m_proposal->title && m_proposal->approvers.empty();
        if (retitles || fingerprint(*change) != m_proposal->fingerprint) {
            change->title = title;
            LETO_TRY(
                revised,
                service::handle(m_open.call,
                                request::ReviseProposal{m_proposal->id, std::move(*change), Consent::automatic()}));
            m_proposal = std::move(revised);
        }
    }
    m_row.proposal = m_proposal ? m_proposal->id : 0;
    if (!m_target.isBranch || !m_proposal)
        LETO_CHECK(store::deleteOpenEdits(m_open.database(), m_row.id, std::exchange(m_row.writes, 0)));
    m_row.proposed = m_row.writes;
    if (!m_target.isBranch) {
        LETO_TRY(underlay, m_proposal ? underlayOf(*m_proposal) : std::make_shared<const Underlay>());
        m_underlay = std::move(underlay);
    }
    return save();
}

Result<> Draft::proposeIfPossible()
{
    LETO_CHECK(settle());
    const Result<> proposed = m_open.call.ledger.attempt([this] { return propose(); });
    if (!proposed && (proposed.error().kind == ErrorKind::Conflict || proposed.error().kind == ErrorKind::Invalid))
        return {};
    return proposed;
}

Result<> Draft::withdraw()
{
    if (!m_proposal)
        return {};
    LETO_TRY(now, store::loadProposal(m_open.database(), m_proposal->id));
    if (now && now->state == ProposalState::Open)
        LETO_CHECK(service::handle(m_open.call, request::ReviewProposal{now->id, Verdict::Withdraw}));
    m_proposal.reset();
    return {};
}

Result<> Draft::discard()
{
    LETO_CHECK(withdraw());
    return store::deleteOpenDraft(m_open.database(), m_row.id);
}

Result<> Draft::save()
{
    m_isStored = true;
    return store::saveOpenDraft(m_open.database(), m_row);
}

} // namespace leto::openapi
