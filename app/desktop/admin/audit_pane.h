#pragma once

#include "app/desktop/admin/admin_pane.h"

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
    QLineEdit *addFilter(const char *name, const QString &label);
    void showRecords(std::vector<AuditRecord> records);

    QTimer m_typingPause;
    QLineEdit *m_user;
    QLineEdit *m_action;
    QLineEdit *m_target;
    /// For each page after the newest, up to the one on show, the id that it starts below.
    std::vector<std::int64_t> m_pages;
    /// The same for the next older page, if there is one.
    std::optional<std::int64_t> m_next;
};

} // namespace leto
