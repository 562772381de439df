#pragma once

#include "app/cli/consent.h"
#include "app/cli/gray_options.h"
#include "app/cli/waiting.h"
#include "core/document/gray.h"

/// The one road from a computed change to a release, a plan file or a dry run.
namespace leto::cli {

struct WriteOptions {
    std::optional<std::string> title;
    std::optional<std::string> description;
    bool dryRun = false;
    std::optional<QString> planPath;
    bool yes = false;
    bool propose = false;
    std::optional<ProposalId> revises;
    std::string emergency;
    GrayOptions gray;
    bool copyDefault = false;
    bool includeUnreleased = false;
    ConsentOptions consent;
    WaitOptions waiting;

    /// For a command that changes items.
    void define(Syntax &syntax, bool requiresPlanPath = false);
    /// Without the options that add entries or make them gray.
    void defineBasics(Syntax &syntax, bool requiresPlanPath = false);
    bool proposes() const { return propose || revises; }
    bool submits() const { return !dryRun && !planPath; }
};

/// Adds a command's own members to the JSON object of its result.
using MoreMembers = std::function<void(JsonWriter &)>;

/// The change with what the options add to it, as deliver() sends it.
Result<Change> shapeChange(Session &session, Change change, const WriteOptions &options);

/// Shows the change where someone is looking, asks where someone can answer, submits exactly what was shown, and prints
/// the result.
Result<Status> deliver(Session &session, Change given, const WriteOptions &options, const MoreMembers &more = {});

/// Shows the change on the terminal, with what would become of each entry, and asks the question. A change that would
/// do nothing needs no answer.
Result<bool> confirm(Session &session, Output &terminal, const Change &given, const QString &question);
Result<> printReceipt(Session &session, const Receipt &receipt, const MoreMembers &more = {});
void defineEmergency(Syntax &syntax, std::string &reason);

/// Takes out the edits that have no entries. If all are such, one stays, so that there still is a change to plan.
void dropIdleSets(Change &change);

/// Adds the entries of restateGrayKeys(). With --gray options they take keys out of the gray change, and otherwise they
/// let the service tell that it hides them.
Result<> addGrayKeys(Session &session, const WriteOptions &options, const std::optional<NamespaceState> &target,
                     const KeyFilter &isNamed, std::vector<Entry> &entries);

/// The namespace at an address that is about to be written to. Unset if there is none and it may be created.
Result<std::optional<NamespaceState>> readTarget(Session &session, const Catalog &catalog, const Address &address,
                                                 bool mayCreate);
/// An edit of the target or, if that is unset, the creation of the address in that form.
ItemChangeSet setFor(const Address &address, DocumentForm form, const std::optional<NamespaceState> &target,
                     std::vector<Entry> entries = {});

/// Before a plan is written: a slip of the hand must not replace the store, or the file that the plan is made from.
Result<> checkHoldsNothingElse(const QString &planPath);
/// The plans in the files as one change.
Result<Change> loadPlans(std::span<const QString> paths);

} // namespace leto::cli
