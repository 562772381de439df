#pragma once

#include "core/model/records/proposal.h"

namespace leto {

class Page;

/// For each set of a change and each of its entries, whether it starts out ticked. What is not listed is ticked.
using Ticks = std::vector<std::vector<bool>>;

/// What a page can ask of the window, which outlives it. A tab that already shows the thing is brought to the front.
class Navigator {
public:
    virtual ~Navigator() = default;

    /// With a key, selects that row.
    virtual void openNamespace(const Address &address, const std::optional<std::string> &key) = 0;
    /// With a key, only the releases that touched it.
    virtual void openHistory(const Address &address, const std::optional<std::string> &key) = 0;
    virtual void openProposal(ProposalId id) = 0;
    /// The namespace's gray change.
    virtual void openGray(const Address & /*address*/) {}
    /// The instances that read the namespace.
    virtual void openInstances(const Address & /*address*/) {}

    /// Commits the edits of every page, then shows all drafts as one change.
    virtual void reviewDrafts() = 0;
    /// Shows a change that is in no draft: a rollback, a promotion, a deletion.
    virtual void reviewChange(Change change, Ticks ticks) = 0;
    /// Asks for a file name and writes the change there.
    virtual void savePlan(Change change) = 0;
    /// Brings a file into the namespace's draft. With an empty path, asks for one.
    virtual void importFile(const Address &address, const QString &path) = 0;

    /// Shows one line of plain text for a few seconds. Errors belong beside their cause instead.
    virtual void showStatus(const QString &message) = 0;
    /// Shows how the instances take up what was submitted, if there are any.
    virtual void watchDelivery(const Receipt & /*receipt*/) {}
    /// Closes the page's tab without asking, and returns to the tab that was in front before. It is deleted later.
    virtual void closePage(Page *page) = 0;
};

} // namespace leto
