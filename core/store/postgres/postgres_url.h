#pragma once

#include "core/model/result.h"

#include <QMap>

namespace leto {

inline bool isPostgresUrl(const QString &target)
{
    return target.startsWith(u"postgresql://") || target.startsWith(u"postgres://");
}

/// The connection parameters that the URL sets, by libpq's keywords. An error quotes no part of it.
Result<QMap<QString, QString>> parsePostgresUrl(const QString &url);

/// A URL that parses, less its passwords.
QString withoutPasswords(const QString &url);

} // namespace leto
