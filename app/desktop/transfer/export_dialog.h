#pragma once

#include "core/client/backend.h"
#include "core/formats/folder.h"
#include "core/model/records/activity.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QLabel;
class QPlainTextEdit;

namespace leto {

class Banner;
class FormatBox;
class LayoutBox;
class ProgressIndicator;
class Workspace;

/// Writes the current release of a namespace to a file, or of an environment or app to a folder.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// Also offers the environment and the app around the scope.
    ExportDialog(Workspace &workspace, const Scope &scope, QWidget *parent);

    /// Asks where to write.
    void accept() override;

signals:
    void exported(const QString &message, const QStringList &notices);

private:
    /// What is previewed is what is written.
    struct Content {
        std::vector<NamespaceState> states;
        std::vector<NamespaceItems> namespaces;
        /// The file, if the scope is one namespace.
        std::string bytes{};
    };
    using ContentPtr = std::shared_ptr<const Content>;
    enum class Replace { No, Yes };

    const Scope &scope() const;
    void read(std::span<const ReleaseAt> releases);
    bool isFile() const { return scope().parts.size() == 4; }
    NonAscii nonAscii() const;
    void offerFormats();
    void render();
    void showContent(const Result<ContentPtr> &content);
    void write(const QString &path, Replace replace);

    Workspace &m_workspace;
    std::vector<Scope> m_scopes;
    LayoutBox *m_layout = nullptr;
    QLineEdit *m_time = nullptr;
    QCheckBox *m_asOneFile = nullptr;
    /// Its death drops the replies that are on their way.
    std::unique_ptr<QObject> m_job;
    ContentPtr m_content;

    QComboBox *m_what;
    FormatBox *m_format;
    QCheckBox *m_nested;
    QCheckBox *m_raw;
    QLabel *m_summary;
    Banner *m_banner;
    QPlainTextEdit *m_preview;
    ProgressIndicator *m_progress;
    QPushButton *m_export;
};

} // namespace leto
