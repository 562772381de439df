#include "core/lifecycle/standalone.h"

#include "core/platform/process.h"

#include <cstdio>

namespace leto {
namespace {

void printLine(const QString &line)
{
    std::fputs((toUtf8(line) + '\n').c_str(), stderr);
}

} // namespace

void exitOnOverrun(const QString &culprit)
{
    printLine(fill(QObject::tr("Shutdown ran past its deadline in: %1"), culprit));
    platform::exitAtOnce(ShutdownFailed);
}

int closeAndReport(Lifecycle &lifecycle, int status)
{
    const ShutdownReport report = lifecycle.close();
    for (const QString &failure : report.failures)
        printLine(fill(QObject::tr("Shutdown failed in %1"), failure));
    return status == 0 && !report.isClean() ? ShutdownFailed : status;
}

} // namespace leto
