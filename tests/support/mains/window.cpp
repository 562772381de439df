#include "tests/support/testing.h"

#include <QApplication>

int main(int argc, char **argv)
{
    const leto::test::Sandbox sandbox;
    const QApplication application(argc, argv);
    return leto::test::runTests(QApplication::arguments());
}
