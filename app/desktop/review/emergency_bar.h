#pragma once

#include "app/desktop/look/banner.h"

class QLineEdit;

namespace leto {

/// Asks an admin for the reason to release without the approval that an environment requires.
class EmergencyBar : public Banner {
    Q_OBJECT

public:
    explicit EmergencyBar(QWidget *parent = nullptr);

    void ask();
    bool isAsking() const { return !isHidden(); }
    /// Takes the question away. The reason stays for the next time.
    void withdraw();
    std::string reason() const;

signals:
    /// With a reason that is not blank.
    void confirmed();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    QLineEdit *m_reason;
};

} // namespace leto
