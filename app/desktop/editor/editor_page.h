#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/page/page.h"
#include "app/desktop/workspace/workspace.h"

class QLabel;
class QLineEdit;
class QSplitter;
class QStackedWidget;
class QToolButton;

namespace leto {

class Banner;
class DetailPane;
class DraftFooter;
class GridView;
class ProgressIndicator;
class ReplaceBar;
class TextView;

/// Edits the draft of one namespace, as a table or as text.
class EditorPage : public Page {
    Q_OBJECT

public:
    EditorPage(Workspace &workspace, Navigator &navigator, DraftPtr draft, QWidget *parent = nullptr);
    ~EditorPage() override;

    QString title() const override;
    std::string environment() const override { return m_draft->address().env; }
    bool isModified() const override { return !m_draft->isEmpty(); }
    std::optional<Address> currentAddress() const override { return m_draft->address(); }
    std::optional<std::string> currentKey() const override;
    void showKey(const std::string &key) override;
    void commitEdits() override { m_draft->finishEditing(); }
    QString lossOnClose() const override;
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
    /// Goes to what would block a review, if there is any.
    bool showFirstFault();

    void runInGrid(Command command);
    void editRows(const QString &label, TableEdit edit);
    void runGuardCommand(Command command);
    void toggleDeleted();
    void insertRow(bool below);
    void moveRows(bool up);
    void goToNext(bool forwards, bool conflictsOnly);
    void copy();
    void cut();
    void paste();
    void discard();
    void savePlan();
    void showContextMenu(const QPoint &position);

    Workspace &m_workspace;
    Navigator &m_navigator;
    const DraftPtr m_draft;
    GridView *m_grid;
    TextView *m_text;
    DetailPane *m_detail;
    ReplaceBar *m_replaceBar;
    DraftFooter *m_footer;
    Banner *m_conflicts;
    Banner *m_notice;
    ProgressIndicator *m_loading;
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
