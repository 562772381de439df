#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/page/page.h"

class QLabel;
class QLineEdit;
class QTableView;
class QToolButton;

namespace leto {

class Banner;
class EmptyState;
class OverviewModel;
class ProgressIndicator;
class Workspace;

/// Where an app's environments differ, namespace by namespace.
class OverviewPage : public Page {
    Q_OBJECT

public:
    OverviewPage(Workspace &workspace, Navigator &navigator, std::string app, QWidget *parent = nullptr);

    QString title() const override;
    std::string environment() const override { return {}; }
    std::optional<Address> currentAddress() const override;
    QVariantMap saveState() const override;
    void restoreState(const QVariantMap &state) override;
    bool supports(Command command) const override;
    void run(Command command) override;

signals:
    /// The user wants the comparison of this namespace.
    void chosen(const leto::Address &address);

protected:
    void showEvent(QShowEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QWidget *makeHeader();
    void reload();
    void showOverview(const QString &error);
    void applyFilter();
    void fitColumns();

    Workspace &m_workspace;
    Navigator &m_navigator;
    const std::string m_app;
    QTableView *m_table;
    OverviewModel *m_model;
    QLabel *m_summary;
    QLineEdit *m_filter;
    QToolButton *m_differingOnly;
    Banner *m_error;
    ProgressIndicator *m_loading;
    EmptyState *m_empty;
    /// The row and the environment of the cursor, by name, so that it comes back after a reset.
    std::pair<QVariant, QVariant> m_cursor;
};

} // namespace leto
