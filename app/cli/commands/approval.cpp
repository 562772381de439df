#include "app/cli/listing.h"

namespace leto::cli {
namespace {

template<bool Requires>
class ApprovalRuleCommand : public Command {
public:
    QString summary() const override
    {
        return Requires ? QObject::tr("Make releases in an environment need another person's approval")
                        : QObject::tr("Stop requiring approval in an environment");
    }

    void define(Syntax &syntax) override
    {
        syntax.argument("APP/ENV", m_scope, QObject::tr("The environment; either part may be *"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, Scope::parse(m_scope));
        LETO_CHECK(session.call(request::SetApprovalRule{scope, Requires}));
        session.printDone(
            fill(Requires ? QObject::tr("%1 requires approval") : QObject::tr("%1 no longer requires approval"),
                 scope.toString()));
        return Status::Done;
    }

private:
    std::string m_scope;
};
using ApprovalRequireCommand = ApprovalRuleCommand<true>;
using ApprovalLiftCommand = ApprovalRuleCommand<false>;

class ApprovalListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List the environments that require approval"); }
    void define(Syntax &) override {}

    Result<Status> run(Session &session) override
    {
        LETO_TRY(catalog, session.catalog());
        return printListing(session, catalog.approvalRules, {QObject::tr("Environment")},
                            QObject::tr("No environment requires approval."),
                            [](const Scope &scope) { return Table::Cells{scope.toString()}; });
    }
};

LETO_COMMAND(ApprovalLiftCommand, "approval lift", Topic::Proposals);
LETO_COMMAND(ApprovalListCommand, "approval list", Topic::Proposals);
LETO_COMMAND(ApprovalRequireCommand, "approval require", Topic::Proposals);

} // namespace
} // namespace leto::cli
