#pragma once

#include "core/model/records/release.h"

#include <functional>

namespace leto {

class Workspace;

/// Keeps the preview of a change current while the change and the store move on. It asks one question at a time, and
/// passes over the change only on other threads.
class LivePreview : public QObject {
    Q_OBJECT

public:
    /// Without a workspace, or where the backend refuses, the preview has only the findings that the change itself
    /// shows.
    explicit LivePreview(Workspace *workspace);

    /// `change` is called on another thread. Null stands for no change, whose preview is empty.
    void setChange(std::function<Change()> change);
    /// Asks again about the same change. This also happens by itself when the store changes.
    void refresh();
    /// While it is paused, a refresh waits.
    void setPaused(bool paused);

    /// An answer is on its way.
    bool isBusy() const { return m_busy; }
    /// Null until the first answer about the present change.
    const Preview *preview() const { return m_preview ? &*m_preview : nullptr; }
    /// Exactly what the preview is of.
    const Change &change() const { return m_change; }
    const std::optional<Error> &error() const { return m_error; }

signals:
    void arrived();

private:
    void ask();
    void askBackend();
    void lookOffline(std::optional<Error> error);
    void take(Preview preview, std::optional<Error> error);

    Workspace *m_workspace;
    std::function<Change()> m_source;
    Change m_change;
    std::optional<Preview> m_preview;
    std::optional<Error> m_error;
    bool m_busy = false;
    bool m_paused = false;
    /// The change, or the store, is no longer the one that was last asked about.
    bool m_changeReplaced = false;
    bool m_storeChanged = false;
};

} // namespace leto
