#pragma once

#include "core/model/records/release.h"
#include "core/store/database.h"

/// The store's public key, and the one way in which history is ever altered: sealing its values anew.
namespace leto::store {

/// Empty if there is none.
Result<std::string> loadPublicKey(Database &database);
Result<> savePublicKey(Database &database, const std::string &publicKey);

/// Gives what is to be stored in place of an item: the same pointer to leave it.
using ItemRewriter = std::function<Result<ItemPtr>(const ItemPtr &)>;
/// Likewise for the text of a plan. It gives nothing, or the new text and its fingerprint.
struct RewrittenPlan {
    std::string text;
    std::string fingerprint;
};
using PlanRewriter = std::function<Result<std::optional<RewrittenPlan>>(std::string_view plan)>;

/// A rehearsal does everything but write, so that a damaged row is found before the key file is changed.
enum class Pass { Rehearse, Write };

/// Returns whether any changed.
Result<bool> rewriteEntries(std::span<Entry> entries, const ItemRewriter &rewrite);

struct RewrittenLog {
    /// Of the releases that changed.
    std::vector<std::string> changeIds{};
};
/// The items in releases and checkpoints; for the texts of a document see rewritePast(). Rows that hold none of the
/// `clues` are passed over.
Result<RewrittenLog> rewriteLog(Database &database, const NamespaceInfo &info, std::span<const std::string> clues,
                                const ItemRewriter &rewrite, Pass pass);
/// These return whether anything changed. With no `target`, all proposals are gone through.
Result<bool> rewriteGray(Database &database, const NamespaceInfo &info, const PlanRewriter &rewrite, Pass pass);
Result<bool> rewriteProposals(Database &database, const NamespaceInfo *target, const PlanRewriter &rewrite, Pass pass);

/// A fingerprint lets anyone test guesses at the values that it covers. This puts WithheldFingerprint in place of those
/// of the given changes, and of others that came to the namespace and made no release there, except `spared`.
Result<> withholdFingerprints(Database &database, const NamespaceInfo &info, std::span<const std::string> changeIds,
                              std::string_view spared);

} // namespace leto::store
