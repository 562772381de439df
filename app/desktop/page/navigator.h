#pragma once

#include "app/desktop/page/command.h"
#include "core/formats/report/shown_change.h"
#include "core/model/records/activity.h"
#include "core/model/records/proposal.h"

class QAction;

namespace leto {

class Page;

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
    /// One grid of the namespaces in these scopes. With keys, only those.
    virtual void openAcross(const std::vector<Scope> & /*scopes*/, const std::vector<std::string> & /*keys*/) {}
    /// The changes within the scope. With an id, that one is selected.
    virtual void openActivity(const Scope & /*scope*/, const std::string & /*changeId*/) {}

    /// Commits the edits of every page, then shows all drafts as one change.
    virtual void reviewDrafts() = 0;
    /// Shows a change that is in no draft: a rollback, a promotion, a deletion.
    virtual void reviewChange(Change change, Ticks ticks) = 0;
    /// The same, with notes on what it does not do.
    virtual void reviewWithNotes(Change change, std::span<const std::string> /*notes*/)
    {
        reviewChange(std::move(change), {});
    }
    /// Asks for a file name and writes the change there.
    virtual void savePlan(Change change) = 0;
    /// Brings a file into the namespace's draft. With an empty path, asks for one.
    virtual void importFile(const Address &address, const QString &path) = 0;

    /// The window's action, for a button of the page in front. Null if the window has none.
    virtual QAction *actionOf(Command /*command*/) const { return nullptr; }

    /// Shows one short line of plain text for a few seconds. Errors belong beside their cause instead.
    virtual void showStatus(const QString &message) = 0;
    /// The same with a button, and for longer.
    virtual void showOffer(const QString &message, const QString & /*button*/, const std::function<void()> & /*then*/)
    {
        showStatus(message);
    }
    /// Shows what takes longer to read, or must not be missed, above the tabs until it is closed.
    virtual void showNotice(const QString &message) { showStatus(message); }
    /// Shows how the instances take up what was submitted, if there are any.
    virtual void watchDelivery(const Receipt & /*receipt*/) {}
    /// Closes the page's tab without asking, and returns to the tab that was in front before. It is deleted later.
    virtual void closePage(Page *page) = 0;
};

} // namespace leto
