#pragma once

#include "app/desktop/page/page.h"

class QToolButton;

namespace leto {

class Workspace;

/// Users and groups with their roles, tokens, approval rules, freezes, access keys, webhooks, the secrets' key, the
/// audit log and locks.
class AdminPage : public Page {
    Q_OBJECT

public:
    explicit AdminPage(Workspace &workspace, QWidget *parent = nullptr);

    QString title() const override { return tr("Administration"); }
    void showAccessKeys();

private:
    QToolButton *m_accessKeys = nullptr;
};

} // namespace leto
