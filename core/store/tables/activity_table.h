#pragma once

#include "core/model/records/activity.h"
#include "core/store/tables/term_index.h"

#include <unordered_map>

/// The timeline: a row for each change that had an effect. A record here has an outcome for every set of its change.
namespace leto::store {

/// The record's number is assigned here.
Result<> appendActivity(Database &database, const ChangeRecord &record);

/// Returns whether to go on to older ones.
using ActivityVisitor = std::function<Result<bool>(ChangeRecord &)>;

/// Visits the changes within the query's times, newest first: all of its scope and person, and some others. `apps`,
/// unless empty, are the only ones of interest.
Result<> visitActivity(Database &database, const ActivityQuery &query, std::span<const std::string> apps,
                       const ActivityVisitor &visit);
/// The changes whose id is this one, or starts with it and has the same shortChangeId().
Result<std::vector<ChangeRecord>> findChanges(Database &database, std::string_view id);
/// For each namespace in the scope that has been created, deleted or restored after the time, by id: whether it existed
/// then.
Result<std::unordered_map<std::string, bool>> loadExistenceAt(Database &database, const Scope &scope, Time time);
/// The last change at or before the time.
Result<std::optional<ChangeRecord>> findLastChangeAt(Database &database, Time time);

const TermIndex &activityIndex();

} // namespace leto::store
