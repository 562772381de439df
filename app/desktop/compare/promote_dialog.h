#pragma once

#include "app/desktop/look/form_dialog.h"
#include "core/client/comparing.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QRadioButton;
class QScrollArea;

namespace leto {

class CompareColumn;
class CountsLabel;
class Navigator;
class Workspace;

/// Asks what to promote and where to, sums up what that would do, and opens it in the review. No target is ticked
/// for the user.
class PromoteDialog : public FormDialog {
    Q_OBJECT

public:
    /// `start` gives the source, and the selected keys or the release that the user has in front of them. With
    /// `otherStore`, the source is on that column's connection.
    PromoteDialog(Workspace &workspace, Navigator &navigator, PromotionRequest start, QWidget *parent,
                  std::shared_ptr<CompareColumn> otherStore = {});

private:
    void proceed();
    void addScopes();
    void listTargets();
    PromotionRequest request() const;
    /// Reads the releases and works out the promotion that is chosen, off this thread.
    void whenPromoted(const std::function<void(Result<Promotion>)> &then);
    void prepare();
    void showOutcome(const Promotion &promotion);
    QString nameOfPlace(const Address &address) const;

    Workspace &m_workspace;
    Navigator &m_navigator;
    const PromotionRequest m_start;
    const std::shared_ptr<CompareColumn> m_otherStore;
    std::vector<Address> m_sources;
    std::vector<std::pair<Address, QCheckBox *>> m_targets;
    /// Numbers the previews, so that a late one is dropped.
    int m_preview = 0;

    QComboBox *m_source;
    QRadioButton *m_selectedKeys = nullptr;
    QRadioButton *m_wholeApp = nullptr;
    QScrollArea *m_targetArea;
    CountsLabel *m_counts;
    QLabel *m_outcome;
};

} // namespace leto
