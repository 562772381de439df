#pragma once

#include "app/desktop/editor/draft_page.h"

class QLabel;
class QLineEdit;
class QSplitter;
class QStackedWidget;
class QToolButton;

namespace leto {

class DetailPane;
class GridCommands;
class GridView;
class ReplaceBar;
class TextView;

/// Edits the draft of one namespace, as a table or as text.
class EditorPage : public DraftPage {
    Q_OBJECT

public:
    EditorPage(Workspace &workspace, Navigator &navigator, DraftPtr draft, QWidget *parent = nullptr);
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
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QWidget *makeHeader();
    void connectParts();
    void followDraft();
    void announceState();
    void applyFilter();
    void updateHint();
    bool isText() const;
    void showText(bool text);
    void reveal(RowId id, int column);
    bool showFirstFault() override;

    GridView *m_grid;
    TextView *m_text;
    DetailPane *m_detail;
    ReplaceBar *m_replaceBar;
    GridCommands *m_commands;
    QSplitter *m_splitter;
    QStackedWidget *m_views;
    QLabel *m_hint;
    QLineEdit *m_filter = nullptr;
    QToolButton *m_changedOnly = nullptr;
    QToolButton *m_tableButton = nullptr;
    QToolButton *m_textButton = nullptr;
    QToolButton *m_detailButton = nullptr;
    /// What stateChanged() last stood for, so that a keystroke which changes none of it is not announced.
    std::vector<bool> m_announced;
};

} // namespace leto
