#include "core/service/served/reader.h"

namespace leto {

QVarLengthArray<std::string_view, 3> Reader::clusters() const
{
    QVarLengthArray<std::string_view, 3> order;
    if (!sameName(cluster, DefaultCluster))
        order.append(cluster);
    if (!dataCenter.empty() && !sameName(dataCenter, cluster) && !sameName(dataCenter, DefaultCluster))
        order.append(dataCenter);
    order.append(DefaultCluster);
    return order;
}

std::string lineOf(std::string_view name, std::string_view env, std::string_view app)
{
    // Every read makes several of these, so it is one allocation and no temporaries.
    std::string line(name.size() + env.size() + app.size() + 3, '/');
    char *next = line.data();
    for (const std::string_view part : {name, env, app})
        next = std::ranges::transform(
                   part, next, [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; })
                   .out
            + 1;
    return line;
}

} // namespace leto
