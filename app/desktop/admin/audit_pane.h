#pragma once

#include "app/desktop/admin/admin_pane.h"
#include "app/desktop/admin/audit_exporter.h"

#include <QTimer>

class QLineEdit;

namespace leto {

/// The audit log, newest first, a page at a time. The newest page follows the store.
class AuditPane : public AdminPane {
    Q_OBJECT

public:
    explicit AuditPane(Workspace &workspace);

protected:
    void reload() override;

private:
    void addFilters();
    void addExport(const QString &text, const QString &suggestion, AuditExporter::Format format);
    /// What the filters say, for the newest page.
    Result<AuditQuery> typedQuery() const;
    void showRecords(std::vector<AuditRecord> records);

    QTimer m_typingPause;
    QLineEdit *m_user;
    QLineEdit *m_action;
    QLineEdit *m_target;
    QLineEdit *m_since;
    QLineEdit *m_until;
    AuditExporter *m_exporter;
    /// For each page after the newest, up to the one on show, the id that it starts below.
    std::vector<std::int64_t> m_pages;
    /// The same for the next older page, if there is one.
    std::optional<std::int64_t> m_next;
};

} // namespace leto
