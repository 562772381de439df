#include "core/model/change/gray_edits.h"

namespace leto {

Audience withClients(Audience audience, const AudienceRule &clients)
{
    auto rule =
        std::ranges::find_if(audience, [&](const AudienceRule &known) { return sameName(known.app, clients.app); });
    if (rule == audience.end())
        rule = audience.insert(rule, {clients.app});
    const auto add = [](std::vector<std::string> &list, const std::vector<std::string> &more) {
        for (const std::string &text : more) {
            if (std::ranges::count(list, text) == 0)
                list.push_back(text);
        }
    };
    add(rule->ips, clients.choosesNobody() ? std::vector<std::string>{"*"} : clients.ips);
    add(rule->labels, clients.labels);
    rule->percent = std::max(rule->percent, clients.percent);
    rule->labelPercent = std::max(rule->labelPercent, clients.labelPercent);
    return audience;
}

bool choosesAllOf(const AudienceRule &rule, const Audience &audience)
{
    const auto includes = [](const std::vector<std::string> &all, const std::vector<std::string> &part) {
        return std::ranges::all_of(part, [&](const std::string &text) { return std::ranges::count(all, text) > 0; });
    };
    return std::ranges::all_of(audience, [&](const AudienceRule &other) {
        if (other.choosesNobody())
            return true;
        if (!rule.app.empty() && !sameName(rule.app, other.app))
            return false;
        return includes(rule.ips, {"*"}) || rule.percent == 100
            || (includes(rule.ips, other.ips) && includes(rule.labels, other.labels) && rule.percent >= other.percent
                && rule.labelPercent >= other.labelPercent);
    });
}

} // namespace leto
