#include "app/desktop/review/live_preview.h"

#include "app/desktop/workspace/workspace.h"
#include "core/checks/entry_findings.h"

#include <QtConcurrentRun>

namespace leto {

LivePreview::LivePreview(Workspace *workspace) : m_workspace(workspace)
{
    if (workspace)
        connect(workspace, &Workspace::catalogChanged, this, &LivePreview::refresh);
}

void LivePreview::setChange(std::function<Change()> change)
{
    m_source = std::move(change);
    m_preview.reset();
    m_error.reset();
    m_changeReplaced = true;
    if (!m_busy)
        ask();
}

void LivePreview::refresh()
{
    m_storeChanged = true;
    setPaused(m_paused);
}

void LivePreview::setPaused(bool paused)
{
    m_paused = paused;
    if (m_storeChanged && m_source && !m_paused && !m_busy)
        ask();
}

void LivePreview::ask()
{
    m_changeReplaced = m_storeChanged = false;
    if (!m_source)
        return take({}, {});
    m_busy = true;
    whenDone(QtConcurrent::run(m_source), this, [this](Change change) {
        if (m_changeReplaced)
            return ask();
        m_change = std::move(change);
        m_workspace ? askBackend() : lookOffline({});
    });
}

void LivePreview::askBackend()
{
    whenDone(m_workspace->backend().preview(m_change), this, [this](Result<Preview> preview) {
        preview ? take(std::move(*preview), {}) : lookOffline(preview.error());
    });
}

void LivePreview::lookOffline(std::optional<Error> error)
{
    whenDone(QtConcurrent::run([change = m_change] { return findOffline(change); }), this,
             [this, error = std::move(error)](std::vector<Finding> findings) {
                 take({.findings = std::move(findings)}, error);
             });
}

void LivePreview::take(Preview preview, std::optional<Error> error)
{
    if (m_changeReplaced)
        return ask();
    m_busy = false;
    m_preview = std::move(preview);
    m_error = std::move(error);
    // Also if the store has changed meanwhile: one that is written without pause must not keep a submit waiting.
    const bool isStale = std::exchange(m_storeChanged, false);
    emit arrived();
    if (isStale)
        refresh();
}

} // namespace leto
