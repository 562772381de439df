#include "app/desktop/admin/users_pane.h"

#include "app/desktop/connections/account_dialogs.h"
#include "app/desktop/workspace/rights.h"

#include <QLineEdit>
#include <QPushButton>

namespace leto {

UsersPane::UsersPane(Workspace &workspace)
    : AdminPane(workspace, tr("Users"), new TextTable("users", tr("Users"), {{tr("Name")}, {tr("Signs in with"), 150}}))
{
    const auto notAdmin = [&workspace] { return whyNot(workspace, Role::Admin, Scope()); };
    addButton(tr("Add user…"), false, notAdmin, [this] { askForUser(); });
    addButton(
        tr("Password…"), true,
        [this, &workspace, notAdmin] {
            return sameName(selected().name, workspace.catalog().user) ? whyUnreachable(workspace) : notAdmin();
        },
        [this, &workspace] { askForNewPassword(workspace, selected().name, this); });
    QPushButton *disable = addButton(tr("Disable"), true, notAdmin, [this] { toggleDisabled(); });
    connect(&table(), &TextTable::selectedRowChanged, this, [this, disable] {
        disable->setText(selected().disabled ? tr("Enable") : tr("Disable"));
        emit userSelected(selected());
    });
}

User UsersPane::selected() const
{
    const auto row = table().selectedRow();
    return row ? m_users.at(*row) : User();
}

void UsersPane::reload()
{
    if (!isBarredBy(whyUnreachable(workspace())))
        read(request::ListUsers{}, [this](std::vector<User> users) { showUsers(std::move(users)); });
}

void UsersPane::showUsers(std::vector<User> users)
{
    m_users = std::move(users);
    const Catalog &catalog = workspace().catalog();
    const bool seesAll = catalog.allows(Role::Admin, {});
    std::vector<TextTable::Row> rows;
    rows.reserve(m_users.size());
    for (const User &user : m_users) {
        QString means = user.hasPassword ? tr("password or token") : tr("token only");
        if (user.disabled)
            means = tr("nothing: disabled");
        else if (!seesAll && !sameName(user.name, catalog.user))
            means.clear();
        rows.push_back({.id = toQString(user.name), .cells = {toQString(user.name), means}, .muted = user.disabled});
    }
    table().setPlaceholder(tr("No users yet. They are needed once letod serves this store to a team."));
    table().setRows(std::move(rows));
    if (std::ranges::count(m_users, toUtf8(m_added), &User::name) > 0)
        table().selectById(std::exchange(m_added, {}));
    if (!table().selectedRow())
        table().selectRow(0);
}

void UsersPane::askForUser()
{
    auto *dialog = new FormDialog(tr("Add a user"), tr("Add"), this);
    const QLineEdit *name = dialog->addField("userName", tr("Name"));
    dialog->addNote(tr("Then grant them a role, and give them a password or a token."));
    dialog->setAction([this, dialog, name] {
        m_added = name->text().trimmed();
        write(request::AddUser{toUtf8(m_added)}, dialog);
    });
    dialog->open();
}

void UsersPane::toggleDisabled()
{
    const request::DisableUser request{selected().name, !selected().disabled};
    if (request.disabled && sameName(request.user, workspace().catalog().user))
        confirm(tr("This is your own account. Only another admin can enable it again."), tr("Disable me"),
                [this, request] { write(request); });
    else
        write(request);
}

} // namespace leto
