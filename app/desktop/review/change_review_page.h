#pragma once

#include "app/desktop/review/review_page.h"

namespace leto {

/// Reviews a change that is in no draft: a rollback, a promotion, a deletion.
class ChangeReviewPage : public ReviewPage {
    Q_OBJECT

public:
    ChangeReviewPage(Workspace &workspace, Navigator &navigator, Change change, const Ticks &ticks = {},
                     QWidget *parent = nullptr);

    QString title() const override;
    /// What the change does not do, though it might be expected to.
    void showNotes(std::span<const std::string> notes);

protected:
    ChangeReviewPage(Workspace *workspace, Navigator &navigator, QWidget *parent);

    QString obstacle() const override;
    void takePreview(const Preview &preview) override;
    void resolve(EntryRef entry, Resolution resolution) override;
    void rewrite(EntryRef entry, ItemPtr item) override;
    void addEntries(const Address &address, std::vector<Entry> entries) override;

private:
    bool isForOtherStore() const;
    void offerRetargeting();
    static QString describeEarlierSubmit(const Receipt &receipt);
    std::vector<Conflict> conflictsBut(std::optional<EntryRef> entry) const;
    /// Nothing removes the entry.
    void replaceEntry(EntryRef entry, std::optional<Entry> replacement);
};

} // namespace leto
