#include "core/platform/process.h"
#include "tests/support/testing.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    return leto::platform::finishProcess([&] {
        const leto::test::Sandbox sandbox;
        const QCoreApplication application(argc, argv);
        return leto::test::runTests(QCoreApplication::arguments());
    }());
}
