#include "tests/app/desktop/editor/support/open_editor.h"
#include "tests/bench/editor/documents.h"
#include "tests/bench/editor/gestures.h"
#include "tests/bench/support/bench.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QProcess>
#include <QScrollBar>
#include <QThread>

using namespace leto;
using namespace leto::bench;
using namespace leto::test;

namespace {

void measureGestures(const OpenEditor &editor, double scale)
{
    const auto undo = [&] { editor.press("Ctrl+Z"); };
    auto &filter = editor.child<QLineEdit>("filterText");
    const QStringList filters{"e", "timeout", "no such text", "9", "Ä"};
    measureGesture("Filter", 50 * scale, 15, [&](int run) { filter.setText(filters.at(run % filters.size())); });
    measureGesture(
        "Clear the filter", 50 * scale, 5, [&](int) { filter.clear(); }, [&] { filter.setText("9"); });
    filter.clear();
    editor.grid.goToRow(editor.grid.gridModel().addRow() / 2, GridModel::ValueColumn);
    measureGesture("Scroll by a page", Frame, 30, [&](int) { editor.press("PgDown"); });
    measureGesture("Step to the next row", Frame, 30, [&](int) { editor.press("Down"); });
    measureGesture("Edit a value", Frame, 30, [&](int) {
        editor.type("1");
        editor.press("Return");
    });
    measureGesture(
        "Delete a row", Frame, 10, [&](int) { editor.press("Del"); }, undo);
    measureGesture(
        "Move a row", Frame, 10, [&](int) { editor.press("Ctrl+Shift+Up"); }, undo);
    measureGesture("Add a row", Frame, 10, [&](int run) {
        editor.press("Ctrl+N");
        editor.type(QString::number(run));
        editor.press("Return");
    });
    measureGesture("Sort by key", {}, 3, [&](int run) { editor.grid.sortByColumn(1, Qt::SortOrder(run % 2)); });
    editor.grid.sortByColumn(-1, Qt::AscendingOrder);
    measureGesture("Select all, then scroll", Frame, 5, [&](int) {
        editor.press("Ctrl+A");
        editor.grid.verticalScrollBar()->triggerAction(QAbstractSlider::SliderPageStepSub);
    });
    editor.grid.goToRow(0, GridModel::KeyColumn);

    QString rows;
    for (const ItemPtr &item : bench::sampleItems(10'000, 2))
        rows += toQString("new." + item->key + '\t' + item->value.shown() + '\t' + item->comment + '\n');
    QGuiApplication::clipboard()->setText(rows);
    measureGesture(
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
    measureGesture("Open", 300 * scale, 1, [&](int) { editor.emplace(site, OpenEditor::Checks::None); });
    bench::report("Peak memory once it is open", bench::peakMegabytes(), "MB", 200 * scale);
    measureGestures(*editor, scale);
    measureTyping(*editor);
    // The gestures have added rows, which a namespace at its limit has no room for.
    if (editor->grid.gridModel().addRow() <= static_cast<int>(limits::Items))
        measureGesture("Submit and rebase", {}, 1, [&](int) { must(editor->session.submitAll()); });
    bench::report("Peak memory after all of these", bench::peakMegabytes(), "MB", 200 * scale);
    editor.reset();
    measureDocuments();
}
