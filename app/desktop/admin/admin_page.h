#pragma once

#include "app/desktop/page/page.h"

namespace leto {

class Workspace;

/// Users with their roles and tokens, approval rules, access keys, webhooks, the secrets' key, the audit log and locks.
class AdminPage : public Page {
    Q_OBJECT

public:
    explicit AdminPage(Workspace &workspace, QWidget *parent = nullptr);

    QString title() const override { return tr("Administration"); }
};

} // namespace leto
