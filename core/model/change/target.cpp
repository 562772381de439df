#include "core/model/change/target.h"

namespace leto {

Result<> checkStore(const Change &change, std::string_view storeId)
{
    if (change.storeId.empty() || change.storeId == storeId)
        return {};
    return fail(ErrorKind::Invalid,
                QObject::tr("The change was made against another store. Retarget it to submit it to this one"));
}

Result<NamespaceAction> actionOn(const ItemChangeSet &set, const NamespaceInfo *info, bool isTaken)
{
    const std::string address = set.address.toString();
    if (set.action() == NamespaceAction::Create) {
        if (isTaken)
            return fail(ErrorKind::Conflict, QObject::tr("%1 exists already"), address);
        return set.action();
    }
    // The address is what the reviewer read, so the id must not lead anywhere else.
    if (!info || info->address != set.address)
        return fail(ErrorKind::NotFound,
                    QObject::tr("This store does not have the %1 that the change was made against"), address);
    if (set.form.isChosen != info->form.isChosen)
        return fail(ErrorKind::Invalid, QObject::tr("The change was made for a document, and %1 is a table"), address);
    if (info->deleted && !set.is<kind::Delete>() && !set.is<kind::Restore>())
        return fail(ErrorKind::Conflict, QObject::tr("%1 has been deleted since the change was made"), address);
    if (set.action() == NamespaceAction::Delete && !info->deleted && info->release != set.baseRelease)
        return fail(ErrorKind::Conflict, QObject::tr("%1 is not deleted: it has moved on from release %2 to %3"),
                    address, set.baseRelease, info->release);
    if (set.action() == NamespaceAction::Restore && info->deleted && isTaken)
        return fail(ErrorKind::Conflict, QObject::tr("%1 cannot be restored: another namespace has its address"),
                    address);
    const bool alreadySo = !set.changesSharing() && info->deleted == (set.action() == NamespaceAction::Delete);
    return alreadySo ? NamespaceAction::Edit : set.action();
}

Failure refuseReusedId(const Change &change)
{
    return fail(ErrorKind::Invalid,
                QObject::tr("A change with the id %1 has been submitted with other content. Give this one a new id"),
                change.id);
}

} // namespace leto
