#pragma once

#include "core/service/submit/merged_change.h"

/// The part of a submit that concerns a gray change.
namespace leto::service {

/// Fails if the namespace's gray change is not the one that the set's author saw.
Result<> checkGrayBase(const ItemChangeSet &set, const NamespaceInfo &info);

/// Fills in the step of a set that is sent to gray.
Result<> mergeGray(Ledger &ledger, const ItemChangeSet &set, Step &step, std::vector<Conflict> &conflicts);

/// For any other set: ends or trims the gray change, if the set does that.
Result<> mergeRestOfGray(Ledger &ledger, const ItemChangeSet &set, Step &step);

/// Stores or ends the gray change at the revision that the step's namespace has just taken. `release` names it.
Result<> writeGray(Call &call, Step &step, const Release &release);

} // namespace leto::service
