#pragma once

#include "app/desktop/compare/cell_commands.h"
#include "app/desktop/compare/column_chooser.h"

class QSplitter;

namespace leto {

class CompareBar;
class DraftFooter;
class EmptyState;
class ProgressIndicator;
class ValuePane;

/// One namespace in all environments, or in the columns that the user chose. Its edits go to the ordinary drafts.
class ComparePage : public Page {
    Q_OBJECT

public:
    ComparePage(Workspace &workspace, Connections &connections, Navigator &navigator, const Address &address,
                QWidget *parent = nullptr);
    ~ComparePage() override;

    /// Puts the cursor into the column of that namespace.
    void showColumn(const Address &address);

    QString title() const override;
    std::string environment() const override { return {}; }
    bool isModified() const override;
    std::optional<Address> currentAddress() const override;
    std::optional<std::string> currentKey() const override;
    void commitEdits() override;
    QVariantMap saveState() const override;
    void restoreState(const QVariantMap &state) override;
    std::any saveUndo() override;
    void restoreUndo(const std::any &saved) override;
    bool supports(Command command) const override;
    void run(Command command) override;

signals:
    void overviewRequested();

private:
    void connectParts();
    void followRebuild();
    void shareHeight();
    void followCursor();
    void showStatus();
    void showHint();
    void openLargeEditor();
    void promote();
    void discard();
    void savePlan();
    void exportAs(const QString &suffix);
    void goToDifference(int direction);

    Workspace &m_workspace;
    Navigator &m_navigator;
    CompareSheet m_sheet;
    SheetEditor m_editor;
    CompareTable *m_table;
    CompareBar *m_bar;
    ValuePane *m_pane;
    QSplitter *m_splitter;
    EmptyState *m_hint;
    /// Why a column, or the marks, cannot be read.
    Banner *m_problem;
    Banner *m_notice;
    ProgressIndicator *m_loading;
    DraftFooter *m_footer;
    ColumnChooser m_columns;
    CellCommands m_cells;
    /// The pane has most of the height, because it shows texts.
    bool m_isPaneLarge = false;
    /// What stateChanged() last told of: the current column, whether there is a current cell, and isModified().
    std::tuple<int, bool, bool> m_announced;
};

} // namespace leto
