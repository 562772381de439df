#include "app/cli/listing.h"
#include "core/checks/rule_set.h"
#include "core/wire/rule_routes.h"

namespace leto::cli {
namespace {

/// `withShared` adds those for all apps.
Result<std::vector<Rule>> rulesOfApp(Session &session, const std::string &app, bool withShared = false)
{
    if (app != "*")
        LETO_CHECK(validateName(app));
    LETO_TRY(catalog, session.catalogFor(app));
    if (app != "*" && catalog.within({{app}}).empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no app %1 that %2 may view"), inQuotes(app),
                    catalog.user);
    std::erase_if(catalog.rules,
                  [&](const Rule &rule) { return !sameName(rule.app, app) && !(withShared && rule.app == "*"); });
    return std::move(catalog.rules);
}

void printRuleReport(Session &session, const RuleReport &report, const QString &heading)
{
    if (report.matchesNothing)
        session.notice(
            QObject::tr("No namespace matches yet. Check the spelling of the namespace and the environment."));
    if (session.options.json) {
        JsonWriter json = session.beginJson();
        wire::encode(json, report);
        return session.print(json);
    }
    session.out.line(heading);
    for (const Breach &breach : report.breaches)
        session.out.line(describeBreach(breach));
    if (report.total > report.breaches.size())
        session.out.line(fill(QObject::tr("and %1 more"), report.total - report.breaches.size()));
}

class RuleListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List the rules that values must meet"); }
    void define(Syntax &syntax) override { syntax.argument("APP", m_app, QObject::tr("Only this app's")); }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(rules, m_app ? rulesOfApp(session, *m_app, true) : allRules(session));
        return printListing(
            session, rules, {QObject::tr("App"), QObject::tr("Namespace"), QObject::tr("Key"), QObject::tr("Rule")},
            QObject::tr("There is no rule."), [](const Rule &rule) {
                return Table::Cells{label(rule.env.empty() ? rule.app : rule.app + '/' + rule.env),
                                    label(rule.namespaceName), shown(rule.key), toUtf8(describeDemands(rule))};
            });
    }

private:
    static Result<std::vector<Rule>> allRules(Session &session)
    {
        LETO_TRY(catalog, session.catalog());
        return std::move(catalog.rules);
    }

    std::optional<std::string> m_app;
};

/// Names one rule.
class RuleCommand : public Command {
public:
    void define(Syntax &syntax) override
    {
        syntax.argument("APP", m_rule.app,
                        QObject::tr("The app, or * for all apps. With /ENV, only in that environment"));
        syntax.argument("KEY", m_rule.key, QObject::tr("A key, in which * stands for any text"));
        syntax.option("--namespace", "NAME", m_rule.namespaceName,
                      QObject::tr("Only in the namespaces of this name; otherwise in all of the app's"));
        syntax.option("--section", "NAME", m_section,
                      QObject::tr("In documents: only in the section with this Spring profile"));
    }

    Result<Status> run(Session &session) final
    {
        if (const std::size_t slash = m_rule.app.find('/'); slash != std::string::npos) {
            m_rule.env = m_rule.app.ends_with("/*") ? "" : m_rule.app.substr(slash + 1);
            m_rule.app.resize(slash);
        }
        if (!m_section.empty())
            m_rule.key = '[' + m_section + "] " + m_rule.key;
        return runOnRule(session);
    }

protected:
    virtual Result<Status> runOnRule(Session &session) = 0;

    bool isNamed(const Rule &rule) const
    {
        return rule.key == m_rule.key && sameName(rule.namespaceName, m_rule.namespaceName)
            && sameName(rule.env, m_rule.env);
    }

    Rule m_rule{.namespaceName = "*"};

private:
    std::string m_section;
};

class RuleSetCommand : public RuleCommand {
public:
    QString summary() const override { return QObject::tr("Set what the values of a key must be"); }
    void define(Syntax &syntax) override
    {
        RuleCommand::define(syntax);
        syntax.flag("--required", m_rule.required, QObject::tr("The key can be neither deleted nor empty"));
        syntax.option("--min", "NUMBER", m_rule.minimum, QObject::tr("The value is a number, at least this"));
        syntax.option("--max", "NUMBER", m_rule.maximum, QObject::tr("The value is a number, at most this"));
        syntax.option("--choice", "VALUE", m_rule.choices, QObject::tr("The value is one of these"));
        syntax.option("--pattern", "RE2", m_rule.pattern, QObject::tr("The whole value matches this regex (RE2)"));
        syntax.flag("--dry-run", m_isDryRun, QObject::tr("List the keys that break the rule, and set nothing"));
        syntax.details =
            QObject::tr("It replaces any rule for the same APP, KEY and --namespace. Keys that break it already "
                        "are listed; they stay as they are, and block no other edit.");
        syntax.examples = {"rule set shop db.pool --required --min 1 --max 100",
                           "rule set shop log.level --choice debug --choice info --choice warn",
                           "rule set '*/prod' '*.url' --pattern 'https://.+'"};
    }

    Result<Status> runOnRule(Session &session) override
    {
        LETO_TRY(base, rulesOfApp(session, m_rule.app));
        LETO_CHECK(validateRule(m_rule));
        std::vector<Rule> rules = base;
        if (const auto named = std::ranges::find_if(rules, [this](const Rule &rule) { return isNamed(rule); });
            named != rules.end())
            *named = m_rule;
        else
            rules.push_back(m_rule);
        LETO_TRY(report,
                 m_isDryRun ? session.call(request::CheckRules{m_rule.app, std::vector{m_rule}})
                            : session.call(request::SetRules{m_rule.app, base, rules}));
        const QString done = m_isDryRun ? QObject::tr("Dry run: nothing was written.")
                                        : fill(QObject::tr("Set the rule for %1"), describeRule(m_rule));
        printRuleReport(session, report,
                        report.total == 0 ? done
                                          : done + u'\n'
                                + plural(report.total, QObject::tr("%1 released key breaks it"),
                                         QObject::tr("%1 released keys break it")));
        return Status::Done;
    }

private:
    bool m_isDryRun = false;
};

class RuleRemoveCommand : public RuleCommand {
public:
    QString summary() const override { return QObject::tr("Remove a rule"); }

    Result<Status> runOnRule(Session &session) override
    {
        LETO_TRY(base, rulesOfApp(session, m_rule.app));
        std::vector<Rule> rules = base;
        if (std::erase_if(rules, [this](const Rule &rule) { return isNamed(rule); }) == 0)
            return fail(
                ErrorKind::NotFound,
                QObject::tr("%1 has no rule for %2 in the namespace %3. \"letoctl rule list %1\" shows its rules"),
                m_rule.app, inQuotes(m_rule.key), m_rule.namespaceName);
        LETO_CHECK(session.call(request::SetRules{m_rule.app, base, rules}));
        session.printDone(fill(QObject::tr("Removed the rule for %1"), m_rule.key));
        return Status::Done;
    }
};

class RuleCheckCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List the released keys that break an app's rules"); }
    void define(Syntax &syntax) override
    {
        syntax.argument("APP", m_app, QObject::tr("The app, or * for the rules that hold for all apps"));
        syntax.details = QObject::tr("The exit status is 1 if there are any.");
    }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(rulesOfApp(session, m_app));
        LETO_TRY(report, session.call(request::CheckRules{m_app}));
        printRuleReport(session, report,
                        report.total == 0 ? QObject::tr("No key breaks a rule.")
                                          : plural(report.total, QObject::tr("%1 key breaks a rule"),
                                                   QObject::tr("%1 keys break a rule")));
        return report.total == 0 ? Status::Done : Status::Differences;
    }

private:
    std::string m_app;
};

LETO_COMMAND(RuleCheckCommand, "rule check", Topic::Items);
LETO_COMMAND(RuleListCommand, "rule list", Topic::Items);
LETO_COMMAND(RuleRemoveCommand, "rule remove", Topic::Items);
LETO_COMMAND(RuleSetCommand, "rule set", Topic::Items);

} // namespace
} // namespace leto::cli
