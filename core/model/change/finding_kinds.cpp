#include "core/model/change/finding_kinds.h"

namespace leto {

QStringList kindsOf(std::span<const Finding> findings)
{
    QStringList kinds;
    for (const Finding &finding : findings)
        kinds.append(toQString(nameOf(finding.kind)));
    kinds.removeDuplicates();
    return kinds;
}

} // namespace leto
