#pragma once

#include "app/desktop/look/form_dialog.h"
#include "core/model/records/delivery.h"

class QSpinBox;

namespace leto {

class Workspace;

/// Asks which clients are to get a gray change, and counts the known instances that the answer chooses.
class AudienceDialog : public FormDialog {
    Q_OBJECT

public:
    /// It edits the first rule of `start`, and keeps any others.
    AudienceDialog(Workspace &workspace, const std::vector<Address> &addresses, Audience start, const QString &heading,
                   QWidget *parent);

signals:
    void chosen(const leto::Audience &audience);

private:
    void readInstances(Workspace &workspace, const std::vector<Address> &addresses);
    Result<Audience> audience() const;
    void showReach();

    Audience m_start;
    QLineEdit *m_ips;
    QLineEdit *m_labels;
    QSpinBox *m_percent;
    QSpinBox *m_labelPercent;
    QLineEdit *m_app;
    QLabel *m_reach = nullptr;
    std::optional<Delivery> m_delivery;
};

} // namespace leto
