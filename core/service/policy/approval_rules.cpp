#include "core/service/access/accounts.h"
#include "core/service/catalog/visible_catalog.h"
#include "core/service/policy/policy_handlers.h"

namespace leto::service {
namespace {

constexpr int MostApprovals = 10;

Result<ApprovalRule> ruleFor(const Call &call, const request::SetApprovalRule &request)
{
    if (request.count < 1 || request.count > MostApprovals)
        return fail(ErrorKind::Invalid, QObject::tr("A rule can require 1 to %1 approvals"), MostApprovals);
    if (request.group.empty())
        return ApprovalRule{request.scope, request.count};
    LETO_TRY(group, findGroup(call, request.group));
    return ApprovalRule{request.scope, request.count, group.name.substr(1)};
}

} // namespace

Result<std::vector<ApprovalRule>> handle(Call &call, const request::ListApprovalRules &)
{
    LETO_TRY(catalog, visibleSettings(call));
    std::vector<ApprovalRule> rules = call.access().approvalRules;
    std::erase_if(rules,
                  [&](const ApprovalRule &rule) { return std::ranges::count(catalog.approvalRules, rule.scope) == 0; });
    return rules;
}

Result<ScopeMatch> handle(Call &call, const request::SetApprovalRule &request)
{
    const Scope &scope = request.scope;
    if (scope.parts.size() != 2 || !Scope::parse(scope.toString()))
        return fail(ErrorKind::Invalid,
                    QObject::tr("Approval is set for an environment: write APP/ENV or */ENV, not %1"),
                    inQuotes(scope.toString()));
    LETO_CHECK(call.require(Role::Admin, scope));
    std::vector<ApprovalRule> rules = call.access().approvalRules;
    const bool hadRule = std::erase_if(rules, [&](const ApprovalRule &rule) { return rule.scope == scope; }) > 0;
    const auto wider = std::ranges::find_if(rules, [&](const ApprovalRule &rule) { return rule.scope.covers(scope); });
    QString detail;
    if (request.required) {
        LETO_TRY(rule, ruleFor(call, request));
        detail = rule.group.empty() ? QString::number(rule.count)
                                    : fill(QStringLiteral("%1 from @%2"), rule.count, rule.group);
        rules.push_back(std::move(rule));
    } else if (wider != rules.end() && !hadRule) {
        return fail(ErrorKind::Invalid, QObject::tr("%1 requires approval through the rule for %2: remove that rule"),
                    scope.toString(), wider->scope.toString());
    }
    LETO_CHECK(store::saveApprovalRules(call.ledger.database(), rules));
    LETO_CHECK(call.ledger.accessChanged());
    LETO_CHECK(call.audit(request.required ? "require-approval" : "lift-approval", scope.toString(), detail));
    return request.required ? matchScope(call, scope) : ScopeMatch();
}

} // namespace leto::service
