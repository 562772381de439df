#pragma once

#include "app/desktop/review/review_page.h"

#include <QTimer>

namespace leto {

/// Reviews drafts as one change. Unticked entries stay in their drafts. An entry that comes or changes while the page
/// is open arrives unticked, so that nothing unread is submitted.
class DraftReviewPage : public ReviewPage {
    Q_OBJECT

public:
    /// With no drafts given, it reviews all that are open.
    DraftReviewPage(Workspace &workspace, Navigator &navigator, std::vector<DraftPtr> drafts = {},
                    QWidget *parent = nullptr);

    /// For when the user asks for the review again: shows the drafts as they are now, with new entries ticked. The
    /// title, and what the user unticked, stay.
    void reload();

protected:
    void showEvent(QShowEvent *event) override;
    void catchUp() override;
    QString obstacle() const override;
    void takePreview(const Preview &preview) override;
    void resolve(EntryRef entry, Resolution resolution) override;
    void rewrite(EntryRef entry, ItemPtr item) override;
    void addEntries(const Address &address, std::vector<Entry> entries) override;

private:
    enum class Arrivals { Ticked, Unread };

    /// The user's choice of their own value over an unreleased edit in a shared working copy, which no draft knows of.
    struct Overruling {
        Address address;
        ReleaseNumber release = 0;
        std::string key{};
        ItemPtr theirs{};
    };

    void load(Arrivals arrivals);
    void applyOverrulings(Change &change) const;
    /// Records an Overruling if the entry's conflict is with an unreleased edit, and returns whether it is.
    bool overruleUnreleased(EntryRef entry);
    void noteStale();
    void watchDrafts();
    void showFault(const Error &error);
    void replaceChange(ShownChange next, Arrivals arrivals);
    std::vector<Conflict> draftConflicts() const;
    void announceUnread();
    void settleUnread(bool ticked);
    void editDraft(const Address &address, const std::function<void(Draft &)> &action);

    const std::vector<DraftPtr> m_chosen;
    std::vector<DraftPtr> m_watched;
    QTimer m_refresh;
    std::vector<EntryRef> m_unread;
    std::vector<Conflict> m_unreleasedConflicts;
    std::vector<Overruling> m_overrulings;
    QString m_fault;
    bool m_loaded = false;
    bool m_stale = false;
};

} // namespace leto
