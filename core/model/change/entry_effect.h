#pragma once

#include "core/model/change/change.h"

/// The two sorts of entry that leave their item as it is.
namespace leto {

inline bool onlyMoves(const Entry &entry)
{
    return entry.after && sameItem(entry.base, entry.wanted);
}

/// It does nothing to a release. To a gray change it says that the key is wanted as it is released.
inline bool onlyRestates(const Entry &entry)
{
    return !entry.after && sameItem(entry.base, entry.wanted);
}

} // namespace leto
