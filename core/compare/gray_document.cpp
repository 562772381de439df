#include "core/compare/gray_document.h"

#include "core/compare/document_edits.h"
#include "core/document/edit.h"
#include "core/document/gray.h"
#include "core/document/layers.h"

namespace leto {

Result<std::vector<Entry>> keepingGray(const Document &released, const Gray &gray)
{
    LETO_TRY(view, layOver(released, gray.entries));
    if (!hasWholeText(gray.entries))
        return diffKeys(released, view);
    Result<std::vector<Entry>> merged = overruleConflicts(gray.address, released, gray.entries);
    if (!merged && merged.error().kind == ErrorKind::Conflict)
        return wholeTextEntries(released, view);
    return merged;
}

Result<GrayConversion> convertGray(const NamespaceState &released, const Gray &gray)
{
    const std::string address = gray.address.toShortString();
    const std::optional<DocumentKind> kind = released.info.documentKind();
    if (!kind || !hasWholeText(gray.entries))
        return fail(ErrorKind::Invalid, QObject::tr("The gray change of %1 goes by key already"), address);
    const Document current(*kind, released.items);
    LETO_TRY(view, layOver(current, gray.entries));
    const Document base = beforeWholeText(view, gray.entries);
    if (!current.hasKeys() || !view.hasKeys() || !base.hasKeys())
        return fail(ErrorKind::Invalid, QObject::tr("%1 or its gray change is a text without keys"), address);
    LETO_TRY(edits, overruleConflicts(gray.address, current, diffKeys(base, view)));
    LETO_TRY(wanted, edit(current, edits));
    ItemChangeSet set = editOfKeys(released, grayEntriesOf(current, wanted));
    set.kind = kind::SendGray{gray.revision, gray.audience};
    return GrayConversion{std::move(set), diffKeys(view, wanted)};
}

} // namespace leto
