#pragma once

#include "app/desktop/review/gray_note.h"
#include "app/desktop/review/impact_notes.h"

namespace leto {

class ChangeView;

/// The strips above a diff that say what its entries do not, for a review and a proposal alike. They follow the model.
class ChangeNotes : public QWidget {
    Q_OBJECT

public:
    /// The model and the view must outlive it. The workspace may be null.
    ChangeNotes(const ChangeModel &model, ChangeView &view, Workspace *workspace, QWidget *parent = nullptr);

    GrayNote &gray() const { return *m_gray; }
    ImpactNotes &impacts() const { return *m_impacts; }
    /// The change has been submitted or given up, so there is nothing left to warn of.
    void setSpent(bool spent);

private:
    void showRemarks();

    const ChangeModel &m_model;
    Workspace *m_workspace;
    GrayNote *m_gray;
    ImpactNotes *m_impacts;
    Banner *m_remarks;
    QWidget *m_warnings;
};

} // namespace leto
