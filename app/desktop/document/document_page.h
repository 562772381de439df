#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/page/page.h"
#include "app/desktop/workspace/workspace.h"
#include "core/formats/document.h"

#include <QTimer>

class QLabel;
class QToolButton;

namespace leto {

class Banner;
class CodeEdit;
class FindBar;

/// Edits the draft of a document namespace as one text. Every key press goes straight into the draft, so a release by
/// someone else is merged with all that has been typed.
class DocumentPage : public Page {
    Q_OBJECT

public:
    DocumentPage(Workspace &workspace, Navigator &navigator, DraftPtr draft, QWidget *parent = nullptr);
    ~DocumentPage() override;

    QString title() const override;
    bool isModified() const override { return !m_draft->isEmpty(); }
    std::optional<Address> currentAddress() const override { return m_draft->address(); }
    void commitEdits() override;
    QVariantMap saveState() const override;
    void restoreState(const QVariantMap &state) override;
    bool supports(Command command) const override;
    void run(Command command) override;

protected:
    void hideEvent(QHideEvent *event) override;

private:
    DocumentKind kind() const { return *m_draft->address().documentKind(); }
    QWidget *makeStatusLine();
    QWidget *makeFooter(Workspace &workspace);
    void takeTypedText();
    void followDraft();
    void showConflict();
    void analyse();
    void showFault(const std::optional<SyntaxFault> &fault);
    void showPosition();
    /// Goes to the syntax fault, if there is one: the service would refuse it.
    bool goToFault();
    void discard();
    /// It is a secret, and the editor does not hold its text.
    bool isLocked() const;
    void showSecrecy();
    void reveal();
    void unlock(std::string text);
    void lock();

    Workspace &m_workspace;
    Navigator &m_navigator;
    const DraftPtr m_draft;
    /// What the editor holds.
    std::string m_text;
    CodeEdit *m_edit;
    FindBar *m_findBar;
    Banner *m_conflict;
    Banner *m_secrecy;
    Banner *m_notice;
    QToolButton *m_syntax;
    QLabel *m_position;
    QTimer m_pause;
    /// The sealed item whose text the editor holds, if any.
    ItemPtr m_unlocked;
    bool m_typing = false;
    /// Runs while a revealed text is on show.
    QTimer m_relock;
    /// Numbers the analyses, so that a late result about an earlier text is dropped.
    int m_analysis = 0;
};

} // namespace leto
