#pragma once

#include "app/desktop/review/review_page.h"

namespace leto {

/// Reviews a change that is in no draft: a rollback, a promotion, a deletion. It keeps checking the change against
/// the store, so that conflicts show before a submit.
class ChangeReviewPage : public ReviewPage {
    Q_OBJECT

public:
    ChangeReviewPage(Workspace &workspace, Navigator &navigator, Change change, const Ticks &ticks = {},
                     QWidget *parent = nullptr);

    QString title() const override;

protected:
    ChangeReviewPage(Workspace *workspace, Navigator &navigator, QWidget *parent);

    /// Asks the backend what a submit would do now.
    void check();

    void showEvent(QShowEvent *event) override;
    QString obstacle() const override;
    Reply<Receipt> send(Change change, std::string emergency) override;
    void recover(const Error &error) override;
    void resolve(EntryRef entry, Resolution resolution) override;
    void rewrite(EntryRef entry, ItemPtr item) override;
    void addEntries(const Address &address, std::vector<Entry> entries) override;

private:
    bool isForOtherStore() const;
    void offerRetargeting();
    static QString describeEarlierSubmit(const Receipt &receipt);
    void takePreview(const Result<Preview> &preview);
    std::vector<Conflict> conflictsBut(std::optional<EntryRef> entry) const;
    /// Nothing removes the entry.
    void replaceEntry(EntryRef entry, std::optional<Entry> replacement);

    /// Numbers the checks, so that a late reply about an earlier change is dropped.
    int m_check = 0;
    bool m_submitted = false;
    bool m_checkWhenShown = false;
};

} // namespace leto
