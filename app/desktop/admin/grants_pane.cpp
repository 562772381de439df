#include "app/desktop/admin/grants_pane.h"

#include "app/desktop/workspace/rights.h"

#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>

namespace leto {
namespace {

QString abilitiesOf(Role role)
{
    const std::array texts{GrantsPane::tr("read"), GrantsPane::tr("read and propose"),
                           GrantsPane::tr("read, propose, approve and release"),
                           GrantsPane::tr("everything, and grant roles")};
    return texts.at(static_cast<std::size_t>(role));
}

QStringList knownScopes(const Catalog &catalog)
{
    QStringList scopes;
    for (const NamespaceInfo &info : catalog.within({})) {
        const Address &address = info.address;
        scopes << toQString(address.app) << toQString(address.app + '/' + address.env)
               << toQString(address.toShortString()) << toQString("*/" + address.env);
    }
    scopes.removeDuplicates();
    return scopes;
}

} // namespace

GrantsPane::GrantsPane(Workspace &workspace)
    : AdminPane(workspace, tr("Roles"),
                new TextTable("grants", tr("Roles"), {{tr("Role"), 80}, {tr("On")}, {tr("Allows")}}))
{
    addButton(
        tr("Grant a role…"), false, [&workspace] { return whyNoAdmin(workspace); }, [this] { askForGrant(); });
    addButton(
        tr("Revoke role"), true, [this, &workspace] { return whyNot(workspace, Role::Admin, selected().scope); },
        [this] { revoke(); });
}

void GrantsPane::setUser(const User &user)
{
    m_user = user;
    reload();
}

Grant GrantsPane::selected() const
{
    return m_user.grants.at(table().selectedRow().value_or(0));
}

void GrantsPane::reload()
{
    setHeading(m_user.name.empty() ? tr("Roles") : fill(tr("Roles of %1"), m_user.name));
    std::vector<TextTable::Row> rows;
    rows.reserve(m_user.grants.size());
    for (const Grant &grant : m_user.grants) {
        const QString scope = toQString(grant.scope.toString());
        rows.push_back({.id = fill(QStringLiteral("%1 %2 %3"), m_user.name, scope, int(grant.dormant)),
                        .cells = {titleOf(grant.role), grant.scope == Scope() ? tr("everything") : scope,
                                  grant.dormant ? tr("nothing: the app is deleted") : abilitiesOf(grant.role)},
                        .muted = grant.dormant});
    }
    table().setPlaceholder(m_user.name.empty() ? QString() : tr("No role yet, so this user sees nothing."));
    table().setRows(std::move(rows));
}

void GrantsPane::askForGrant()
{
    auto *dialog = new FormDialog(tr("Grant a role"), tr("Grant"), this);
    // An admin of one app sees only the users who have a role there, and so must be able to name others.
    QLineEdit *user = dialog->addField("grantee", tr("User"));
    user->setText(toQString(m_user.name));
    auto *role = new QComboBox;
    for (const Role choice : {Role::View, Role::Modify, Role::Release, Role::Admin})
        role->addItem(fill(tr("%1: %2"), titleOf(choice), abilitiesOf(choice)));
    dialog->addRow("role", tr("Role"), role);
    QLineEdit *scope = dialog->addField("scope", tr("On"), tr("APP, APP/ENV, an address, or *"));
    auto *completer = new QCompleter(knownScopes(workspace().catalog()), scope);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    scope->setCompleter(completer);
    dialog->addNote(tr("Any part may be *, as in */dev. This replaces the user's role on exactly that scope."));
    if (!m_user.name.empty())
        role->setFocus();
    dialog->setAction([=, this] {
        const std::string text = toUtf8(scope->text().trimmed());
        // An empty scope means everything, which nobody should grant by leaving a field out.
        if (text.empty())
            return dialog->finish(fail(ErrorKind::Invalid, tr("Enter the role's scope. * is everything.")));
        const Result<Scope> parsed = Scope::parse(text);
        if (!parsed)
            return dialog->finish(Failure(parsed.error()));
        write(request::GrantRole{toUtf8(user->text().trimmed()), static_cast<Role>(role->currentIndex()), *parsed},
              dialog);
    });
    dialog->open();
}

void GrantsPane::revoke()
{
    const request::RevokeRole request{m_user.name, selected().role, selected().scope};
    if (sameName(request.user, workspace().catalog().user))
        confirm(tr("This role is your own. You may need another admin to get it back."), tr("Remove my role"),
                [this, request] { write(request); });
    else
        write(request);
}

} // namespace leto
