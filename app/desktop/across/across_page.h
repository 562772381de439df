#pragma once

#include "app/desktop/across/across_sheet.h"
#include "app/desktop/page/page.h"

class QLineEdit;
class QStackedWidget;
class QToolButton;

namespace leto {

class AcrossModel;
class AcrossTable;
class Banner;
class DraftFooter;
class ElidedLabel;
class EmptyState;
class Navigator;
class ProgressIndicator;

/// One grid of any namespaces by any keys. Its edits go to the ordinary drafts.
class AcrossPage : public Page {
    Q_OBJECT

public:
    AcrossPage(Workspace &workspace, Navigator &navigator, QWidget *parent = nullptr);
    ~AcrossPage() override;

    /// As Navigator::openAcross().
    void choose(const std::vector<Scope> &scopes, const std::vector<std::string> &keys);

    QString title() const override { return tr("Across apps"); }
    std::string environment() const override;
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

private:
    QWidget *makeHeader();
    QWidget *makeAssignmentRow();
    void applyPattern();
    void applyKeys();
    void assign();
    void showState();
    void reportSkipped(int count);

    Workspace &m_workspace;
    Navigator &m_navigator;
    AcrossSheet *m_sheet;
    AcrossModel *m_model;
    AcrossTable *m_table;
    EmptyState *m_empty;
    QStackedWidget *m_stack;
    Banner *m_notice;
    ProgressIndicator *m_progress;
    DraftFooter *m_footer;
    QLineEdit *m_pattern = nullptr;
    QLineEdit *m_keys = nullptr;
    QLineEdit *m_assignment = nullptr;
    QToolButton *m_differences = nullptr;
    QToolButton *m_keysAsRows = nullptr;
    ElidedLabel *m_summary = nullptr;
    QTimer m_typingPause;
    /// Why the pattern gives no grid.
    QString m_fault;
    /// Those of a search, until the user types others.
    std::vector<std::string> m_exactKeys;
    /// Enter was pressed on the assignment while the namespaces were loading.
    bool m_assignsWhenLoaded = false;
};

} // namespace leto
