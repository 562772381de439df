#pragma once

#include "core/importer/apollo_import.h"

#include <QDialog>

class QCheckBox;
class QFormLayout;
class QHBoxLayout;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;

namespace leto {

class Banner;
class TextTable;
class Workspace;

/// Moves an Apollo portal or export into the store. It imports only what a dry run has just shown, and ends with the
/// comparison of both sides.
class ApolloDialog : public QDialog {
    Q_OBJECT

public:
    ApolloDialog(Workspace &workspace, QWidget *parent);

    bool isBusy() const { return m_import != nullptr; }
    /// Takes the next step.
    void accept() override;
    /// Stops a run, and closes the dialog only if there is none.
    void reject() override;

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    enum class Step { DryRun, Import, Close };

    QWidget *makeForm();
    QLineEdit *makeField(const char *name, const QString &placeholder);
    void startOver();
    void setStep(Step step);
    Result<> start();
    void showProgress(const ImportProgress &progress);
    void finish(const Result<ImportReport> &report);
    void showReport(const ImportReport &report);

    Workspace &m_workspace;
    Step m_step = Step::DryRun;
    bool m_reading = false;
    QWidget *m_fields = nullptr;
    QFormLayout *m_form = nullptr;
    QHBoxLayout *m_login = nullptr;
    QLineEdit *m_source = nullptr;
    QLineEdit *m_user = nullptr;
    QLineEdit *m_secret = nullptr;
    QLineEdit *m_address = nullptr;
    QLineEdit *m_encoding = nullptr;
    QLineEdit *m_scope = nullptr;
    QCheckBox *m_plainHttp = nullptr;
    QCheckBox *m_release = nullptr;
    QCheckBox *m_overwrite = nullptr;
    Banner *m_outcome;
    TextTable *m_namespaces;
    TextTable *m_remarks;
    QLabel *m_stage;
    QProgressBar *m_bar;
    QPushButton *m_next = nullptr;
    QPushButton *m_cancel = nullptr;
    std::unique_ptr<ApolloImport> m_import;
};

} // namespace leto
