#include "core/formats/report/gray_text.h"

#include "core/formats/report/document_entries.h"

namespace leto {

QString describeGrayStep(const ItemChangeSet &set)
{
    if (!set.grayAction())
        return {};
    if (set.is<kind::SendGray>())
        return fill(hasWholeText(set) ? QObject::tr("This is a gray change that replaces the whole text, only for: %1")
                                      : QObject::tr("This is a gray change, only for: %1"),
                    describeAudience(set.audience()));
    if (set.is<kind::TrimGray>())
        return QObject::tr("This releases to all clients, those of the gray change too.");
    return set.entries.empty() ? QObject::tr("This abandons the gray change.")
                               : QObject::tr("This ends the gray change, and releases to all clients.");
}

} // namespace leto
