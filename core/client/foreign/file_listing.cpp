#include "core/client/foreign/file_listing.h"

namespace leto {

QString describeLeftOut(const ListedFile &file)
{
    return fill(QObject::tr("left out: %1"), file.reason);
}

QString describeListing(const FileListing &listing)
{
    if (listing.layout.empty())
        return QObject::tr("The files follow no layout that Leto recognises. Choose one, or give a pattern.");
    const auto placed =
        std::ranges::count_if(listing.files, [](const ListedFile &file) { return file.address.has_value(); });
    if (listing.folder.empty())
        return fill(QObject::tr("With the layout %1, %2 of %3 files have an address."), listing.layout, placed,
                    listing.files.size());
    return fill(QObject::tr("With the layout %1 in the folder %2, %3 of %4 files have an address."), listing.layout,
                listing.folder, placed, listing.files.size());
}

} // namespace leto
