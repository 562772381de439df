#include "app/desktop/review/wording.h"

#include <QObject>

namespace leto {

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
