#include "app/desktop/compare/marks.h"

#include "app/desktop/look/labels.h"

namespace leto {

Reply<std::vector<Mark>> marksOf(Backend &backend, const std::string &app)
{
    return backend.capabilities().marks ? backend.marks(app) : QtFuture::makeReadyFuture(Result<std::vector<Mark>>());
}

QString explainMark(const Mark &mark)
{
    if (mark.reason.empty())
        return fill(QObject::tr("Meant to differ · %1 · %2"), mark.author, relativeTime(mark.time));
    return fill(QObject::tr("Meant to differ: %1 · %2 · %3"), mark.reason, mark.author, relativeTime(mark.time));
}

} // namespace leto
