#pragma once

#include "core/model/result.h"

#include <QMap>

namespace leto {

bool isPostgresUrl(const QString &target);

/// The connection parameters that the URL sets, by libpq's keywords. An error quotes no part of it.
Result<QMap<QString, QString>> parsePostgresUrl(const QString &url);

/// A URL that parses, less its passwords.
QString withoutPasswords(const QString &url);

} // namespace leto
