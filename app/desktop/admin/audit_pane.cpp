#include "app/desktop/admin/audit_pane.h"

#include "app/desktop/look/file_dialogs.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/workspace/rights.h"
#include "core/formats/audit_export.h"
#include "core/model/time_text.h"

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
                               {tr("User"), 140},
                               {tr("From"), 100},
                               {tr("Action"), 130},
                               {tr("Target"), 220, true},
                               {tr("Detail")}})),
      m_user(filterField("auditUser", tr("User"), 140)), m_action(filterField("auditAction", tr("Action"), 140)),
      m_target(filterField("auditTarget", tr("App, */prod, address or user:NAME"), 250)),
      m_since(filterField("auditSince", tr("Since: 7d, or a date"), 160)),
      m_until(filterField("auditUntil", tr("Until: 2h, or a date"), 160)),
      m_exporter(new AuditExporter(workspace.backend()))
{
    addFilters();
    addStrip(m_exporter);
    connect(m_exporter, &AuditExporter::finished, this, [this](const Result<QString> &outcome) {
        if (outcome)
            message().showMessage(Banner::Kind::Success, *outcome);
        else
            message().showError(outcome.error().message);
    });
    addExport(tr("Export CSV…"), QStringLiteral("audit.csv"), auditAsCsv);
    addExport(tr("Export JSON lines…"), QStringLiteral("audit.jsonl"), auditAsJsonLines);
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

void AuditPane::addFilters()
{
    m_action->setCompleter(new QCompleter({"add-group",        "add-user",        "approve-access-key",
                                           "approve-proposal", "create",          "create-access-key",
                                           "create-token",     "delete",          "disable-user",
                                           "emergency",        "freeze",          "grant",
                                           "join-group",       "leave-group",     "propose",
                                           "refused",          "reject-proposal", "release",
                                           "restore",          "revoke",          "revoke-token",
                                           "set-password",     "sign-in",         "sign-in-failed",
                                           "unfreeze"},
                                          m_action));
    for (QLineEdit *field : {m_since, m_until})
        field->setToolTip(tr("An age such as 2h or 7d, or a local time such as 2027-03-01 08:00. A date alone is the "
                             "start of that day."));
    for (const QLineEdit *field : {m_user, m_action, m_target, m_since, m_until})
        connect(field, &QLineEdit::textChanged, &m_typingPause, qOverload<>(&QTimer::start));
    auto *filters = new QWidget;
    QHBoxLayout *row = rowIn(filters, {m_user, m_action, m_target, m_since, m_until});
    row->setContentsMargins(5, 0, 10, 6);
    row->addStretch();
    addStrip(filters);
}

void AuditPane::addExport(const QString &text, const QString &suggestion, AuditExporter::Format format)
{
    const auto obstacle = [this] {
        const Result<AuditQuery> query = typedQuery();
        return query ? whyNotAnywhere(workspace(), Role::Audit) : query.error().message;
    };
    addButton(text, false, obstacle, [=, this] {
        askWhereToSave(this, tr("Export every record that matches"), suggestion, [=, this](const QString &path) {
            message().dismiss();
            if (const Result<AuditQuery> query = typedQuery())
                m_exporter->write(*query, format, path);
        });
    });
}

Result<AuditQuery> AuditPane::typedQuery() const
{
    const auto textOf = [](const QLineEdit *field) { return toUtf8(field->text().trimmed()); };
    AuditQuery query{textOf(m_user), textOf(m_action), textOf(m_target)};
    for (const auto &[field, bound] : {std::pair(m_since, &query.since), std::pair(m_until, &query.until)}) {
        if (textOf(field).empty())
            continue;
        LETO_TRY(time, parsePastTime(textOf(field), currentTime()));
        *bound = time;
    }
    return query;
}

void AuditPane::reload()
{
    Result<AuditQuery> query = typedQuery();
    if (isBarredBy(query ? whyNotAnywhere(workspace(), Role::Audit) : query.error().message))
        return setHeading({});
    query->before = m_pages.empty() ? std::nullopt : std::optional(m_pages.back());
    // One more than a page tells whether there is another.
    query->limit = AuditPageSize + 1;
    read(request::ListAudit{*query}, [this](std::vector<AuditRecord> records) { showRecords(std::move(records)); });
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
