#pragma once

#include "core/checks/rule_set.h"
#include "core/store/cache_budget.h"
#include "core/store/tables/rule_table.h"

#include <QCache>

namespace leto::service {

/// Every app's rules, for Ledger::settings(). It stays on its ledger's thread.
class RuleBook {
public:
    static Result<RuleBook> load(Database &database);

    bool isEmpty() const { return m_byApp.empty(); }
    /// The app "*", with the epoch 0, has the rules for all apps.
    std::span<const Rule> of(std::string_view app, Revision epoch) const;
    /// The app's own and those for all apps.
    std::vector<Rule> holdingIn(std::string_view app, Revision epoch) const;
    const store::RulesByApp &byApp() const { return m_byApp; }
    /// Those that hold at the address, compiled. The most recently used are kept, within the budget.
    RuleSet at(const Address &address, Revision epoch, CacheBudget budget) const;

private:
    store::RulesByApp m_byApp;
    /// By epoch and address.
    std::unique_ptr<QCache<std::string, RuleSet>> m_compiled = std::make_unique<QCache<std::string, RuleSet>>();
};

} // namespace leto::service
