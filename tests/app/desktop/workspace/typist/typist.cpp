#include "tests/app/desktop/workspace/support/session.h"

#include <cstdio>

/// Counts up the key "n" in a draft of the site named by its argument, printing each number that has been saved, until
/// it is killed.
int main(int argc, char **argv)
{
    using namespace leto;
    const QCoreApplication application(argc, argv);
    test::Session session(QCoreApplication::arguments().at(1));
    const DraftPtr draft = session.loadedDraft();
    for (int n = 1; n < 100'000; ++n) {
        test::setValue(*draft, "n", std::to_string(n));
        test::must(session.workspace.saveDrafts().result());
        std::printf("%d\n", n);
        std::fflush(stdout);
        QCoreApplication::processEvents();
    }
}
