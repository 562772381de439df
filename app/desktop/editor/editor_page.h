#pragma once

#include "app/desktop/editor/draft_page.h"

class QLabel;
class QLineEdit;
class QSplitter;
class QToolButton;

namespace leto {

class DetailPane;
class GridCommands;
class GridView;
class ReplaceBar;
class TextPane;

/// Edits the draft of one namespace, as a table or as text.
class EditorPage : public DraftPage {
    Q_OBJECT

public:
    EditorPage(Workspace &workspace, Navigator &navigator, const DraftPtr &draft, QWidget *parent = nullptr);
    ~EditorPage() override;

    std::string environment() const override { return m_draft->address().env; }
    std::optional<std::string> currentKey() const override;
    void showKey(const std::string &key) override;
    void commitEdits() override { m_draft->finishEditing(); }
    QVariantMap saveState() const override;
    void restoreState(const QVariantMap &state) override;
    bool supports(Command command) const override;
    void run(Command command) override;

protected:
    enum class View { Table, Text, Both };

    /// The page takes over the pane.
    EditorPage(Workspace &workspace, Navigator &navigator, DraftPtr draft, TextPane *text, QWidget *parent);

    bool eventFilter(QObject *watched, QEvent *event) override;
    bool showFirstFault() override;
    /// Why the view cannot be shown now, or nothing if it can. The reason may be empty if it shows already.
    virtual std::optional<QString> obstacleTo(View view);
    virtual void showConflict();

    GridView &grid() const { return *m_grid; }
    View view() const { return m_view; }
    void setView(View view);
    /// Switches to the text or the table, or beside each other gives it the focus.
    void focusOn(bool text);
    /// The text has the commands: it is shown alone, or has the focus.
    bool isText() const;
    /// Clears the filter if that hides the row.
    virtual void reveal(RowId id, int column);
    /// Without it there is only the text.
    void setTableOffered(bool offered);
    void setTableEnabled(bool enabled);
    /// A control in the tool bar that applies to the table.
    void addTableControl(QWidget *control);
    void addBanner(Banner *banner);

private:
    QWidget *makeToolBar();
    void connectParts();
    void followDraft();
    void announceState();
    void applyFilter();
    void updateHint();

    GridView *m_grid;
    TextPane *m_text;
    DetailPane *m_detail;
    ReplaceBar *m_replaceBar;
    GridCommands *m_commands;
    QSplitter *m_splitter;
    QSplitter *m_views;
    View m_view = View::Table;
    QLabel *m_hint;
    QLineEdit *m_filter = nullptr;
    QToolButton *m_changedOnly = nullptr;
    QToolButton *m_groupButton = nullptr;
    QToolButton *m_tableButton = nullptr;
    QToolButton *m_textButton = nullptr;
    QToolButton *m_bothButton = nullptr;
    QToolButton *m_detailButton = nullptr;
    QWidget *m_toolBar = nullptr;
    QWidget *m_tableControls = nullptr;
    /// What stateChanged() last stood for, so that a keystroke which changes none of it is not announced.
    std::vector<bool> m_announced;
};

} // namespace leto
