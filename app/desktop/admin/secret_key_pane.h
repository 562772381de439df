#pragma once

#include "app/desktop/admin/admin_pane.h"

namespace leto {

/// The key that the store's secrets are sealed to.
class SecretKeyPane : public AdminPane {
    Q_OBJECT

public:
    explicit SecretKeyPane(Workspace &workspace);

protected:
    void reload() override;

private:
    QString obstacle() const;
    void rotate();

    bool m_rotating = false;
};

} // namespace leto
