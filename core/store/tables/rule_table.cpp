#include "core/store/tables/rule_table.h"

#include "core/store/tables/tables.h"

namespace leto::store {

// Each choice is stored with a NUL after it, which no text holds.

Result<RulesByApp> loadRules(Database &database)
{
    RulesByApp rules;
    const auto read = [&rules](SqlRow &row) -> Result<bool> {
        const Revision epoch = row.number();
        Rule rule{row.text(), row.text(), row.text(), row.flag(), row.text(), row.text(), {}, row.text(), row.text()};
        for (const QByteArray &choice : row.blob().split('\0'))
            rule.choices.push_back(choice.toStdString());
        rule.choices.pop_back();
        std::vector<Rule> &ofApp = rules[{folded(rule.app), epoch}];
        ofApp.push_back(std::move(rule));
        return true;
    };
    LETO_CHECK(tables::Rules.visit(database, "ORDER BY app_key, app_epoch, place", {}, read));
    return rules;
}

Result<> saveRules(Database &database, std::string_view app, Revision appEpoch, std::span<const Rule> rules)
{
    const std::string appKey = folded(app);
    LETO_CHECK(database.execute("DELETE FROM rules WHERE app_key = ? AND app_epoch = ?", {appKey, appEpoch}));
    for (int place = 0; const Rule &rule : rules) {
        std::string choices;
        for (const std::string &choice : rule.choices)
            choices.append(choice).push_back('\0');
        LETO_CHECK(tables::Rules.insert(database,
                                        {appEpoch, rule.app, rule.namespaceName, rule.key, rule.required, rule.minimum,
                                         rule.maximum, rule.pattern, rule.env, choices, appKey, place++}));
    }
    return {};
}

} // namespace leto::store
