#include "core/formats/plan/plan.h"

#include "core/formats/plan/model_json.h"
#include "core/model/change/validate.h"
#include "core/secrets/sealing.h"
#include "core/text/encoding.h"

namespace leto {

bool isPlanFile(const QString &path)
{
    return path.endsWith(toQString(PlanExtension), Qt::CaseInsensitive);
}

std::string writePlan(const Change &change, JsonStyle style)
{
    JsonWriter json(style);
    writeJson(json, change);
    return json.take();
}

Result<Change> loadPlan(const QString &path)
{
    LETO_TRY(bytes, readFile(path));
    const auto readValid = [&]() -> Result<Change> {
        LETO_TRY(text, decodeText(std::exchange(bytes, {})));
        LETO_TRY(change, readPlan(text));
        LETO_CHECK(validateChange(change));
        return std::move(change);
    };
    Result<Change> change = readValid();
    if (!change)
        return failAt(displayPath(path), change.error());
    return change;
}

Result<> savePlan(const QString &path, const Change &change, FileAccess access)
{
    LETO_CHECK(validateChange(change));
    if (needsProtection(change))
        return fail(ErrorKind::Invalid, QObject::tr("The plan was not written: it would hold a secret in clear"));
    const std::string text = writePlan(change);
    if (text.size() > limits::FileBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The plan is larger than the limit of %1 MiB"),
                    limits::FileBytes / limits::MiB);
    if (const auto fault = findTextFault(text))
        return fail(ErrorKind::Invalid, QObject::tr("The plan %1"), *fault);
    return writeFile(path, text, access);
}

} // namespace leto
