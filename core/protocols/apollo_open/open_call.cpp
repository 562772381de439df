#include "core/protocols/apollo_open/open_call.h"

#include "core/model/change/validate.h"

namespace leto::openapi {

Result<calls::Path> OpenCall::path() const
{
    LETO_TRY(app, parameters.name("appId"));
    LETO_TRY(env, parameters.name("env"));
    LETO_TRY(name, parameters.name("namespaceName"));
    LETO_TRY(cluster, parameters.text("clusterName"));
    LETO_TRY(branch, parameters.text("branchName"));
    if (branch.empty() && folded(cluster).ends_with(calls::BranchSuffix)) {
        branch = cluster;
        cluster.resize(cluster.size() - calls::BranchSuffix.size());
    }
    if (const Result<> valid = validateName(cluster); !valid)
        return failAt(QStringLiteral("clusterName"), valid.error());
    return calls::Path{{app, env, cluster, name}, branch};
}

Result<Scope> OpenCall::scope(std::initializer_list<std::string_view> names) const
{
    Scope named;
    for (const std::string_view parameter : names) {
        LETO_TRY(name, parameters.name(parameter));
        named.parts.push_back(std::move(name));
    }
    return named;
}

} // namespace leto::openapi
