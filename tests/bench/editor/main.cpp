#include "tests/app/desktop/editor/support/open_editor.h"
#include "tests/bench/support/bench.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QProcess>
#include <QScrollBar>
#include <QThread>

#include <ctime>

using namespace leto;
using namespace leto::test;

namespace {

constexpr double Frame = 16;

double threadMilliseconds()
{
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

/// Reports the median time of a gesture with the painting that follows it, and how much of that the window's thread
/// was busy, which other programs on the machine do not inflate.
void measure(const QString &name, std::optional<double> goal, int runs, const std::function<void(int run)> &gesture,
             const std::function<void()> &undo = {})
{
    std::vector<double> elapsed;
    std::vector<double> busy;
    for (int run = 0; run < runs; ++run) {
        const double before = threadMilliseconds();
        elapsed.push_back(bench::milliseconds([&] {
            gesture(run);
            QCoreApplication::processEvents();
        }));
        busy.push_back(threadMilliseconds() - before);
        if (undo)
            undo();
        QCoreApplication::processEvents();
    }
    bench::report(QString("%1 (busy %2 ms)").arg(name).arg(bench::median(busy), 0, 'f', 1), bench::median(elapsed),
                  "ms", goal);
}

void measureGestures(const OpenEditor &editor, double scale)
{
    const auto undo = [&] { editor.press("Ctrl+Z"); };
    auto &filter = editor.child<QLineEdit>("filterText");
    const QStringList filters{"e", "timeout", "no such text", "9", "Ä"};
    measure("Filter", 50 * scale, 15, [&](int run) { filter.setText(filters.at(run % filters.size())); });
    measure(
        "Clear the filter", 50 * scale, 5, [&](int) { filter.clear(); }, [&] { filter.setText("9"); });
    filter.clear();
    editor.grid.goToRow(editor.grid.gridModel().addRow() / 2, GridModel::ValueColumn);
    measure("Scroll by a page", Frame, 30, [&](int) { editor.press("PgDown"); });
    measure("Step to the next row", Frame, 30, [&](int) { editor.press("Down"); });
    measure("Edit a value", Frame, 30, [&](int) {
        editor.type("1");
        editor.press("Return");
    });
    measure(
        "Delete a row", Frame, 10, [&](int) { editor.press("Del"); }, undo);
    measure(
        "Move a row", Frame, 10, [&](int) { editor.press("Ctrl+Shift+Up"); }, undo);
    measure("Add a row", Frame, 10, [&](int run) {
        editor.press("Ctrl+N");
        editor.type(QString::number(run));
        editor.press("Return");
    });
    measure("Sort by key", {}, 3, [&](int run) { editor.grid.sortByColumn(1, Qt::SortOrder(run % 2)); });
    editor.grid.sortByColumn(-1, Qt::AscendingOrder);
    measure("Select all, then scroll", Frame, 5, [&](int) {
        editor.press("Ctrl+A");
        editor.grid.verticalScrollBar()->triggerAction(QAbstractSlider::SliderPageStepSub);
    });
    editor.grid.goToRow(0, GridModel::KeyColumn);

    QString rows;
    for (const ItemPtr &item : bench::sampleItems(10'000, 2))
        rows += toQString("new." + item->key + '\t' + item->value.shown() + '\t' + item->comment + '\n');
    QGuiApplication::clipboard()->setText(rows);
    measure(
        "Paste 10,000 rows", 300, 3, [&](int) { editor.press("Ctrl+V"); }, undo);
    editor.press("Ctrl+Shift+Z");
}

/// The draft is large, and is saved many times while this types.
void measureTyping(const OpenEditor &editor)
{
    editor.grid.goToRow(5, GridModel::ValueColumn);
    double longest = 0;
    for (int i = 0; i < 100; ++i) {
        QThread::msleep(20);
        const double before = threadMilliseconds();
        editor.type("x");
        QCoreApplication::processEvents();
        longest = std::max(longest, threadMilliseconds() - before);
    }
    bench::report("Busiest keystroke while a draft of 10,000 changes is saved", longest, "ms", Frame);
    editor.press("Return");
}

} // namespace

/// `bench_editor [KEYS]`
int main(int argc, char **argv)
{
    const Sandbox sandbox;
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const std::size_t keys = arguments.value(1, "100000").toULongLong();
    if (arguments.size() > 2) {
        Site(arguments.at(2)).release(bench::sampleItems(keys));
        return 0;
    }
    // Another process fills the store, so that this one opens it cold and counts only its own memory.
    const QTemporaryDir folder;
    if (QProcess::execute(arguments.front(), {QString::number(keys), folder.path()}) != 0)
        return 1;
    const double scale = static_cast<double>(keys) / 100'000;
    bench::heading(QString("The editor with %L1 keys").arg(keys));
    const Site site(folder.path());
    {
        // Fonts and icons are loaded once for each process, not for each namespace.
        const Site empty;
        const OpenEditor first(empty);
    }

    std::optional<OpenEditor> editor;
    measure("Open", 300 * scale, 1, [&](int) { editor.emplace(site, OpenEditor::Checks::None); });
    bench::report("Peak memory once it is open", bench::peakMegabytes(), "MB", 200 * scale);
    measureGestures(*editor, scale);
    measureTyping(*editor);
    measure("Submit and rebase", {}, 1, [&](int) { must(editor->session.submitAll()); });
    bench::report("Peak memory after all of these", bench::peakMegabytes(), "MB", 200 * scale);
}
