#include "app/desktop/compare/marks.h"

#include "app/desktop/look/labels.h"

namespace leto {

Reply<std::vector<Mark>> marksOf(Backend &backend, const std::string &app)
{
    if (backend.capabilities().has(Feature::Marks))
        return backend.marks(app);
    // Qt 6.4 has no call for a ready future that later versions do not deprecate.
    QPromise<Result<std::vector<Mark>>> none;
    none.start();
    none.addResult(Result<std::vector<Mark>>());
    none.finish();
    return none.future();
}

QString explainMark(const Mark &mark)
{
    if (mark.reason.empty())
        return fill(QObject::tr("Meant to differ · %1 · %2"), mark.author, relativeTime(mark.time));
    return fill(QObject::tr("Meant to differ: %1 · %2 · %3"), mark.reason, mark.author, relativeTime(mark.time));
}

} // namespace leto
