#include "app/desktop/admin/audit_pane.h"

#include "app/desktop/look/labels.h"

#include <QCompleter>
#include <QLineEdit>

namespace leto {
namespace {

constexpr std::size_t AuditPageSize = 200;

} // namespace

AuditPane::AuditPane(Workspace &workspace)
    : AdminPane(workspace, {},
                new TextTable("audit", tr("Audit log"),
                              {{tr("Time"), 155},
                               {tr("User"), 90},
                               {tr("From"), 100},
                               {tr("Action"), 130},
                               {tr("Target"), 220, true},
                               {tr("Detail")}})),
      m_user(addFilter("auditUser", tr("User"))), m_action(addFilter("auditAction", tr("Action"))),
      m_target(addFilter("auditTarget", tr("App, address or user:NAME")))
{
    m_target->setFixedWidth(220);
    m_action->setCompleter(
        new QCompleter({"add-user", "approve-proposal", "create", "create-token", "delete", "disable-user", "emergency",
                        "grant", "propose", "refused", "reject-proposal", "release", "restore", "revoke",
                        "revoke-token", "set-password", "sign-in", "sign-in-failed"},
                       m_action));
    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(std::chrono::milliseconds(200));
    connect(&m_typingPause, &QTimer::timeout, this, [this] {
        m_pages.clear();
        reload();
    });
    addButton(
        tr("Newer"), false, [this] { return m_pages.empty() ? tr("This is the newest page.") : QString(); },
        [this] {
            if (!m_pages.empty())
                m_pages.pop_back();
            reload();
        });
    addButton(
        tr("Older"), false, [this] { return m_next ? QString() : tr("This is the oldest page."); },
        [this] {
            if (const auto next = std::exchange(m_next, {}))
                m_pages.push_back(*next);
            table().scrollToTop();
            reload();
        });
}

QLineEdit *AuditPane::addFilter(const char *name, const QString &label)
{
    auto *filter = new QLineEdit;
    filter->setObjectName(name);
    filter->setAccessibleName(label);
    filter->setPlaceholderText(label);
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(140);
    connect(filter, &QLineEdit::textChanged, &m_typingPause, qOverload<>(&QTimer::start));
    addControl(filter);
    return filter;
}

void AuditPane::reload()
{
    if (isBarredBy(whyNoAdmin(workspace())))
        return;
    // One more than a page tells whether there is another.
    const AuditQuery query{toUtf8(m_user->text().trimmed()), toUtf8(m_action->text().trimmed()),
                           toUtf8(m_target->text().trimmed()),
                           m_pages.empty() ? std::nullopt : std::optional(m_pages.back()), AuditPageSize + 1};
    read(request::ListAudit{query}, [this](std::vector<AuditRecord> records) { showRecords(std::move(records)); });
}

void AuditPane::showRecords(std::vector<AuditRecord> records)
{
    m_next.reset();
    if (records.size() > AuditPageSize) {
        records.resize(AuditPageSize);
        m_next = records.back().id;
    }
    std::vector<TextTable::Row> rows;
    rows.reserve(records.size());
    for (const AuditRecord &record : records) {
        const bool isAlarming =
            record.action == "refused" || record.action == "sign-in-failed" || record.action == "emergency";
        rows.push_back({QString::number(record.id),
                        {absoluteTime(record.time), printable(record.user), printable(record.source),
                         printable(record.action), printable(record.target), printable(record.detail)},
                        isAlarming ? std::optional(Tone::Delete) : std::nullopt});
    }
    const std::size_t skipped = m_pages.size() * AuditPageSize;
    setHeading(rows.empty() ? QString()
                            : fill(tr("Records %1 to %2, newest first"), skipped + 1, skipped + rows.size()));
    table().setPlaceholder(tr("No record matches. Type names in full."));
    table().setRows(std::move(rows));
}

} // namespace leto
