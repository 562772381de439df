#pragma once

#include "core/formats/files.h"
#include "core/formats/json/json_writer.h"
#include "core/model/change/change.h"

/// A change as a .letoplan file. docs/letoplan.schema.json describes it.
namespace leto {

/// A plan is written with the lowest version that can hold it.
inline constexpr int PlanVersion = 7;
inline constexpr std::string_view PlanExtension = ".letoplan";

/// By its extension, in any letter case.
bool isPlanFile(const QString &path);

std::string writePlan(const Change &change, JsonStyle style = JsonStyle::Pretty);

/// Gives back exactly the change that was written, even a draft whose items are not valid yet: it checks shape and
/// limits, and leaves validateChange() to the caller. An error names the line and column.
Result<Change> readPlan(std::string_view bytes);

/// readFile(), readPlan() and validateChange(). Errors name the path.
Result<Change> loadPlan(const QString &path);

/// Refuses a change that loadPlan() would refuse.
Result<> savePlan(const QString &path, const Change &change, FileAccess access = FileAccess::Default);

} // namespace leto
