#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/page/page.h"
#include "app/desktop/workspace/workspace.h"

class QHBoxLayout;
class QLineEdit;
class QPushButton;
class QSplitter;
class QStackedWidget;
class QTableView;

namespace leto {

class Banner;
class ChangeModel;
class ChangeView;
class ElidedLabel;
class EmptyState;
class EnvironmentBadge;
class HistoryModel;
class ProgressIndicator;
class ShownChange;

/// The releases of a namespace, newest first, with the diff of the selected one or between two.
class HistoryPage : public Page {
    Q_OBJECT

public:
    /// With a key, it opens on the release that last changed that key.
    HistoryPage(Workspace &workspace, Navigator &navigator, const Address &address,
                const std::optional<std::string> &key = {}, QWidget *parent = nullptr);

    /// Lists only the releases that touched the key, or all of them, and selects the newest.
    void filterByKey(const std::optional<std::string> &key);
    /// Nothing unless exactly one is selected. stateChanged() tells of a change.
    std::optional<Release> selectedRelease() const;
    /// Puts a button beside those that act on the selected release.
    void addButton(QPushButton *button);

    QString title() const override;
    std::string environment() const override { return m_address.env; }
    std::optional<Address> currentAddress() const override { return m_address; }
    std::optional<std::string> currentKey() const override;
    void showKey(const std::string &key) override { filterByKey(key); }
    QVariantMap saveState() const override;
    void restoreState(const QVariantMap &state) override;
    bool supports(Command command) const override;
    void run(Command command) override;

private:
    /// The diff on show leads from one release to another.
    struct Span {
        ReleaseNumber from = 0;
        ReleaseNumber to = 0;
        bool isOneRelease = true;

        bool operator==(const Span &) const = default;
    };

    QWidget *makeHeader();
    QWidget *makeDiffPane();
    QWidget *makeChangeButton();
    void followCatalog();
    void dropPlainValues(const std::vector<std::string> &secretKeys);
    void applyFilter(const std::optional<std::string> &key);
    void offerKeys();
    void showListState();
    std::optional<Span> selectedSpan() const;
    void showSelection();
    void showDiff(ShownChange change);
    void updateButtons();
    void rollBackTo(ReleaseNumber release);

    Workspace &m_workspace;
    Navigator &m_navigator;
    const Address m_address;
    /// Empty until the catalog knows the address.
    NamespaceInfo m_info;
    std::optional<std::string> m_key;
    std::optional<Span> m_shown;
    /// These number requests, so that late replies are dropped.
    int m_diffRequest = 0;
    int m_rollbackRequest = 0;

    HistoryModel *m_releases;
    ChangeModel *m_change;
    EnvironmentBadge *m_badge;
    QLineEdit *m_filter;
    Banner *m_error;
    ProgressIndicator *m_progress;
    QStackedWidget *m_stack;
    EmptyState *m_empty;
    QSplitter *m_splitter;
    QTableView *m_list;
    ElidedLabel *m_caption;
    QHBoxLayout *m_buttons;
    QPushButton *m_rollBackBefore;
    QPushButton *m_rollBackTo;
    QPushButton *m_changeButton = nullptr;
    ChangeView *m_diff;
};

} // namespace leto
