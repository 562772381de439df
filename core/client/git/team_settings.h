#pragma once

#include "core/client/git/repository.h"
#include "core/model/requests/rule_requests.h"

namespace leto::git {

/// Marks, rules and environments. Each change to them is a commit to the team's file.
class TeamSettings {
public:
    explicit TeamSettings(Repository &repository) : m_repository(repository) {}

    Result<std::vector<Mark>> answer(const request::ListMarks &request);
    Result<> answer(const request::ChangeMarks &request);
    Result<> answer(const request::SetEnvironments &request);
    Result<RuleReport> answer(const request::SetRules &request);
    Result<RuleReport> answer(const request::CheckRules &request);

private:
    /// If the branch moves meanwhile, `change` is called again.
    Result<> commit(const QString &title, const std::function<Result<>(const Tree &, TeamFile &)> &change);
    Result<RuleReport> reportBreaches(const std::string &app, std::span<const Rule> rules);

    Repository &m_repository;
};

} // namespace leto::git
