#pragma once

#include "app/desktop/look/progress.h"
#include "core/client/backend.h"

namespace leto {

/// Reads every audit record that matches, a page at a time, and writes them to a file. It shows its progress.
class AuditExporter : public ProgressIndicator {
    Q_OBJECT

public:
    using Format = std::string (*)(std::span<const AuditRecord>);

    explicit AuditExporter(Backend &backend) : m_backend(backend) {}

    /// Takes the place of an export that is still reading.
    void write(AuditQuery query, Format format, const QString &path);

signals:
    /// A sentence on what was written. Nothing is emitted for an export that was cancelled.
    void finished(const leto::Result<QString> &outcome);

private:
    struct Job {
        AuditQuery query;
        Format format;
        QString path;
        std::vector<AuditRecord> records{};
    };

    void readPage();
    void save();

    Backend &m_backend;
    std::shared_ptr<Job> m_job;
};

} // namespace leto
