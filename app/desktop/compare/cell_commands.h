#pragma once

#include "app/desktop/compare/marks.h"
#include "app/desktop/compare/sheet_editor.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/page/page.h"

class QMenu;

namespace leto {

/// What can be done to the selected cells of a comparison, and the menu that offers it.
class CellCommands : public QObject {
    Q_OBJECT

public:
    /// `notice` gets what the user should know of the outcome.
    CellCommands(Page &page, CompareTable &table, SheetEditor &editor, Navigator &navigator, Banner &notice);

    bool supports(Command command) const;
    void run(Command command);
    /// An empty menu that deletes itself, and closes when the columns change.
    QMenu *newMenu();
    void showMenu(const QPoint &globalPosition);
    void explainReadOnly(int column);

private:
    void addPushTargets(QMenu &menu);
    /// `targetOf` gives the column to push to from a column, or -1.
    void push(const std::function<int(int)> &targetOf);
    /// Why a push that carries a secret would be refused; empty if it would not.
    QString whyNotPush(const Push &push) const;
    void runOnSecret(Command command);
    void copy();
    void paste();

    Page &m_page;
    CompareTable &m_table;
    const CompareSheet &m_sheet;
    Workspace &m_workspace;
    SheetEditor &m_editor;
    Navigator &m_navigator;
    Banner &m_notice;
    KeyMarker m_marker;
};

} // namespace leto
