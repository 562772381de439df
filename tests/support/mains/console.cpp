#include "tests/support/testing.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    const leto::test::Sandbox sandbox;
    const QCoreApplication application(argc, argv);
    return leto::test::runTests(QCoreApplication::arguments());
}
