#include "core/formats/gray_text.h"

namespace leto {

QString describeGrayStep(const ItemChangeSet &set)
{
    if (!set.gray)
        return {};
    if (set.gray->action == GrayAction::Send)
        return fill(QObject::tr("This is a gray change, only for: %1"), describeAudience(set.gray->audience));
    return set.entries.empty() ? QObject::tr("This abandons the gray change.")
                               : QObject::tr("This ends the gray change, and releases to all clients.");
}

} // namespace leto
