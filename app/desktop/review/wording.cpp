#include "app/desktop/review/wording.h"

#include <QObject>

namespace leto {

QString fewOf(const QStringList &names, qsizetype shown)
{
    if (names.size() <= shown)
        return names.join(u", ");
    return fill(QObject::tr("%1 and %2 more"), names.first(shown).join(u", "), names.size() - shown);
}

QString fewLines(QStringList lines)
{
    constexpr qsizetype Shown = 3;
    lines.removeAll(QString());
    lines.removeDuplicates();
    if (lines.size() > Shown + 1)
        lines = lines.first(Shown) << fill(QObject::tr("There are %1 more like these."), lines.size() - Shown);
    return lines.join(u'\n');
}

} // namespace leto
