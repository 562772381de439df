#include "tests/app/desktop/driver/admin.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QWindow>

namespace leto::test {
namespace {

QModelIndex findCell(const QAbstractItemModel &model, const QModelIndex &parent, const QString &text)
{
    for (int row = 0; row < model.rowCount(parent); ++row) {
        for (int column = 0; column < model.columnCount(parent); ++column) {
            const QModelIndex index = model.index(row, column, parent);
            if (index.data().toString() == text || index.data(Qt::ToolTipRole).toString() == text)
                return index;
        }
        if (const QModelIndex below = findCell(model, model.index(row, 0, parent), text); below.isValid())
            return below;
    }
    return {};
}

QPoint pointAt(QAbstractItemView &view, const QString &text, int column)
{
    waitUntil(qPrintable("a cell with " + text), [&] { return cellWith(view, text).isValid(); });
    const QModelIndex found = cellWith(view, text);
    const QModelIndex index = column < 0 ? found : found.siblingAtColumn(column);
    view.scrollTo(index);
    return view.visualRect(index).center();
}

/// Through the window, as the system would, so that the focus follows and what covers the widget gets the click.
void clickAt(QWidget &widget, const QPoint &point, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, modifiers, widget.mapTo(widget.window(), point));
}

} // namespace

QModelIndex cellWith(const QAbstractItemView &view, const QString &text)
{
    return findCell(*view.model(), {}, text);
}

void Admin::press(const char *keys)
{
    sendKey(keys);
    finishAction();
}

void Admin::fill(const QString &text, const char *commit)
{
    for (const QChar character : text) {
        // The first letter may open an editor, which then gets the rest.
        const auto key = static_cast<Qt::Key>(character.toUpper().unicode());
        QTest::sendKeyEvent(QTest::Click, keyTarget(), key, character, Qt::NoModifier);
    }
    if (commit)
        sendKey(commit);
    finishAction();
}

void Admin::click(QWidget &widget)
{
    keyTarget();
    waitUntil("the widget to be enabled", [&] { return widget.isEnabled(); });
    clickAt(widget, {std::min(widget.width() / 2, 12), widget.height() / 2});
    finishAction();
}

void Admin::click(const QString &buttonText)
{
    QAbstractButton *found = nullptr;
    waitUntil(qPrintable("the button " + buttonText), [&] {
        const QWidget *top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &m_desk.window();
        for (QAbstractButton *button : top->findChildren<QAbstractButton *>()) {
            if (button->isVisible() && button->text().remove('&') == buttonText)
                found = button;
        }
        return found;
    });
    click(*found);
}

void Admin::click(QAbstractItemView &view, const QString &text, int column, Qt::KeyboardModifiers modifiers)
{
    keyTarget();
    clickAt(*view.viewport(), pointAt(view, text, column), modifiers);
    finishAction();
}

void Admin::click(QWidget &widget, const QPoint &point, Qt::KeyboardModifiers modifiers)
{
    keyTarget();
    clickAt(widget, point, modifiers);
    finishAction();
}

void Admin::chooseFromMenu(QAbstractItemView &view, const QString &text, const QString &choice)
{
    QContextMenuEvent request(QContextMenuEvent::Mouse, pointAt(view, text, -1), view.mapToGlobal(QPoint()));
    QApplication::sendEvent(view.viewport(), &request);
    finishAction();
    choose(choice);
}

void Admin::choose(const QString &choice)
{
    QMenu &menu = m_desk.get<QMenu>();
    const QList<QAction *> lines = menu.actions();
    const auto line = std::ranges::find_if(lines, [&](QAction *action) { return action->text().startsWith(choice); });
    if (line == lines.end())
        qFatal("The menu has no line %s", qPrintable(choice));
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(*line).center());
    finishAction();
}

void Admin::chooseFile(const QString &path)
{
    const QPointer dialog = &m_desk.get<QFileDialog>();
    keyTarget();
    // In one go: typing would open the completer, which takes the next key.
    dialog->findChild<QLineEdit *>("fileNameEdit")->setText(path);
    press("Return");
}

void Admin::drop(const QString &path, QWidget &widget)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QWindow *window = widget.window()->windowHandle();
    const QPoint point = widget.mapTo(widget.window(), widget.rect().center());
    QDragEnterEvent enter(point, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window, &enter);
    QDropEvent drop(point, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window, &drop);
    finishAction();
}

void Admin::goTo(const QString &query)
{
    press("Ctrl+P");
    fill(query, "Return");
}

QWidget *Admin::keyTarget() const
{
    if (QWidget *popup = QApplication::activePopupWidget())
        return popup;
    // There is no window manager to pass the focus to a dialog and back.
    QWidget *top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &m_desk.window();
    if (QApplication::activeWindow() != top) {
        waitUntil("a window to show", [top] { return top->windowHandle()->isExposed(); });
        top->activateWindow();
        waitUntil("a window to be active", [top] { return QApplication::activeWindow() == top; });
        m_desk.settle();
    }
    return top->focusWidget() ? top->focusWidget() : top;
}

void Admin::sendKey(const char *keys) const
{
    const QKeyCombination combination = QKeySequence(QLatin1String(keys))[0];
    QTest::keyClick(keyTarget(), combination.key(), combination.keyboardModifiers());
}

void Admin::finishAction()
{
    ++m_actions;
    m_desk.settle();
    for (const QAbstractItemView *view : m_desk.window().findChildren<QAbstractItemView *>()) {
        QAbstractItemModel *model = view->model();
        // These models are Qt's own, and a list widget's does not survive being tested while it is destroyed.
        const bool isQts = view->inherits("QListWidget") || qobject_cast<QFileDialog *>(view->window());
        if (model && !isQts && !model->findChild<QAbstractItemModelTester *>())
            new QAbstractItemModelTester(model, QAbstractItemModelTester::FailureReportingMode::Fatal, model);
    }
}

} // namespace leto::test
