#pragma once

#include "app/desktop/admin/admin_pane.h"

namespace leto {

struct NewFreeze;

/// The freezes that are in force or still to come.
class FreezesPane : public AdminPane {
    Q_OBJECT

public:
    explicit FreezesPane(Workspace &workspace);

protected:
    void reload() override;

private:
    const Freeze &selected() const;
    void askForFreeze();
    void showAdded(const NewFreeze &added);

    std::vector<Freeze> m_freezes;
};

} // namespace leto
