#pragma once

#include "app/desktop/editor/grid_view.h"
#include "app/desktop/page/page.h"

namespace leto {

class Banner;
class Navigator;
class Workspace;

/// The commands that work on the selected rows and cells of a grid, and its context menu.
class GridCommands : public QObject {
    Q_OBJECT

public:
    /// The menu runs its commands through `page`. `notice` gets what the user should know.
    GridCommands(Workspace &workspace, Navigator &navigator, Page &page, GridView &grid, Banner &notice);

    void run(Command command);
    void goToNext(bool forwards, bool conflictsOnly);

private:
    void toggleDeleted();
    void insertRow(bool below);
    void insertElement(bool below);
    void moveRows(bool up);
    void copy();
    void cut();
    void paste();
    void showMenu(const QPoint &position);

    Workspace &m_workspace;
    Navigator &m_navigator;
    Page &m_page;
    GridView &m_grid;
    Draft &m_draft;
    Banner &m_notice;
};

} // namespace leto
