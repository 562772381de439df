#include "core/importer/transfer.h"

#include "core/formats/json_reader.h"
#include "core/importer/reconcile.h"
#include "core/model/compose.h"
#include "core/model/sharing_requests.h"
#include "core/model/validate.h"

#include <deque>

namespace leto::importer {
namespace {

/// Enough for the store to commit several changes at once, and few enough for cancelling to be quick.
constexpr std::size_t SubmitsInFlight = 8;

/// What the store would refuse, found here so that it does not take other namespaces with it.
Result<> checkImportable(const ItemChangeSet &set)
{
    LETO_CHECK(validateChange({.id = "import", .sets = {set}}));
    const std::optional<DocumentKind> kind = set.address.documentKind();
    for (const Entry &entry : set.entries) {
        if (const auto fault =
                kind && entry.wanted ? findSyntaxFault(*kind, entry.wanted->value.plainOrEmpty()) : std::nullopt)
            return failAt(*fault);
    }
    return {};
}

} // namespace

ItemChangeSet Transfer::Task::changeSet() const
{
    ItemChangeSet set = exists() ? editOf(state.info, entries) : creationOf(incoming->address, entries);
    set.setReleasesEmpty(releasesEmpty());
    return set;
}

Transfer::Transfer(Backend &target, const Extract &extract, bool isFromPortal, ImportOptions options, Watch watch)
    : m_target(target), m_isFromPortal(isFromPortal), m_options(std::move(options)), m_watch(std::move(watch))
{
    std::map<std::string, const Incoming *> sorted;
    for (const Incoming &incoming : extract.namespaces)
        sorted.emplace(folded(incoming.address.toString()), &incoming);
    m_tasks.reserve(sorted.size());
    for (const auto &[address, incoming] : sorted) {
        m_byAddress[address] = &m_tasks.emplace_back(Task{incoming, {incoming->address}});
        m_report.itemCount += incoming->items.size();
    }
    m_report.remarks = extract.remarks;
}

Transfer::Task *Transfer::findTask(const Address &address)
{
    const auto found = m_byAddress.find(folded(address.toString()));
    return found == m_byAddress.end() ? nullptr : found->second;
}

void Transfer::remark(const Task &task, QString message)
{
    m_report.remarks.push_back({task.incoming->address.toString(), std::move(message), true});
}

Result<> Transfer::giveUp(const std::vector<Task *> &tasks, const Error &error)
{
    if (error.kind == ErrorKind::Unauthenticated || error.kind == ErrorKind::Unavailable
        || error.kind == ErrorKind::OutcomeUnknown)
        return fail(error.kind, QObject::tr("%1\nWhat has been imported stays. Importing again does the rest."),
                    error.message);
    for (Task *task : tasks) {
        task->failed = true;
        remark(*task, fill(QObject::tr("Not imported: %1"), error.message));
    }
    return {};
}

Change Transfer::changeOf(std::string_view mark, const std::string &place, std::vector<ItemChangeSet> sets) const
{
    const QString title =
        mark == ImportMark ? QObject::tr("Import %1 from Apollo") : QObject::tr("Unreleased in Apollo: %1");
    Change change = makeChange(m_catalog, std::move(sets), toUtf8(fill(title, place)), Origin::Import);
    change.id.insert(0, mark);
    return change;
}

Result<> Transfer::planTask(Task &task, const NamespaceInfo *info)
{
    const Incoming &incoming = *task.incoming;
    if (info && info->deleted && !m_options.overwrite)
        return fail(ErrorKind::Conflict, QObject::tr("It has been deleted in Leto"));
    if (info && !info->deleted) {
        LETO_TRY(state, m_target.read(info->id).takeResult());
        task.state = std::move(state);
    }
    if (task.state.items != incoming.items) {
        LETO_TRY(imported, m_options.overwrite ? Imported{task.state.items} : findImported(m_target, task.state));
        task.entries = reconcile(imported, task.state.items, incoming.items);
        task.keepsEdits = !imported.ownReleases.empty();
    }
    task.proposes = !(m_isFromPortal || m_options.release) || m_catalog.needsApproval(incoming.address);
    return checkImportable(task.changeSet());
}

Result<> Transfer::plan()
{
    LETO_TRY(catalog, m_target.catalog().takeResult());
    m_catalog = std::move(catalog);
    std::unordered_map<const Task *, const NamespaceInfo *> known;
    for (const NamespaceInfo &info : m_catalog.namespaces) {
        if (const Task *task = findTask(info.address); task && (!info.deleted || !known.contains(task)))
            known[task] = &info;
    }
    for (std::size_t i = 0; i < m_tasks.size() && m_watch.step(ImportStage::Planning, i, m_tasks.size()); ++i) {
        if (const Result<> planned = planTask(m_tasks[i], known[&m_tasks[i]]); !planned)
            LETO_CHECK(giveUp({&m_tasks[i]}, planned.error()));
    }
    return {};
}

Result<> Transfer::settle(const std::vector<Task *> &tasks, const Result<Receipt> &receipt)
{
    m_watch.step(ImportStage::Writing, m_written += tasks.front()->proposes ? 0 : tasks.size(), m_tasks.size());
    if (!receipt)
        return giveUp(tasks, receipt.error());
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        Task &task = *tasks[i];
        task.result.created = !task.exists();
        task.state.info.id = receipt->outcomes.at(i).namespaceId;
        task.state.info.address = receipt->outcomes.at(i).address;
        if (!task.proposes && (!task.entries.empty() || task.releasesEmpty())) {
            task.result.released = countEntries(task.entries);
            task.state.items.apply(std::exchange(task.entries, {}));
            task.state.info.itemCount = task.state.items.size();
            task.state.info.release = receipt->outcomes.at(i).release;
        }
    }
    return {};
}

/// Also creates the namespaces whose items will be proposed. Until their first release, clients cannot tell.
Result<> Transfer::release(bool overrides)
{
    std::map<std::string, std::vector<Task *>> groups;
    for (Task &task : m_tasks) {
        const bool releases = !task.proposes && (!task.entries.empty() || task.releasesEmpty());
        if (!task.failed && task.incoming->isOverride() == overrides && (releases || !task.exists())
            && !m_catalog.needsApproval(task.incoming->address))
            groups[environmentOf(task.incoming->address)].push_back(&task);
    }
    std::deque<std::pair<const std::vector<Task *> *, Reply<Receipt>>> inFlight;
    const auto settleDownTo = [&](std::size_t count) -> Result<> {
        for (; inFlight.size() > count; inFlight.pop_front())
            LETO_CHECK(settle(*inFlight.front().first, inFlight.front().second.takeResult()));
        return {};
    };
    for (const auto &[place, tasks] : groups) {
        if (m_watch.isCancelled())
            break;
        std::vector<ItemChangeSet> sets;
        Receipt expected;
        for (const Task *task : tasks) {
            sets.push_back(task->proposes ? creationOf(task->incoming->address) : task->changeSet());
            expected.outcomes.push_back({task->exists() ? task->state.info.id : newId(), task->incoming->address,
                                         sets.back().action(), task->state.info.release + 1});
        }
        if (m_options.dryRun)
            LETO_CHECK(settle(tasks, expected));
        else
            inFlight.emplace_back(&tasks, m_target.submit(changeOf(ImportMark, place, std::move(sets))));
        LETO_CHECK(settleDownTo(SubmitsInFlight));
    }
    return settleDownTo(0);
}

/// A name has to be public before another app has a namespace of that name.
Result<> Transfer::share()
{
    std::map<std::string, std::string> owners;
    for (const PublicNamespace &shared : m_catalog.publicNamespaces)
        owners.emplace(folded(shared.name), shared.app);
    std::set<std::string> tried;
    for (const Task &task : m_tasks) {
        const Incoming &incoming = *task.incoming;
        const std::string name = folded(incoming.address.name);
        if (task.failed || incoming.owner.empty() || incoming.isOverride() || m_watch.isCancelled()
            || (owners.contains(name) && sameName(owners[name], incoming.owner)) || !tried.insert(name).second)
            continue;
        const Result<> shared = m_options.dryRun
            ? Result<>()
            : m_target.call(request::SetPublic{incoming.owner, incoming.address.name}).takeResult();
        if (shared)
            owners[name] = incoming.owner;
        else
            remark(task, fill(QObject::tr("It has not been made public: %1"), shared.error().message));
    }
    for (Task &task : m_tasks) {
        const Incoming &incoming = *task.incoming;
        if (task.failed || !incoming.isOverride() || m_watch.isCancelled()
            || sameName(owners[folded(incoming.address.name)], incoming.owner))
            continue;
        const Failure failure =
            fail(ErrorKind::Conflict, QObject::tr("It overrides a public namespace of %1. Import that first"),
                 incoming.owner);
        LETO_CHECK(giveUp({&task}, failure.value()));
    }
    return {};
}

Result<> Transfer::compare()
{
    for (std::size_t i = 0; i < m_tasks.size() && m_watch.step(ImportStage::Comparing, i, m_tasks.size()); ++i) {
        Task &task = m_tasks[i];
        if (task.failed)
            continue;
        if (!m_options.dryRun && task.exists()) {
            LETO_TRY(state, m_target.read(task.state.info.id).takeResult());
            task.state = std::move(state);
        }
        // Clients fall back on the default cluster only from a namespace that has no release at all.
        const bool hides = m_isFromPortal && task.incoming->release == 0 && task.state.info.release != 0;
        task.state.items.apply(task.entries);
        if (const std::optional<QString> difference = findDifference(task.state.items, task.incoming->items))
            remark(task,
                   task.keepsEdits ? fill(QObject::tr("%1. Edits made in Leto were kept"), *difference) : *difference);
        else if (hides)
            remark(task, QObject::tr("It has a release in Leto, and none in Apollo"));
        else
            ++m_report.alike;
    }
    std::set<std::string> environments;
    for (const Task &task : m_tasks)
        environments.insert(folded(environmentOf(task.incoming->address)));
    for (const NamespaceInfo &info : m_catalog.within(m_options.scope)) {
        if (m_isFromPortal && !findTask(info.address) && environments.contains(folded(environmentOf(info.address))))
            m_report.remarks.push_back(
                {info.address.toString(), QObject::tr("Leto has it, and Apollo gave no such namespace")});
    }
    return {};
}

Result<ImportReport> Transfer::run()
{
    LETO_CHECK(plan());
    LETO_CHECK(release(false));
    LETO_CHECK(share());
    LETO_CHECK(release(true));
    LETO_CHECK(propose());
    LETO_CHECK(compare());
    for (Task &task : m_tasks)
        m_report.namespaces.push_back(std::move(task.result));
    return std::move(m_report);
}

} // namespace leto::importer
