#pragma once

#include "core/model/catalog.h"

#include <QWidget>

namespace leto {

class Banner;
class ChangeModel;

/// Says what a change does beyond its entries: what a cluster's clients lose, which apps it reaches, and whose edits
/// it would ship. Where the model can be ticked, it offers what to do about that.
class ImpactNotes : public QWidget {
    Q_OBJECT

public:
    /// The model must outlive it.
    explicit ImpactNotes(const ChangeModel &model, QWidget *parent = nullptr);

    void setImpacts(std::vector<Impact> impacts);
    const std::vector<Impact> &impacts() const { return m_impacts; }
    /// What clients would lose, for the user to confirm; empty if nothing.
    QString loss() const;
    /// Why the change cannot be released as it is; empty if it can.
    QString obstacle() const;

signals:
    void copyRequested();
    /// The edits of others are to come into the diff or, if they are there, to be ticked.
    void unreleasedRequested();

private:
    void showHidden();
    void showUnreleased();
    void showReach();

    const ChangeModel &m_model;
    std::vector<Impact> m_impacts;
    Banner *m_hidden;
    Banner *m_unreleased;
    Banner *m_reach;
};

} // namespace leto
