#pragma once

#include "app/desktop/admin/admin_pane.h"

namespace leto {

/// Who holds the store's lock.
class LocksPane : public AdminPane {
    Q_OBJECT

public:
    explicit LocksPane(Workspace &workspace);

protected:
    void reload() override;
};

} // namespace leto
