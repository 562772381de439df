#include "app/desktop/admin/grants_pane.h"

#include "app/desktop/admin/scope_field.h"
#include "app/desktop/workspace/rights.h"
#include "core/model/requests/account_requests.h"

#include <QComboBox>
#include <QLineEdit>

namespace leto {
namespace {

QString abilitiesOf(Role role)
{
    const std::array texts{GrantsPane::tr("read"), GrantsPane::tr("read and propose"),
                           GrantsPane::tr("read, propose, approve and release"),
                           GrantsPane::tr("everything, and grant roles"),
                           GrantsPane::tr("read, also the audit log and the accounts")};
    return texts.at(static_cast<std::size_t>(role));
}

} // namespace

GrantsPane::GrantsPane(Workspace &workspace)
    : AdminPane(workspace, tr("Roles"),
                new TextTable("grants", tr("Roles"), {{tr("Role"), 70}, {tr("On"), 130, true}, {tr("Allows")}}))
{
    addButton(
        tr("Grant a role…"), false, [&workspace] { return whyNotAnywhere(workspace, Role::Admin); },
        [this] { askForGrant(); });
    addButton(
        tr("Revoke role"), true, [this, &workspace] { return whyNot(workspace, Role::Admin, selected().scope); },
        [this] { revoke(); });
}

void GrantsPane::setUser(const User &user)
{
    m_holder = user;
    reload();
}

void GrantsPane::setGroup(const Group &group)
{
    setUser({.name = group.name.empty() ? std::string() : GroupSign + group.name, .grants = group.grants});
}

Grant GrantsPane::selected() const
{
    return m_holder.grants.at(table().selectedRow().value_or(0));
}

void GrantsPane::reload()
{
    setHeading(m_holder.name.empty() ? tr("Roles") : fill(tr("Roles of %1"), m_holder.name));
    std::vector<TextTable::Row> rows;
    rows.reserve(m_holder.grants.size());
    for (const Grant &grant : m_holder.grants) {
        rows.push_back({.id = fill(QStringLiteral("%1 %2 %3 %4"), m_holder.name, nameOf(grant.role),
                                   grant.scope.toString(), int(grant.dormant)),
                        .cells = {titleOf(grant.role), scopeText(grant.scope),
                                  grant.dormant ? tr("nothing: the app is deleted") : abilitiesOf(grant.role)},
                        .muted = grant.dormant});
    }
    if (m_holder.name.empty())
        table().setPlaceholder({});
    else if (m_holder.name.starts_with(GroupSign))
        table().setPlaceholder(tr("No role yet. Each member gets what you grant to the group."));
    else
        table().setPlaceholder(m_holder.groups.empty() ? tr("No role yet, so this user sees nothing.")
                                                       : tr("No role of their own. They have those of their groups."));
    table().setRows(std::move(rows));
}

void GrantsPane::askForGrant()
{
    auto *dialog = new FormDialog(tr("Grant a role"), tr("Grant"), this);
    // An admin of one app sees only the users who have a role there, and so must be able to name others.
    QLineEdit *grantee = dialog->addField("grantee", tr("Granted to"), tr("A user, or @GROUP"));
    grantee->setText(toQString(m_holder.name));
    auto *role = new QComboBox;
    for (const Role choice : {Role::View, Role::Modify, Role::Release, Role::Admin, Role::Audit})
        role->addItem(describeRoleChoice(choice));
    dialog->addRow("role", tr("Role"), role);
    const QLineEdit *scope =
        addScopeField(*dialog, workspace().catalog(), tr("On"), tr("APP, APP/ENV, an address, or *"));
    dialog->addNote(tr("Any part may be *, as in */dev. This replaces their role on exactly that scope, but audit "
                       "stands beside the others."));
    if (!m_holder.name.empty())
        role->setFocus();
    dialog->setAction([=, this] {
        // An empty scope means everything, which nobody should grant by leaving a field out.
        const Result<Scope> typed = typedScope(*scope, tr("Enter the role's scope. * is everything."));
        if (!typed)
            return dialog->finish(Failure(typed.error()));
        write(request::GrantRole{toUtf8(grantee->text().trimmed()), static_cast<Role>(role->currentIndex()), *typed},
              dialog, [this, typed](const ScopeMatch &match) { noteMatch(match.matchesNothing, *typed); });
    });
    dialog->open();
}

void GrantsPane::revoke()
{
    const request::RevokeRole request{m_holder.name, selected().role, selected().scope};
    if (sameName(request.user, workspace().catalog().user))
        confirm(tr("This role is your own. You may need another admin to get it back."), tr("Remove my role"),
                [this, request] { write(request); });
    else
        write(request);
}

QString describeRoleChoice(Role role)
{
    return fill(GrantsPane::tr("%1: %2"), titleOf(role), abilitiesOf(role));
}

} // namespace leto
