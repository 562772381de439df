#pragma once

#include "app/desktop/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace leto {

class CountsLabel;

/// The strip below an editor: what all drafts hold, what blocks this one, and Discard, Save plan and Review.
class DraftFooter : public QWidget {
    Q_OBJECT

public:
    DraftFooter(Workspace &workspace, Draft &draft, QWidget *parent = nullptr);
    explicit DraftFooter(Workspace &workspace, QWidget *parent = nullptr);

    /// For a page that edits several. They must live until they are replaced.
    void setDrafts(const std::vector<Draft *> &drafts);

    /// Stands in for the draft's own counts while an editor holds text that is not in its rows yet.
    void setTypedCounts(std::optional<EntryCounts> counts);

signals:
    void discardRequested();
    void savePlanRequested();
    void reviewRequested();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void showFault();
    void refresh();

    Workspace &m_workspace;
    std::vector<Draft *> m_drafts;
    std::optional<EntryCounts> m_typedCounts;
    CountsLabel *m_counts;
    QLabel *m_summary;
    QLabel *m_fault;
    QPushButton *m_discard;
    QPushButton *m_savePlan;
    QPushButton *m_review;
};

} // namespace leto
