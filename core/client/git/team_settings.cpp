#include "core/client/git/team_settings.h"

#include "core/checks/rule_editing.h"
#include "core/client/git/committer.h"
#include "core/document/document.h"

namespace leto::git {

Result<> TeamSettings::commit(const QString &title, const std::function<Result<>(const Tree &, TeamFile &)> &change)
{
    LETO_CHECK(m_repository.recent());
    LETO_TRY(
        isDone, foreign::repeatWhileOvertaken([&]() -> Result<bool> {
            LETO_TRY(tree, m_repository.known());
            LETO_CHECK(tree->team());
            TeamFile file = *tree->team();
            LETO_CHECK(change(*tree, file));
            if (file == *tree->team())
                return true;
            const std::string path(TeamFile::Path);
            if (const FileEdit *present = tree->log().current(path); !present || !present->isText())
                LETO_CHECK(tree->checkFree(path));
            LETO_TRY(text, file.writeOver(tree->teamText()));
            LETO_TRY(pushed, Committer(m_repository, tree, {{{path, std::move(text)}}, toUtf8(title)}).pushToBranch());
            return pushed.has_value();
        }));
    return isDone ? Result<>() : Failure(foreign::alwaysOvertaken());
}

Result<std::vector<Mark>> TeamSettings::answer(const request::ListMarks &request)
{
    LETO_TRY(tree, m_repository.known());
    LETO_CHECK(tree->team());
    std::vector<Mark> marks = tree->team()->marks;
    std::erase_if(marks, [&](const Mark &mark) { return !sameName(mark.app, request.app); });
    return marks;
}

Result<> TeamSettings::answer(const request::ChangeMarks &request)
{
    const bool sets = request.marking == Marking::Set;
    std::vector<std::string> keys;
    std::ranges::transform(request.marks, std::back_inserter(keys), &Mark::key);
    const QString title =
        fill(sets ? QObject::tr("Mark %1 as meant to differ") : QObject::tr("Unmark %1"), fewKeys(keys, 3));
    return commit(title, [&](const Tree &tree, TeamFile &file) -> Result<> {
        for (Mark mark : request.marks) {
            LETO_CHECK(validateMark(mark));
            if (sets && tree.catalog({{mark.app, "*", "*", mark.namespaceName}}).within({}).empty())
                return fail(ErrorKind::NotFound, QObject::tr("The app %1 has no namespace %2"), mark.app,
                            mark.namespaceName);
            const auto same = std::ranges::find_if(file.marks, [&](const Mark &other) {
                return sameName(other.app, mark.app) && sameName(other.namespaceName, mark.namespaceName)
                    && other.key == mark.key;
            });
            mark.author = m_repository.identity().name;
            mark.time = std::chrono::floor<std::chrono::seconds>(currentTime());
            if (same == file.marks.end() && sets)
                file.marks.push_back(std::move(mark));
            else if (same != file.marks.end() && !sets)
                file.marks.erase(same);
            else if (sets && same->reason != mark.reason)
                *same = std::move(mark);
        }
        return {};
    });
}

Result<> TeamSettings::answer(const request::SetEnvironments &request)
{
    LETO_CHECK(validateEnvironments(request.environments));
    return commit(QObject::tr("Set the order and protection of environments"), [&](const Tree &, TeamFile &file) {
        file.environments = request.environments;
        return Result<>();
    });
}

Result<RuleReport> TeamSettings::answer(const request::SetRules &request)
{
    LETO_CHECK(validateRulesOwner(request.app));
    std::vector<Rule> added;
    const QString title = request.app == "*" ? QObject::tr("Change the rules for all apps")
                                             : fill(QObject::tr("Change the rules of %1"), request.app);
    LETO_CHECK(commit(title, [&](const Tree &tree, TeamFile &file) -> Result<> {
        const std::vector<NamespaceInfo> members = tree.catalog({{request.app}}).within({});
        if (members.empty() && request.app != "*")
            return fail(ErrorKind::NotFound, QObject::tr("There is no app %1"), inQuotes(request.app));
        LETO_TRY(rules, adoptRules(request.rules, request.app == "*" ? request.app : members.front().address.app));
        const auto isOwn = [&](const Rule &rule) { return sameName(rule.app, request.app); };
        std::vector<Rule> current;
        std::ranges::copy_if(file.rules, std::back_inserter(current), isOwn);
        LETO_CHECK(checkRulesBase(request.app, current, request.base, rules));
        const auto place = std::ranges::find_if(file.rules, isOwn) - file.rules.begin();
        if (current != rules) {
            std::erase_if(file.rules, isOwn);
            file.rules.insert(file.rules.begin() + place, rules.begin(), rules.end());
        }
        added = std::move(rules);
        std::erase_if(added, [&](const Rule &rule) { return std::ranges::count(request.base, rule) > 0; });
        return {};
    }));
    return reportBreaches(request.app, added);
}

Result<RuleReport> TeamSettings::answer(const request::CheckRules &request)
{
    LETO_CHECK(validateRulesOwner(request.app));
    LETO_TRY(tree, m_repository.known());
    LETO_CHECK(tree->team());
    LETO_TRY(rules, request.rules ? adoptRules(*request.rules, request.app) : tree->team()->rules);
    std::erase_if(rules, [&](const Rule &rule) { return rule.app != "*" && !sameName(rule.app, request.app); });
    return reportBreaches(request.app, rules);
}

Result<RuleReport> TeamSettings::reportBreaches(const std::string &app, std::span<const Rule> rules)
{
    LETO_TRY(tree, m_repository.known());
    RuleReport report{.matchesNothing = !rules.empty()};
    for (const NamespaceInfo &info : tree->catalog({{app}}).within({})) {
        const RuleSet ruleSet(rules, info.address);
        if (ruleSet.isEmpty())
            continue;
        report.matchesNothing = false;
        const File *file = tree->find(info.id);
        LETO_TRY(texts, m_repository.textsOf({&file, 1}));
        const Result<NamespaceState> state = foreign::stateOfText(info, texts[0]);
        if (!state)
            continue;
        const std::optional<DocumentKind> kind = info.documentKind();
        const Document document = kind ? Document(*kind, state->items) : Document();
        LETO_TRY(breaches, kind ? ruleSet.checkDocument(document) : ruleSet.checkItems(state->items, true));
        addLines(breaches, document);
        addToReport(report, std::move(breaches));
    }
    return report;
}

} // namespace leto::git
