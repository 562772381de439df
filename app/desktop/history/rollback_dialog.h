#pragma once

#include "app/desktop/look/form_dialog.h"
#include "core/model/address.h"
#include "core/model/clock.h"

namespace leto {

class Navigator;
class Workspace;

/// Asks what is to go back, and to when, and opens that in the review.
class RollbackDialog : public FormDialog {
    Q_OBJECT

public:
    RollbackDialog(Workspace &workspace, Navigator &navigator, const Scope &scope, std::optional<Time> time,
                   QWidget *parent);
};

} // namespace leto
