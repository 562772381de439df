#include "core/importer/import_state.h"

#include "core/importer/reconcile.h"
#include "core/model/change/compose.h"

#include <map>

namespace leto::importer {

ItemChangeSet Task::changeSet() const
{
    ItemChangeSet set = exists() ? editOf(state.info, entries) : wholeTextCreationOf(incoming->address, entries);
    set.setReleasesEmpty(releasesEmpty());
    return set;
}

ImportState::ImportState(Backend &backend, const Extract &extract, bool fromPortal, ImportOptions given, Watch watcher)
    : target(backend), isFromPortal(fromPortal), options(std::move(given)), watch(std::move(watcher))
{
    std::map<std::string, const Incoming *> sorted;
    for (const Incoming &incoming : extract.namespaces)
        sorted.emplace(folded(incoming.address.toString()), &incoming);
    tasks.reserve(sorted.size());
    for (const auto &[address, incoming] : sorted) {
        m_byAddress[address] = &tasks.emplace_back(Task{incoming, {incoming->address}});
        report.itemCount += incoming->items.size();
    }
    report.remarks = extract.remarks;
}

Result<> ImportState::readCatalog()
{
    LETO_TRY(current, target.catalog().takeResult());
    catalog = std::move(current);
    return {};
}

Task *ImportState::findTask(const Address &address) const
{
    const auto found = m_byAddress.find(folded(address.toString()));
    return found == m_byAddress.end() ? nullptr : found->second;
}

Change ImportState::changeOf(std::string_view mark, const std::string &place, std::vector<ItemChangeSet> sets) const
{
    const QString title =
        mark == ImportMark ? QObject::tr("Import %1 from Apollo") : QObject::tr("Unreleased in Apollo: %1");
    Change change = makeChange(catalog, std::move(sets), toUtf8(fill(title, place)), Origin::Import);
    change.id.insert(0, mark);
    return change;
}

bool ImportState::countWritten(std::size_t count)
{
    m_written = std::min(m_written + count, tasks.size());
    return watch.step(ImportStage::Writing, m_written, tasks.size());
}

void ImportState::remark(const Task &task, QString message)
{
    report.remarks.push_back({task.incoming->address.toString(), std::move(message), true});
}

void ImportState::addFindings(std::span<const Finding> findings)
{
    report.findings.insert(report.findings.end(), findings.begin(), findings.end());
}

Result<> ImportState::giveUp(const std::vector<Task *> &failed, const Error &error)
{
    if (error.kind == ErrorKind::Unauthenticated || error.kind == ErrorKind::Unavailable
        || error.kind == ErrorKind::OutcomeUnknown)
        return fail(error.kind, QObject::tr("%1\nWhat has been imported stays. Importing again does the rest."),
                    error.message);
    for (Task *task : failed) {
        task->failed = true;
        remark(*task, fill(QObject::tr("Not imported: %1"), error.message));
    }
    return {};
}

} // namespace leto::importer
