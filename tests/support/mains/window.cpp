#include "core/platform/process.h"
#include "tests/support/testing.h"

#include <QApplication>

int main(int argc, char **argv)
{
    return leto::platform::finishProcess([&] {
        const leto::test::Sandbox sandbox;
        const QApplication application(argc, argv);
        return leto::test::runTests(QApplication::arguments());
    }());
}
