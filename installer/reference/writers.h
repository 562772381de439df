#pragma once

#include "installer/reference/usage.h"

namespace leto::reference {

QString manualPage(const Usage &program, const QString &version);
QString bashCompletion(const Usage &program);
QString zshCompletion(const Usage &program);

} // namespace leto::reference
