#include "core/model/records/access.h"

#include "core/model/limits.h"

#include <QRegularExpression>

namespace leto {

Result<> validateUserName(std::string_view name)
{
    static const QRegularExpression address(QRegularExpression::anchoredPattern(R"([\w.+'-]+@[\w.-]+)"));
    if (name.find(GroupSign) == std::string_view::npos)
        return validateName(name);
    if (name.size() > limits::NameCharacters || !address.match(toQString(name)).hasMatch())
        return fail(ErrorKind::Invalid, QObject::tr("%1 is neither a name nor an email address of up to %2 characters"),
                    inQuotes(name), limits::NameCharacters);
    return {};
}

QString describeLimits(const TokenInfo &token)
{
    QStringList limits;
    if (token.role != Role::Admin)
        limits << fill(QObject::tr("%1 on %2"), nameOf(token.role), token.scope.toString());
    else if (!token.scope.covers({}))
        limits << fill(QObject::tr("only %1"), token.scope.toString());
    if (!token.reveals)
        limits << QObject::tr("without revealing");
    return limits.join(u", ");
}

} // namespace leto
