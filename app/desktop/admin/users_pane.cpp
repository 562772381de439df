#include "app/desktop/admin/users_pane.h"

#include "app/desktop/connections/account.h"
#include "app/desktop/connections/account_dialogs.h"
#include "app/desktop/workspace/rights.h"
#include "core/model/requests/account_requests.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>

namespace leto {
namespace {

QString kindOfUser(const User &user)
{
    if (user.service)
        return UsersPane::tr("service account");
    return user.fromProvider ? UsersPane::tr("from the provider") : UsersPane::tr("local");
}

/// `isKnown` is whether the caller is told of the user's password.
QString meansOfUser(const User &user, bool isKnown)
{
    if (user.disabled)
        return UsersPane::tr("nothing: disabled");
    if (user.fromProvider)
        return UsersPane::tr("company sign-in or token");
    if (!isKnown && !user.service)
        return {};
    if (user.mustChangePassword)
        return UsersPane::tr("a first password, or token");
    return user.hasPassword ? UsersPane::tr("password or token") : UsersPane::tr("token only");
}

QString groupsOfUser(const User &user)
{
    QStringList names;
    for (const std::string &group : user.groups)
        names += toQString(GroupSign + group);
    return names.join(u", ");
}

} // namespace

UsersPane::UsersPane(Workspace &workspace)
    : AdminPane(workspace, tr("Users"),
                new TextTable("users", tr("Users"),
                              {{tr("Name")}, {tr("Kind"), 140}, {tr("Signs in with"), 200}, {tr("Groups")}})),
      m_filter(filterField("userFilter", tr("Name, kind or group"), 200))
{
    addControl(m_filter);
    connect(m_filter, &QLineEdit::textChanged, this, &UsersPane::showMatches);
    const auto notAdmin = [&workspace] { return whyNot(workspace, Role::Admin, Scope()); };
    addButton(tr("Add user…"), false, notAdmin, [this] { askForUser(); });
    addButton(
        tr("Password…"), true,
        [this, &workspace, notAdmin] {
            if (QString reason = whyWithoutPassword(selected()); !reason.isEmpty())
                return reason;
            return sameName(selected().name, workspace.catalog().user) ? whyUnreachable(workspace) : notAdmin();
        },
        [this, &workspace] { askForNewPassword(workspace, selected().name, this); });
    addButton(
        tr("Make service account"), true,
        [this, notAdmin] {
            return selected().service || selected().fromProvider ? tr("Only a local person can become one.")
                                                                 : notAdmin();
        },
        [this] { askToMakeService(); });
    QPushButton *disable = addButton(tr("Disable"), true, notAdmin, [this] { toggleDisabled(); });
    connect(&table(), &TextTable::selectedRowChanged, this, [this, disable] {
        disable->setText(selected().disabled ? tr("Enable") : tr("Disable"));
        emit userSelected(selected());
    });
}

User UsersPane::selected() const
{
    const auto row = table().selectedRow();
    return row ? m_users.at(m_shown.at(*row)) : User();
}

void UsersPane::reload()
{
    if (!isBarredBy(whyUnreachable(workspace())))
        read(request::ListUsers{}, [this](std::vector<User> users) { showUsers(std::move(users)); });
}

void UsersPane::showUsers(std::vector<User> users)
{
    m_users = std::move(users);
    const bool hasAdded = std::ranges::count(m_users, toUtf8(m_added), &User::name) > 0;
    if (hasAdded) {
        const QSignalBlocker quiet(m_filter);
        m_filter->clear();
    }
    showMatches();
    if (hasAdded)
        table().selectById(std::exchange(m_added, {}));
}

void UsersPane::showMatches()
{
    const Catalog &catalog = workspace().catalog();
    const bool seesAll = catalog.allows(Role::Audit, {});
    const QStringList words = m_filter->text().split(u' ', Qt::SkipEmptyParts);
    std::vector<TextTable::Row> rows;
    m_shown.clear();
    for (std::size_t index = 0; index < m_users.size(); ++index) {
        const User &user = m_users[index];
        const QStringList cells{toQString(user.name), kindOfUser(user),
                                meansOfUser(user, seesAll || sameName(user.name, catalog.user)), groupsOfUser(user)};
        const QString line = cells.join(u' ');
        if (!std::ranges::all_of(words,
                                 [&line](const QString &word) { return line.contains(word, Qt::CaseInsensitive); }))
            continue;
        m_shown.push_back(index);
        rows.push_back({.id = cells.front(), .cells = cells, .muted = user.disabled});
    }
    table().setPlaceholder(m_users.empty() ? tr("No users yet. They are needed once letod serves this store to a team.")
                                           : tr("No user matches the filter."));
    table().setRows(std::move(rows));
    if (!table().selectedRow())
        table().selectRow(0);
}

void UsersPane::askForUser()
{
    auto *dialog = new FormDialog(tr("Add a user"), tr("Add"), this);
    const QLineEdit *name = dialog->addField("userName", tr("Name"), tr("A name or an email address"));
    auto *service = new QCheckBox(tr("Service account: tokens only, and cannot approve"));
    dialog->addRow("service", {}, service);
    dialog->addNote(tr("Then grant them a role, and give them a password or a token. People who use the company's "
                       "sign-in need not be added: they appear when they first sign in."));
    dialog->setAction([this, dialog, name, service] {
        const std::string typed = toUtf8(name->text().trimmed());
        if (const Result<> valid = validateUserName(typed); !valid)
            return dialog->finish(valid);
        m_added = toQString(typed);
        write(request::AddUser{typed, service->isChecked()}, dialog);
    });
    dialog->open();
}

void UsersPane::askToMakeService()
{
    confirm(fill(tr("%1 loses their password and sessions, and can no longer approve. This cannot be undone."),
                 selected().name),
            tr("Make it one"), [this, user = selected().name] { write(request::MakeServiceAccount{user}); });
}

void UsersPane::toggleDisabled()
{
    const User user = selected();
    if (user.disabled)
        return setDisabled(user.name, false);
    const bool isOwn = sameName(user.name, workspace().catalog().user);
    confirm(isOwn ? tr("This is your own account. Only another admin can enable it again.")
                  : fill(tr("This revokes every token of %1. Enabling the user again brings none back."), user.name),
            isOwn ? tr("Disable me") : tr("Disable the user"), [this, name = user.name] { setDisabled(name, true); });
}

void UsersPane::setDisabled(const std::string &user, bool disabled)
{
    write(request::DisableUser{user, disabled}, nullptr, [this, user](const LeftBehind &left) {
        if (const QStringList lines = describeLeftBehind(left); !lines.isEmpty())
            message().showMessage(Banner::Kind::Warning,
                                  fill(tr("%1 is disabled, and leaves these behind."), user) + u'\n'
                                      + lines.join(u'\n'));
    });
}

} // namespace leto
