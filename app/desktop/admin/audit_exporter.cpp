#include "app/desktop/admin/audit_exporter.h"

#include "core/formats/files.h"

#include <QFileInfo>
#include <QtConcurrentRun>

namespace leto {

void AuditExporter::write(AuditQuery query, Format format, const QString &path)
{
    query.limit = 1000;
    m_job = std::make_shared<Job>(Job{std::move(query), format, path});
    readPage();
}

void AuditExporter::readPage()
{
    start(fill(tr("Reading the audit log: %1 records so far…"), m_job->records.size()), [this] { m_job.reset(); });
    whenDone(m_backend.audit(m_job->query), this, [this, job = m_job](Result<std::vector<AuditRecord>> page) {
        if (job != m_job)
            return;
        if (!page) {
            stop();
            m_job.reset();
            return emit finished(Failure(page.error()));
        }
        // A short page is not the end, since a server may give fewer than were asked for.
        if (page->empty())
            return save();
        job->query.before = page->back().id;
        std::ranges::move(*page, std::back_inserter(job->records));
        readPage();
    });
}

void AuditExporter::save()
{
    const std::shared_ptr<const Job> job = std::exchange(m_job, {});
    start(tr("Writing the file…"));
    const auto store = [job] { return writeFile(job->path, job->format(job->records), FileAccess::OwnerOnly); };
    whenDone(QtConcurrent::run(store), this, [this, job](const Result<> &written) {
        if (!m_job)
            stop();
        if (!written)
            return emit finished(Failure(written.error()));
        emit finished(fill(job->records.size() == 1 ? tr("Saved %1 record in %2.") : tr("Saved %1 records in %2."),
                           job->records.size(), QFileInfo(job->path).fileName()));
    });
}

} // namespace leto
