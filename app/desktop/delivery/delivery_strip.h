#pragma once

#include "app/desktop/look/banner.h"
#include "core/model/records/delivery.h"

#include <QTimer>

namespace leto {

class DeliveryWatch;
class Workspace;

/// After a submit, says how many instances have it and names the rest, until all have it or the user closes it. With
/// the receipt's findings it stays, and otherwise does not appear if no instance reads it. It never takes the focus.
class DeliveryStrip : public Banner {
    Q_OBJECT

public:
    explicit DeliveryStrip(Workspace &workspace, QWidget *parent = nullptr);

    /// In place of what it followed before.
    void follow(const Receipt &receipt);

signals:
    void instancesRequested(const leto::Address &address);

protected:
    void hideEvent(QHideEvent *event) override;

private:
    struct Followed {
        Address address;
        DeliveryWatch *watch = nullptr;
        std::optional<DeliverySummary> summary{};
    };

    void take(std::size_t index, const Delivery &delivery);
    void showProgress();
    void stop();

    Workspace &m_workspace;
    std::vector<Followed> m_followed;
    QString m_findings;
    QTimer m_linger;
};

} // namespace leto
