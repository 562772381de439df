#include "app/cli/listing.h"
#include "app/cli/scopes.h"
#include "core/wire/account_routes.h"

namespace leto::cli {
namespace {

class GroupAddCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Add a group, which takes roles as @NAME"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("NAME", m_request.name, QObject::tr("The group"));
        syntax.option(
            "--provider-group", "ID", m_providerGroup,
            QObject::tr("Take its members from this group of the identity provider: its name or id there, or its DN"));
        syntax.examples = {"group add sre", "group add sre --provider-group cn=sre,ou=groups,dc=example,dc=com"};
    }

    Result<Status> run(Session &session) override
    {
        if (m_providerGroup && m_providerGroup->empty())
            return fail(ErrorKind::Invalid, QObject::tr("The provider's group is empty"));
        m_request.providerGroup = m_providerGroup.value_or("");
        LETO_CHECK(session.call(m_request));
        session.printDone(fill(QObject::tr("Added the group %1"), m_request.name));
        return Status::Done;
    }

private:
    request::AddGroup m_request;
    std::optional<std::string> m_providerGroup;
};

class GroupRemoveCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Remove a group, with its roles"); }

    void define(Syntax &syntax) override { syntax.argument("NAME", m_group, QObject::tr("The group")); }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.call(request::RemoveGroup{m_group}));
        session.printDone(fill(QObject::tr("Removed the group %1"), m_group));
        return Status::Done;
    }

private:
    std::string m_group;
};

template<bool Joins>
class GroupMembersCommand : public Command {
public:
    QString summary() const override
    {
        return Joins ? QObject::tr("Add users to a local group") : QObject::tr("Take users out of a local group");
    }

    void define(Syntax &syntax) override
    {
        syntax.argument("NAME", m_group, QObject::tr("The group"));
        syntax.argument("USER", m_users, QObject::tr("A user"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.call(request::ChangeMembers{m_group, m_users, Joins}));
        const QString who =
            m_users.size() == 1 ? printable(m_users.front()) : fill(QObject::tr("%1 users"), m_users.size());
        session.printDone(fill(Joins ? QObject::tr("Added %1 to %2") : QObject::tr("Took %1 out of %2"), who, m_group));
        return Status::Done;
    }

private:
    std::string m_group;
    std::vector<std::string> m_users;
};
using GroupJoinCommand = GroupMembersCommand<true>;
using GroupLeaveCommand = GroupMembersCommand<false>;

class GroupListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List groups, with their roles and members"); }

    void define(Syntax &) override {}

    Result<Status> run(Session &session) override
    {
        LETO_TRY(groups, session.call(request::ListGroups{}));
        return printListing(session, groups,
                            {QObject::tr("Group"), QObject::tr("From"), QObject::tr("Roles"), QObject::tr("Members")},
                            QObject::tr("There is no group."), [](const Group &group) {
                                return Table::Cells{label(group.name),
                                                    group.providerGroup.empty() ? toUtf8(QObject::tr("local"))
                                                                                : label(group.providerGroup),
                                                    describeGrants(group.grants), label(group.members)};
                            });
    }
};

LETO_COMMAND(GroupAddCommand, "group add", Topic::Administration);
LETO_COMMAND(GroupJoinCommand, "group join", Topic::Administration);
LETO_COMMAND(GroupLeaveCommand, "group leave", Topic::Administration);
LETO_COMMAND(GroupListCommand, "group list", Topic::Administration);
LETO_COMMAND(GroupRemoveCommand, "group remove", Topic::Administration);

} // namespace
} // namespace leto::cli
