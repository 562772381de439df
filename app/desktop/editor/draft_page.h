#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/page/page.h"
#include "app/desktop/workspace/workspace.h"

namespace leto {

class Banner;
class DraftFooter;

/// A page that edits the draft of one namespace, between its status banners and its footer.
class DraftPage : public Page {
    Q_OBJECT

public:
    DraftPage(Workspace &workspace, Navigator &navigator, DraftPtr draft, QWidget *parent = nullptr);

    QString title() const override { return toQString(m_draft->address().toShortString()); }
    bool isModified() const override { return !m_draft->isEmpty(); }
    std::optional<Address> currentAddress() const override { return m_draft->address(); }
    QString lossOnClose() const override;
    /// Runs Discard, SavePlan and Rules.
    void run(Command command) override;

protected:
    /// From top to bottom: `above`, the status, `parts`, the notice, `below` and the footer. `editor` is among the
    /// parts.
    void layOut(const QWidgetList &above, const QWidgetList &parts, QWidget *editor, const QWidgetList &below = {});
    /// Goes to what would block a review, if there is any.
    virtual bool showFirstFault() = 0;

    Workspace &m_workspace;
    Navigator &m_navigator;
    const DraftPtr m_draft;
    Banner *m_conflicts;
    Banner *m_notice;
    DraftFooter *m_footer;

private:
    void discard();
    void savePlan();
};

} // namespace leto
