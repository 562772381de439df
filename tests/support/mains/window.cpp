#include "core/platform/process.h"
#include "tests/support/testing.h"

#include <QApplication>

int main(int argc, char **argv)
{
    return leto::platform::finishProcess([&] {
        const leto::test::Sandbox sandbox;
        const QApplication application(argc, argv);
        // The tests can drive only widgets.
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        return leto::test::runTests(QApplication::arguments());
    }());
}
