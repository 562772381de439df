#include "app/desktop/admin/admin_page.h"

#include "app/desktop/admin/access_keys_pane.h"
#include "app/desktop/admin/approvals_pane.h"
#include "app/desktop/admin/audit_pane.h"
#include "app/desktop/admin/freezes_pane.h"
#include "app/desktop/admin/grants_pane.h"
#include "app/desktop/admin/groups_pane.h"
#include "app/desktop/admin/locks_pane.h"
#include "app/desktop/admin/members_pane.h"
#include "app/desktop/admin/secret_key_pane.h"
#include "app/desktop/admin/tokens_pane.h"
#include "app/desktop/admin/users_pane.h"
#include "app/desktop/admin/webhooks_pane.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

namespace leto {
namespace {

QWidget *oneAboveOther(QWidget *upper, QWidget *lower)
{
    auto *splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(upper);
    splitter->addWidget(lower);
    splitter->setSizes({300, 300});
    splitter->setChildrenCollapsible(false);
    splitter->setFocusProxy(upper);
    return splitter;
}

QWidget *sideBySide(QWidget *left, QWidget *right)
{
    auto *splitter = new QSplitter;
    splitter->addWidget(left);
    splitter->addWidget(right);
    splitter->setSizes({420, 630});
    splitter->setChildrenCollapsible(false);
    return splitter;
}

QWidget *makeAccessKeys(Workspace &workspace)
{
    auto *keys = new AccessKeysPane(workspace);
    auto *signers = new SignersPane(workspace);
    QObject::connect(keys, &AccessKeysPane::keySelected, signers, &SignersPane::setKey);
    return oneAboveOther(keys, signers);
}

QWidget *makeWebhooks(Workspace &workspace)
{
    auto *webhooks = new WebhooksPane(workspace);
    auto *log = new WebhookLogPane(workspace);
    QObject::connect(webhooks, &WebhooksPane::webhookSelected, log, &WebhookLogPane::setWebhook);
    return oneAboveOther(webhooks, log);
}

QWidget *makeAccounts(Workspace &workspace)
{
    auto *users = new UsersPane(workspace);
    auto *grants = new GrantsPane(workspace);
    auto *tokens = new TokensPane(workspace);
    QObject::connect(users, &UsersPane::userSelected, grants, &GrantsPane::setUser);
    QObject::connect(users, &UsersPane::userSelected, tokens, &TokensPane::setUser);

    return oneAboveOther(users, sideBySide(grants, tokens));
}

QWidget *makeGroups(Workspace &workspace)
{
    auto *groups = new GroupsPane(workspace);
    auto *grants = new GrantsPane(workspace);
    auto *members = new MembersPane(workspace);
    QObject::connect(groups, &GroupsPane::groupSelected, grants, &GrantsPane::setGroup);
    QObject::connect(groups, &GroupsPane::groupSelected, members, &MembersPane::setGroup);
    return oneAboveOther(groups, sideBySide(grants, members));
}

} // namespace

AdminPage::AdminPage(Workspace &workspace, QWidget *parent) : Page(parent)
{
    auto *sections = new QStackedWidget;
    auto *header = new QHBoxLayout;
    header->setContentsMargins(8, 6, 10, 6);
    header->setSpacing(4);
    const auto addSection = [&](Icon icon, const QString &name, QWidget *section) {
        auto *button = new QToolButton;
        button->setText(name);
        button->setIcon(iconOf(icon));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setAutoRaise(true);
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setChecked(sections->count() == 0);
        header->addWidget(button);
        sections->addWidget(section);
        connect(button, &QToolButton::clicked, this, [this, sections, section] {
            sections->setCurrentWidget(section);
            setFocusProxy(section);
        });
        return button;
    };
    addSection(Icon::User, tr("Users"), makeAccounts(workspace));
    addSection(Icon::Cluster, tr("Groups"), makeGroups(workspace));
    addSection(Icon::Check, tr("Approvals"), new ApprovalsPane(workspace));
    addSection(Icon::Warning, tr("Freezes"), new FreezesPane(workspace));
    m_accessKeys = addSection(Icon::Key, tr("Access keys"), makeAccessKeys(workspace));
    addSection(Icon::Link, tr("Webhooks"), makeWebhooks(workspace));
    addSection(Icon::Lock, tr("Secrets"), new SecretKeyPane(workspace));
    addSection(Icon::History, tr("Audit log"), new AuditPane(workspace));
    addSection(Icon::Clock, tr("Locks"), new LocksPane(workspace));
    header->addStretch();

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addWidget(separatorLine());
    layout->addWidget(sections, 1);
    setFocusProxy(sections->widget(0));
}

void AdminPage::showAccessKeys()
{
    m_accessKeys->click();
}

} // namespace leto
