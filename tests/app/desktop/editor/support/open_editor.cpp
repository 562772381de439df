#include "tests/app/desktop/editor/support/open_editor.h"

#include "app/desktop/look/theme.h"
#include "app/desktop/page/command_actions.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>

namespace leto::test {
namespace {

/// The theme has to be there before the first widget.
DraftPtr themedDraft(Session &session)
{
    [[maybe_unused]] static const bool isThemed = (applyTheme(Appearance::Light), true);
    return session.workspace.draft(testAddress());
}

} // namespace

OpenEditor::OpenEditor(const Site &site, Checks checks)
    : session(site.path()), draft(themedDraft(session)), page(session.workspace, requests, draft),
      grid(child<GridView>("grid"))
{
    if (checks == Checks::WatchModel)
        new QAbstractItemModelTester(grid.model(), &grid);
    (new CommandActions(&page))->setPage(&page);
    page.resize(1100, 700);
    page.show();
    page.activateWindow();
    page.setFocus();
    waitUntil([this] { return draft->isLoaded() && page.isActiveWindow() && page.windowHandle()->isExposed(); });
}

void OpenEditor::press(const char *keys) const
{
    for (const QString &key : QString(keys).split(", "))
        QTest::keySequence(QApplication::focusWidget(), QKeySequence(key));
}

void OpenEditor::type(const QString &text) const
{
    for (const char32_t code : text.toUcs4()) {
        const int key = code < 0x80 ? static_cast<int>(QChar::toUpper(code)) : Qt::Key_unknown;
        QTest::sendKeyEvent(QTest::Click, QApplication::focusWidget(), static_cast<Qt::Key>(key),
                            QString::fromUcs4(&code, 1), Qt::NoModifier);
    }
}

void OpenEditor::click(const char *widgetName) const
{
    QCoreApplication::sendPostedEvents();
    QWidget &widget = child(widgetName);
    if (!widget.isVisible() || !widget.isEnabled())
        qFatal("The user could not click %s", widgetName);
    QTest::mouseClick(&widget, Qt::LeftButton, {}, QPoint(8, widget.height() / 2));
}

void OpenEditor::click(std::string_view key, int column, Qt::KeyboardModifiers modifiers) const
{
    const GridModel &model = grid.gridModel();
    const QModelIndex index = model.index(model.rowOf(draft->table().rowOf(key)), column);
    if (!index.isValid())
        qFatal("The grid does not show %s", std::string(key).c_str());
    QTest::mouseClick(grid.viewport(), Qt::LeftButton, modifiers, grid.visualRect(index).center());
}

void OpenEditor::clickHeader(int column) const
{
    const QHeaderView *header = grid.horizontalHeader();
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(column) + 20, 8});
}

void OpenEditor::paste(const QString &text) const
{
    QGuiApplication::clipboard()->setText(text);
    press("Ctrl+V");
}

QString OpenEditor::rows() const
{
    const GridModel &model = grid.gridModel();
    QStringList shown;
    for (int row = 0; row < model.addRow(); ++row) {
        const auto cell = [&](int column) { return model.index(row, column).data().toString(); };
        shown.append(cell(GridModel::SignColumn) + cell(GridModel::KeyColumn) + '=' + cell(GridModel::ValueColumn));
    }
    return shown.join(' ');
}

} // namespace leto::test
