#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/page/page.h"
#include "core/model/change/gray.h"
#include "core/model/records/delivery.h"

class QLabel;
class QPushButton;
class QStackedWidget;

namespace leto {

class Banner;
class ChangeModel;
class ChangeView;
class CountsLabel;
class DeliveryWatch;
class EmptyState;
class ProgressIndicator;
class TextTable;
class Workspace;

/// A namespace's gray change: its diff, who gets it and who has it. Widening, releasing and abandoning it each open an
/// ordinary review.
class GrayPage : public Page {
    Q_OBJECT

public:
    GrayPage(Workspace &workspace, Navigator &navigator, Address address, QWidget *parent = nullptr);

    QString title() const override;
    std::optional<Address> currentAddress() const override { return m_address; }
    std::optional<std::string> currentKey() const override;
    bool supports(Command command) const override;
    void run(Command command) override;

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QWidget *makeContent();
    QWidget *makeHeader();
    QWidget *makeInstances();
    QWidget *makeFooter();
    void load();
    void take(std::optional<Gray> gray);
    void check();
    void showInstances(const Delivery &delivery);
    void updateButtons();
    void review(ItemChangeSet set, const std::string &title);
    void askToWiden();
    void abandon();
    void copyToDraft();

    Workspace &m_workspace;
    Navigator &m_navigator;
    const Address m_address;
    NamespaceInfo m_info;
    std::optional<Gray> m_gray;
    /// Numbers the loads, so that a late reply is dropped.
    int m_load = 0;

    DeliveryWatch *m_watch;
    ChangeModel *m_model;
    ChangeView *m_view;
    QStackedWidget *m_stack;
    EmptyState *m_empty;
    Banner *m_audience;
    Banner *m_overtaken;
    ProgressIndicator *m_progress;
    QLabel *m_heading = nullptr;
    QLabel *m_byline = nullptr;
    CountsLabel *m_counts = nullptr;
    QLabel *m_reach = nullptr;
    TextTable *m_instances = nullptr;
    QPushButton *m_abandon = nullptr;
    QPushButton *m_widen = nullptr;
    QPushButton *m_release = nullptr;
};

} // namespace leto
