#include "core/importer/apollo_import.h"

#include "core/importer/export_reader.h"
#include "core/importer/portal_reader.h"
#include "core/importer/transfer.h"

namespace leto {
namespace {

QString signedCounts(const EntryCounts &counts)
{
    return fill(QStringLiteral("+%1 ~%2 -%3"), counts.creates, counts.updates, counts.deletes);
}

Result<ImportReport> runImport(Backend &target, Lifecycle &lifecycle, const ApolloSource &source,
                               const ImportOptions &options, const importer::Watch &watch)
{
    if (!target.capabilities().has(Feature::Proposals))
        return fail(ErrorKind::Invalid, QObject::tr("An import goes into a Leto store or server, not into a portal"));
    // A target that cannot be used should not cost the reading of a whole portal.
    LETO_CHECK(target.catalog().takeResult());
    importer::PortalReader portal(lifecycle, source, watch);
    const Result<importer::Extract> extract =
        source.isPortal() ? portal.read(options.scope) : importer::readExport(source, options.scope, watch);
    if (watch.isCancelled())
        return ImportReport{.cancelled = true};
    LETO_CHECK(extract);
    if (extract->namespaces.empty() && std::ranges::none_of(extract->remarks, &ImportRemark::isDifference))
        return fail(ErrorKind::NotFound, QObject::tr("The source has no namespace in %1"), options.scope.toString());

    LETO_TRY(report, importer::Transfer(target, *extract, source.isPortal(), options, watch).run());
    if (source.isPortal() && !options.dryRun && !watch.isCancelled()) {
        const auto later = portal.findLaterReleases(extract->namespaces);
        if (later)
            report.remarks.insert(report.remarks.end(), later->begin(), later->end());
        else
            report.remarks.push_back(
                {{}, fill(QObject::tr("Apollo could not be read again: %1"), later.error().message), true});
    }
    report.cancelled = watch.isCancelled();
    std::ranges::stable_sort(report.remarks, {}, [](const ImportRemark &remark) {
        return std::tuple(!remark.isDifference, remark.place.empty(), std::string_view(remark.place));
    });
    return std::move(report);
}

} // namespace

QString describe(ImportStage stage)
{
    switch (stage) {
    case ImportStage::Reading:
        return QObject::tr("Reading Apollo");
    case ImportStage::Planning:
        return QObject::tr("Planning");
    case ImportStage::Writing:
        return QObject::tr("Writing");
    case ImportStage::Comparing:
        break;
    }
    return QObject::tr("Comparing both sides");
}

QString describe(const ImportedNamespace &imported)
{
    QStringList parts;
    if (imported.created)
        parts.append(QObject::tr("created"));
    if (imported.released)
        parts.append(fill(QObject::tr("released %1"), signedCounts(*imported.released)));
    if (imported.proposed && imported.proposal != 0)
        parts.append(fill(QObject::tr("proposal %1: %2"), imported.proposal, signedCounts(*imported.proposed)));
    else if (imported.proposed)
        parts.append(fill(QObject::tr("proposed %1"), signedCounts(*imported.proposed)));
    if (imported.changesGray)
        parts.append(QObject::tr("gray change"));
    return parts.isEmpty() ? QObject::tr("unchanged") : parts.join(u"; ");
}

ApolloImport::ApolloImport(Backend &target, ApolloSource source, ImportOptions options, ProgressHandler onProgress)
{
    const auto promise = std::make_shared<QPromise<Result<ImportReport>>>();
    promise->start();
    m_result = promise->future();
    m_thread.reset(QThread::create([this, &target, promise, source = std::move(source), options = std::move(options),
                                    watch = importer::Watch{std::move(onProgress), &m_cancelled}] {
        promise->addResult(runImport(target, m_lifecycle, source, options, watch));
        promise->finish();
    }));
    m_thread->setObjectName("leto-import");
    m_thread->start();
}

ApolloImport::~ApolloImport()
{
    cancel();
    // Drops any call to the portal that is still waiting for its answer.
    std::ignore = m_lifecycle.close();
    m_thread->wait();
}

} // namespace leto
