#include "app/cli/listing.h"
#include "app/cli/scopes.h"
#include "core/wire/policy_routes.h"

namespace leto::cli {
namespace {

class ApprovalRuleCommand : public Command {
public:
    void define(Syntax &syntax) override
    {
        syntax.argument("APP/ENV", m_scope, QObject::tr("The environment; either part may be *"));
    }

protected:
    std::string m_scope;
};

class ApprovalRequireCommand : public ApprovalRuleCommand {
public:
    QString summary() const override
    {
        return QObject::tr("Make releases in an environment need other people's approval");
    }

    void define(Syntax &syntax) override
    {
        ApprovalRuleCommand::define(syntax);
        syntax.option("--count", "N", m_count, QObject::tr("How many people must approve; 1 unless given"));
        syntax.option("--group", "NAME", m_group, QObject::tr("Only this group's members count"));
        syntax.details = QObject::tr(
            "It replaces the rule for exactly this scope. Where several rules cover an environment, each must be met.");
        syntax.examples = {"approval require '*/prod'", "approval require pay/prod --count 2 --group sre"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, Scope::parse(m_scope));
        const ApprovalNeed need{static_cast<int>(std::min<std::int64_t>(m_count, INT_MAX)),
                                m_group.substr(m_group.starts_with(GroupSign) ? 1 : 0)};
        LETO_TRY(match, session.call(request::SetApprovalRule{scope, true, need.count, need.group}));
        return printScopeDone(session, fill(QObject::tr("%1 requires %2"), scope.toString(), describeNeeds({&need, 1})),
                              scope, match.matchesNothing);
    }

private:
    std::int64_t m_count = 1;
    std::string m_group;
};

class ApprovalLiftCommand : public ApprovalRuleCommand {
public:
    QString summary() const override { return QObject::tr("Stop requiring approval in an environment"); }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, Scope::parse(m_scope));
        LETO_CHECK(session.call(request::SetApprovalRule{scope, false}));
        session.printDone(fill(QObject::tr("%1 has no approval rule of its own"), scope.toString()));
        return Status::Done;
    }
};

class ApprovalListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List the environments that require approval"); }

    void define(Syntax &) override {}

    Result<Status> run(Session &session) override
    {
        LETO_TRY(rules, session.call(request::ListApprovalRules{}));
        return printListing(session, rules, {QObject::tr("Environment"), QObject::tr("Requires")},
                            QObject::tr("No environment requires approval."), [](const ApprovalRule &rule) {
                                const ApprovalNeed need{rule.count, rule.group};
                                return Table::Cells{rule.scope.toString(), toUtf8(describeNeeds({&need, 1}))};
                            });
    }
};

LETO_COMMAND(ApprovalLiftCommand, "approval lift", Topic::Proposals);
LETO_COMMAND(ApprovalListCommand, "approval list", Topic::Proposals);
LETO_COMMAND(ApprovalRequireCommand, "approval require", Topic::Proposals);

} // namespace
} // namespace leto::cli
