#pragma once

#include "app/desktop/look/banner.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/workspace.h"

namespace leto {

/// Says, for as long as it is so, what is the matter with a draft as a whole: it cannot be loaded or saved, its
/// namespace is deleted, or another window has a draft of the same namespace.
class DraftBanner : public Banner {
    Q_OBJECT

public:
    DraftBanner(Workspace &workspace, Navigator &navigator, Draft &draft, QWidget *parent = nullptr);

private:
    void refresh();
    void showDeleted();
    void showOtherDraft(const DraftInfo &other);
    /// Returns false if that is the message already, whose buttons then stay under the pointer.
    bool replaceMessage(Kind kind, const QString &message);

    Workspace &m_workspace;
    Navigator &m_navigator;
    Draft &m_draft;
    DraftInfo m_waiting;
};

} // namespace leto
