#pragma once

#include "app/desktop/look/banner.h"
#include "core/model/gray.h"

#include <map>

namespace leto {

class ChangeModel;
class Workspace;

/// Says what the ticked part of a change does to gray changes: who gets it, and which gray keys stay or go. It also
/// holds the audience that the user has chosen for a change that had none.
class GrayNote : public Banner {
    Q_OBJECT

public:
    /// The model must outlive it. Without a workspace it tells only what the change itself says.
    GrayNote(const ChangeModel &model, Workspace *workspace, QWidget *parent = nullptr);

    const std::optional<Audience> &audience() const { return m_audience; }
    /// Nothing sends the change to all. The change joins the gray changes as they are now: a later one is an obstacle.
    void setAudience(std::optional<Audience> audience);
    /// The chosen one, or else that of a gray change which the change would join.
    Audience suggestedAudience() const;
    /// Calls `then` once no gray change is being read: at once, if none is. It replaces an earlier call that waits.
    void whenRead(std::function<void()> then);
    /// Gives a change the chosen audience, whenever it is called and on any thread.
    std::function<Change(Change)> addressing() const;
    /// Whether no ticked set makes a release, since each goes to some clients only.
    bool isAllGray() const;
    /// Why the change cannot be sent now; empty if it can.
    QString obstacle() const;
    /// The change has been submitted, so it is no longer held against the store.
    void setSpent(bool spent);

signals:
    void audienceChanged();
    void otherAudienceRequested();

private:
    /// By namespace id.
    using Grays = std::map<std::string, Gray>;

    void refresh();
    void readGrays();
    void showNote();
    /// Null unless it has been read, and is the namespace's present one.
    const Gray *grayOf(const ItemChangeSet &set) const;
    QStringList grayKeys(std::uint32_t set, const Gray &gray, bool ticked) const;
    QString describeJoining(std::uint32_t set) const;
    QString describeDropped(std::uint32_t set) const;
    QString describeShadowed(std::uint32_t set) const;

    const ChangeModel &m_model;
    Workspace *m_workspace;
    std::optional<Audience> m_audience;
    Grays m_grays;
    Grays m_joined;
    std::map<std::string, Revision> m_asked;
    int m_reading = 0;
    std::function<void()> m_afterReading;
    bool m_spent = false;
    bool m_hasButtons = false;
};

} // namespace leto
