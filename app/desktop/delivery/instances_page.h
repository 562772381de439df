#pragma once

#include "app/desktop/page/page.h"
#include "core/model/records/delivery.h"

class QLabel;
class QLineEdit;

namespace leto {

class Banner;
class DeliveryWatch;
class TextTable;
class Workspace;

/// The instances that read a namespace and what each holds, those that are behind first. It follows them while shown.
class InstancesPage : public Page {
    Q_OBJECT

public:
    InstancesPage(Workspace &workspace, Address address, QWidget *parent = nullptr);

    QString title() const override;
    std::optional<Address> currentAddress() const override { return m_address; }
    bool supports(Command command) const override;
    void run(Command command) override;

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void watch();
    void take(const Delivery &delivery);
    void showInstances();

    Workspace &m_workspace;
    const Address m_address;
    DeliveryWatch *m_watch;
    std::vector<Instance> m_instances;
    QLabel *m_summary;
    QLineEdit *m_filter;
    Banner *m_error;
    TextTable *m_table;
};

} // namespace leto
