#include "core/service/reader.h"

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
    std::string line;
    line.reserve(name.size() + env.size() + app.size() + 3);
    for (const std::string_view part : {name, env, app})
        line.append(folded(part)).push_back('/');
    return line;
}

} // namespace leto
