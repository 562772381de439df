#include "tests/bench/editor/documents.h"

#include "app/desktop/document/code_edit.h"
#include "app/desktop/document/document_page.h"
#include "app/desktop/page/command_actions.h"
#include "tests/app/desktop/editor/support/open_editor.h"
#include "tests/bench/editor/gestures.h"
#include "tests/bench/support/bench.h"

#include <QApplication>

namespace leto::bench {
namespace {

/// Leaves room for the edits below the limit.
constexpr std::size_t DocumentBytes = limits::ValueBytes - 4096;

std::string sampleYaml()
{
    std::string text;
    for (int i = 0; text.size() < DocumentBytes - 200; ++i)
        text += toUtf8(QString("service%1:\n  # Where it listens.\n  host: host-%1.internal.example.com\n  port: %1\n  "
                               "tags:\n    - blue\n    - zone-%1\n")
                           .arg(i));
    return text;
}

std::string sampleLine()
{
    std::string text = "{";
    for (int i = 0; text.size() < DocumentBytes - 200; ++i)
        text += toUtf8(
            QString(R"("service%1":{"host":"host-%1.internal.example.com","port":%1,"tags":["blue","zone-%1"]},)")
                .arg(i));
    return text + R"("last":true})";
}

/// Runs the event loop, and returns for how long the window's thread was busy.
double busyDuring(int milliseconds)
{
    const double before = threadMilliseconds();
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
    return threadMilliseconds() - before;
}

void measureDocument(const QString &heading, const char *name, const std::string &text)
{
    bench::heading(heading);
    const Address address{"shop", "dev", std::string(DefaultCluster), name};
    test::Site site;
    site.release(std::array{makeItem({std::string(DocumentKey), text})}, address);
    // Texts that were read last are remembered, and this one is to be opened cold.
    for (int i = 0; i < 100; ++i)
        std::ignore = Document::ofText(DocumentKind::Json, text.substr(0, 100'000) + std::to_string(i));
    test::Session session(site.path());
    test::Requests requests;
    DraftPtr draft;
    std::optional<DocumentPage> page;
    measureGesture("Open as a grid", 200, 1, [&](int) {
        draft = session.workspace.draft(address);
        page.emplace(session.workspace, requests, draft);
        page->resize(1100, 700);
        page->show();
        while (!draft->isLoaded() || !page->windowHandle()->isExposed())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    });
    (new CommandActions(&*page))->setPage(&*page);
    page->activateWindow();
    page->setFocus();
    test::waitUntil([&] { return page->isActiveWindow(); });
    const auto press = [](Qt::Key key) { QTest::keyClick(QApplication::focusWidget(), key); };
    const auto pause = [] { busyDuring(400); };

    GridView &grid = *page->findChild<GridView *>();
    grid.goToRow(grid.gridModel().addRow() / 2, GridModel::ValueColumn);
    const auto editValue = [&](int) {
        press(Qt::Key_1);
        press(Qt::Key_Return);
    };
    measureGesture("Edit a value", Frame, 10, editValue, pause);
    // A number, so that the digits that are typed leave the text valid.
    grid.goTo(draft->table().rowOf("service100.port"), GridModel::ValueColumn);
    measureGesture("Switch to the text", {}, 1, [&](int) { page->run(Command::TextView); });
    busyDuring(1000);
    measureGesture("Type a character", Frame, 20, [&](int) { press(Qt::Key_2); });
    busyDuring(1000);
    press(Qt::Key_3);
    report("The window's thread, until that is in the draft", busyDuring(1000), "ms", {});
    report("The window's thread, idle", busyDuring(2000) / 20, "%", 2);
    page->run(Command::TextBeside);
    page->run(Command::TextView);
    measureGesture("Edit a value beside the text", Frame, 10, editValue, pause);
    test::must(session.workspace.change());
}

} // namespace

void measureDocuments()
{
    measureDocument("A YAML document of 1 MiB", "big.yaml", sampleYaml());
    measureDocument("A JSON document of 1 MiB on one line", "big.json", sampleLine());
}

} // namespace leto::bench
