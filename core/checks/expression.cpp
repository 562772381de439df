#include "core/checks/expression.h"

namespace leto {

RE2::Options expressionOptions()
{
    RE2::Options options;
    options.set_log_errors(false);
    return options;
}

Result<std::shared_ptr<const RE2>> compileExpression(const std::string &pattern, const RE2::Options &options)
{
    auto expression = std::make_shared<const RE2>(pattern, options);
    if (!expression->ok())
        return fail(ErrorKind::Invalid, QObject::tr("The regex is not valid (RE2 syntax): %1"), expression->error());
    return expression;
}

} // namespace leto
