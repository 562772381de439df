#pragma once

#include "app/desktop/look/form_dialog.h"
#include "core/formats/desired_state.h"

namespace leto {

class LayoutBox;
class Navigator;
class TextTable;
class Workspace;

/// Shows which file of a repository becomes which namespace, and opens the whole import as one review.
class RepositoryDialog : public FormDialog {
    Q_OBJECT

public:
    /// With an empty layout, the user is asked for one.
    RepositoryDialog(Workspace &workspace, Navigator &navigator, const QString &path, std::string_view layout,
                     QWidget *parent);

private:
    void whenRead(const std::function<void(Result<DesiredState>)> &then);
    void showMapping(const Result<DesiredState> &state);
    void proceed();

    Workspace &m_workspace;
    Navigator &m_navigator;
    const QString m_path;
    LayoutBox *m_layout;
    TextTable *m_mapping;
    QLabel *m_summary = nullptr;
    /// Numbers the readings, so that a late one is dropped.
    int m_reading = 0;
};

} // namespace leto
