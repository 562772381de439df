#pragma once

#include "app/desktop/transfer/import_source.h"
#include "app/desktop/workspace/draft.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QStackedWidget;

namespace leto {

class Banner;
class ChangeModel;
class CountsLabel;
class EmptyState;
class FormatBox;
class Navigator;
class ProgressIndicator;
class ShownChange;
class Workspace;

/// Shows what a file or folder would change, as the user picks how to read it, and then puts that into the drafts.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(Workspace &workspace, Navigator &navigator, ImportRequest request, QWidget *parent);

    /// Whether the preview is behind the fields.
    bool isBusy() const { return m_busy; }

private:
    enum class Then { Edit, Review };

    QLayout *makeForm();
    QLayout *makeFooter();
    QStringList knownTargets() const;
    QLayout *makeReadingRow();
    /// Brings the choice between a document and keys into line with the target, and the reverse.
    void followTarget();
    void followForm();
    void offerSections(const QStringList &sections);
    void showFields();
    void invalidate();
    Prune pruning() const;
    void read();
    void loadDrafts(const std::shared_ptr<const Folder> &folder);
    void compare(const std::shared_ptr<const Folder> &folder);
    void showChange(ShownChange shown, const Folder &folder);
    void showFailure(const QString &message);
    void finish(Then then);

    Workspace &m_workspace;
    Navigator &m_navigator;
    ImportRequest m_request;
    /// Lives as long as the fields stay as they are, so that its death drops the replies that are on their way.
    std::unique_ptr<QObject> m_job;
    /// One for each file; once the preview is ready, for each of its sets.
    std::vector<DraftPtr> m_drafts;
    /// What the preview is of.
    std::shared_ptr<const Folder> m_folder;
    /// What the user asked for before the preview was ready.
    std::optional<Then> m_pending;
    bool m_busy = true;
    QTimer m_pause;

    QLineEdit *m_target;
    QLabel *m_targetHint;
    FormatBox *m_format;
    QComboBox *m_encoding;
    QComboBox *m_form;
    QComboBox *m_section;
    QComboBox *m_dialect;
    QComboBox *m_keyStyle;
    QCheckBox *m_prune;
    Banner *m_error;
    Banner *m_notices;
    ProgressIndicator *m_progress;
    ChangeModel *m_change;
    QStackedWidget *m_preview;
    EmptyState *m_nothing;
    CountsLabel *m_counts;
    QPushButton *m_edit = nullptr;
    QPushButton *m_review = nullptr;
};

} // namespace leto
