#pragma once

#include "app/desktop/workspace/draft_info.h"

#include <QListWidget>

namespace leto {

/// Every draft on this machine, one line each. It is as tall as its lines, up to a limit.
class DraftList : public QListWidget {
    Q_OBJECT

public:
    explicit DraftList(QWidget *parent = nullptr);

    void setDrafts(std::vector<DraftInfo> drafts);
    const DraftInfo &draftAt(int row) const { return m_drafts.at(row); }

    /// A sentence on why the draft is not part of this window's review, or on what is wrong with it; may be empty.
    static QString explain(const DraftInfo &draft);

signals:
    void chosen(const leto::DraftInfo &draft);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    std::vector<DraftInfo> m_drafts;
};

} // namespace leto
