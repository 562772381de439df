#include "core/model/item.h"

namespace leto {

bool sameValue(const Item &a, const Item &b)
{
    return a.secret == b.secret && a.value == b.value;
}

} // namespace leto
