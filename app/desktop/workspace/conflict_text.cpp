#include "app/desktop/workspace/conflict_text.h"

#include "app/desktop/workspace/draft.h"
#include "core/document/key_names.h"

namespace leto {

QString describeOtherTextChange(const std::optional<Stamp> &changedIn)
{
    if (!changedIn)
        return QObject::tr("A later release changed these lines too");
    return fill(QObject::tr("%1 changed the text in release %2, at %3"), changedIn->author, changedIn->release,
                toLocalString(changedIn->time));
}

QString describeConflicts(const Draft &draft)
{
    const std::vector<Conflict> conflicts = draft.table().conflicts();
    if (conflicts.empty())
        return {};
    const Conflict &first = conflicts.front();
    const Release &release = draft.released().release;
    const bool isText = draft.isDocument() && (first.key == DocumentKey || hunkLineOf(first.key));
    const QString cause = isText
        ? describeOtherTextChange(first.changedIn.value_or(Stamp{release.number, release.author, release.time}))
        : describeOtherChange(first);
    return conflicts.size() == 1 ? fill(QObject::tr("1 conflict: %1."), cause)
                                 : fill(QObject::tr("%1 conflicts. The first: %2."), conflicts.size(), cause);
}

} // namespace leto
