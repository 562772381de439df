#pragma once

#include "app/desktop/page/page.h"
#include "core/model/records/activity.h"

#include <QTimer>

class QComboBox;
class QLineEdit;
class QPushButton;

namespace leto {

class ActivityFeed;
class Banner;
class ChangeModel;
class ChangeView;
class ElidedLabel;
class Navigator;
class ProgressIndicator;
class TextTable;
class Workspace;

/// The store's changes, each with its whole diff, and the ways back.
class ActivityPage : public Page {
    Q_OBJECT

public:
    ActivityPage(Workspace &workspace, Navigator &navigator, QWidget *parent = nullptr);

    /// As Navigator::openActivity(). With neither, the filters stay.
    void choose(const Scope &scope, const std::string &changeId);

    QString title() const override { return tr("Activity"); }
    std::optional<Address> currentAddress() const override;
    QVariantMap saveState() const override;
    void restoreState(const QVariantMap &state) override;
    bool supports(Command command) const override;
    void run(Command command) override;

protected:
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeFilters();
    QWidget *makeDiffPane();
    Result<ActivityQuery> query() const;
    void applyFilters();
    void showList();
    const ChangeRecord *selected() const;
    void showChange(const std::string &changeId);

    Workspace &m_workspace;
    Navigator &m_navigator;
    ActivityFeed *m_feed;
    ChangeModel *m_change;
    Banner *m_error;
    ProgressIndicator *m_listing;
    ProgressIndicator *m_progress;
    TextTable *m_list;
    QComboBox *m_period = nullptr;
    QLineEdit *m_where = nullptr;
    QLineEdit *m_person = nullptr;
    QLineEdit *m_key = nullptr;
    ElidedLabel *m_caption = nullptr;
    QPushButton *m_revert = nullptr;
    QPushButton *m_rollBack = nullptr;
    ChangeView *m_diff = nullptr;
    QTimer m_typingPause;
    /// The change whose diff is asked for, and its record once that has come.
    std::string m_wanted;
    std::optional<ChangeRecord> m_shown;
    Revision m_revision = 0;
};

} // namespace leto
