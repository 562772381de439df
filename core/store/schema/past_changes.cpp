#include "core/store/schema/past_changes.h"

#include "core/store/log/codec.h"
#include "core/store/log/release_log.h"
#include "core/store/tables/activity_table.h"
#include "core/store/tables/audit_table.h"
#include "core/store/tables/proposal_tables.h"
#include "core/store/tables/tables.h"

namespace leto::store {
namespace {

/// For the changes that may have made no release: who did it and when, by change id.
Result<std::unordered_map<std::string, Release>> findAuditedChanges(Database &database)
{
    constexpr std::string_view Clue = "change ";
    std::unordered_map<std::string, Release> audited;
    const auto note = [&](SqlRow &row) {
        const AuditRecord record{row.number(), row.time(), row.text(), row.text(), row.text(), row.text(), row.text()};
        std::string_view detail = record.detail;
        detail = detail.substr(0, detail.find("; on behalf of "));
        if (const std::size_t start = detail.rfind(Clue); start != std::string_view::npos)
            audited.try_emplace(std::string(detail.substr(start + Clue.size())),
                                Release{0, record.user, record.time, record.action + ' ' + record.target});
        return true;
    };
    LETO_CHECK(tables::Audit.visit(database, "WHERE action <> ? AND action <> ? ORDER BY id",
                                   {std::string_view("release"), std::string_view("submit")}, note,
                                   Table::Reading::SkippingDamage));
    return audited;
}

/// Damage is for a check to name, and must not keep the store from opening. So this and the next find nothing there.
std::optional<Release> findReleaseOf(Database &database, std::span<const Outcome> outcomes)
{
    const auto released = std::ranges::find_if(outcomes, &Outcome::released);
    if (released == outcomes.end())
        return std::nullopt;
    const auto history = loadHistory(database, {released->namespaceId, released->address},
                                     {.namespaceId = {}, .before = released->release + 1, .limit = 1});
    return history && !history->empty() ? std::optional(history->front().release) : std::nullopt;
}

std::vector<std::string> findApproversOf(Database &database, const std::string &changeId)
{
    const auto proposal = loadProposal(database, findProposalOf(database, changeId).value_or(0)).value_or(std::nullopt);
    return proposal && proposal->state == ProposalState::Released ? approversIn(proposal->events)
                                                                  : std::vector<std::string>();
}

} // namespace

Result<> recordPastChanges(Database &database)
{
    LETO_TRY(audited, findAuditedChanges(database));
    Release previous;
    const auto record = [&](SqlRow &row) -> Result<bool> {
        const std::string id = row.text();
        row.skip();
        const Revision revision = row.number();
        const auto outcomes = codec::decodeOutcomes(row.text()).value_or(std::vector<Outcome>());
        if (std::ranges::none_of(outcomes, &Outcome::hadEffect))
            return true;
        const std::optional<Release> own = findReleaseOf(database, outcomes);
        Release release = own ? *own : audited.try_emplace(id, Release{.time = previous.time}).first->second;
        release.approvers = findApproversOf(database, id);
        for (const Outcome &outcome : own && !release.approvers.empty() ? outcomes : std::vector<Outcome>()) {
            std::ignore = tables::Releases.update(database, "WHERE namespace_id = ? AND number = ? AND change_id = ?",
                                                  {outcome.namespaceId, outcome.release, id},
                                                  {{"approvers", codec::encodeNames(release.approvers)}});
        }
        release.changeId = id;
        LETO_CHECK(appendActivity(database, recordOf(release, revision, outcomes)));
        previous = std::move(release);
        return true;
    };
    LETO_CHECK(tables::Changes.visit(database, "ORDER BY revision", {}, record, Table::Reading::SkippingDamage));
    LETO_CHECK(activityIndex().extend(database));
    return auditIndex().extend(database);
}

} // namespace leto::store
