#pragma once

#include "app/desktop/editor/draft_page.h"
#include "core/formats/document.h"

#include <QTimer>

class QLabel;
class QToolButton;

namespace leto {

class CodeEdit;
class FindBar;
class SecretLock;

/// Edits the draft of a document namespace as one text. Every key press goes straight into the draft, so a release by
/// someone else is merged with all that has been typed.
class DocumentPage : public DraftPage {
    Q_OBJECT

public:
    DocumentPage(Workspace &workspace, Navigator &navigator, DraftPtr draft, QWidget *parent = nullptr);
    ~DocumentPage() override;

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
    void takeTypedText();
    void followDraft();
    void showText(std::string_view text);
    void showConflict();
    void analyse();
    void showFault(const std::optional<SyntaxFault> &fault);
    void showPosition();
    /// Goes to the syntax fault, if there is one: the service would refuse it.
    bool showFirstFault() override;

    /// What the editor holds.
    std::string m_text;
    CodeEdit *m_edit;
    FindBar *m_findBar;
    SecretLock *m_lock;
    QToolButton *m_syntax;
    QLabel *m_position;
    QTimer m_pause;
    bool m_typing = false;
    /// Numbers the analyses, so that a late result about an earlier text is dropped.
    int m_analysis = 0;
};

} // namespace leto
