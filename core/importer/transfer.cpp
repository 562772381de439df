#include "core/importer/transfer.h"

#include "core/document/document.h"
#include "core/importer/cut_over.h"
#include "core/importer/proposer.h"
#include "core/importer/public_names.h"
#include "core/importer/reconcile.h"
#include "core/model/change/compose.h"
#include "core/model/change/validate.h"

#include <deque>

namespace leto::importer {
namespace {

/// Enough for the store to commit several changes at once, and few enough for cancelling to be quick.
constexpr std::size_t SubmitsInFlight = 8;

/// What the store would refuse, found here so that it does not take other namespaces with it.
Result<> checkImportable(const ItemChangeSet &set)
{
    LETO_CHECK(validateChange({.id = "import", .sets = {set}}));
    const std::optional<DocumentKind> kind = set.documentKind();
    for (const Entry &entry : kind ? std::span(set.entries) : std::span<Entry>()) {
        if (entry.key() != DocumentKey)
            return fail(ErrorKind::Invalid, QObject::tr("It is a document, and has the item %1 beside its text"),
                        inQuotes(entry.key()));
        const Document document = Document::ofText(*kind, entry.wanted ? entry.wanted->value.plainOrEmpty() : "");
        if (document.fault())
            return failAt(*document.fault());
    }
    return {};
}

} // namespace

Result<> Transfer::planTask(Task &task, const NamespaceInfo *info)
{
    const Incoming &incoming = *task.incoming;
    if (info && info->deleted && !m_state.options.overwrite)
        return fail(ErrorKind::Conflict, QObject::tr("It has been deleted in Leto"));
    if (info && !info->deleted && info->form.isChosen)
        return fail(ErrorKind::Conflict, QObject::tr("It is a document in Leto, and a table in Apollo"));
    if (info && !info->deleted) {
        LETO_TRY(state, m_state.target.read(info->id).takeResult());
        task.state = std::move(state);
    }
    if (task.state.items != incoming.items) {
        LETO_TRY(imported,
                 m_state.options.overwrite ? Imported{task.state.items} : findImported(m_state.target, task.state));
        task.entries = reconcile(imported, task.state, incoming.items);
        task.keepsEdits = !imported.ownReleases.empty();
    }
    task.proposes =
        !(m_state.isFromPortal || m_state.options.release) || m_state.catalog.needsApproval(incoming.address);
    return checkImportable(task.changeSet());
}

Result<> Transfer::plan()
{
    LETO_CHECK(m_state.readCatalog());
    std::unordered_map<const Task *, const NamespaceInfo *> known;
    for (const NamespaceInfo &info : m_state.catalog.namespaces) {
        if (const Task *task = m_state.findTask(info.address); task && (!info.deleted || !known.contains(task)))
            known[task] = &info;
    }
    for (std::size_t i = 0;
         i < m_state.tasks.size() && m_state.watch.step(ImportStage::Planning, i, m_state.tasks.size()); ++i) {
        if (const Result<> planned = planTask(m_state.tasks[i], known[&m_state.tasks[i]]); !planned)
            LETO_CHECK(m_state.giveUp({&m_state.tasks[i]}, planned.error()));
    }
    return {};
}

Result<> Transfer::settle(const std::vector<Task *> &tasks, const Result<Receipt> &receipt)
{
    m_state.countWritten(tasks.front()->proposes ? 0 : tasks.size());
    if (!receipt)
        return m_state.giveUp(tasks, receipt.error());
    m_state.addFindings(receipt->findings);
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
    for (Task &task : m_state.tasks) {
        const bool releases = !task.proposes && (!task.entries.empty() || task.releasesEmpty());
        if (!task.failed && task.incoming->isOverride() == overrides && (releases || !task.exists())
            && !m_state.catalog.needsApproval(task.incoming->address))
            groups[environmentOf(task.incoming->address)].push_back(&task);
    }
    std::deque<std::pair<const std::vector<Task *> *, Reply<Receipt>>> inFlight;
    const auto settleDownTo = [&](std::size_t count) -> Result<> {
        for (; inFlight.size() > count; inFlight.pop_front())
            LETO_CHECK(settle(*inFlight.front().first, inFlight.front().second.takeResult()));
        return {};
    };
    for (const auto &[place, tasks] : groups) {
        if (m_state.watch.isCancelled())
            break;
        std::vector<ItemChangeSet> sets;
        Receipt expected;
        for (const Task *task : tasks) {
            sets.push_back(task->proposes ? wholeTextCreationOf(task->incoming->address) : task->changeSet());
            expected.outcomes.push_back({task->exists() ? task->state.info.id : newId(), task->incoming->address,
                                         sets.back().action(), task->state.info.release + 1});
        }
        if (m_state.options.dryRun)
            LETO_CHECK(settle(tasks, expected));
        else
            inFlight.emplace_back(&tasks,
                                  m_state.target.call(request::Submit{
                                      m_state.changeOf(ImportMark, place, std::move(sets)), {}, Consent::automatic()}));
        LETO_CHECK(settleDownTo(SubmitsInFlight));
    }
    return settleDownTo(0);
}

Result<> Transfer::compare()
{
    for (std::size_t i = 0;
         i < m_state.tasks.size() && m_state.watch.step(ImportStage::Comparing, i, m_state.tasks.size()); ++i) {
        Task &task = m_state.tasks[i];
        if (task.failed)
            continue;
        if (!m_state.options.dryRun && task.exists()) {
            LETO_TRY(state, m_state.target.read(task.state.info.id).takeResult());
            task.state = std::move(state);
        }
        // Clients fall back on the default cluster only from a namespace that has no release at all.
        const bool hides = m_state.isFromPortal && task.incoming->release == 0 && task.state.info.release != 0;
        task.state.items.apply(task.entries);
        if (const std::optional<QString> difference = findDifference(task.state.items, task.incoming->items))
            m_state.remark(task,
                           task.keepsEdits ? fill(QObject::tr("%1. Edits made in Leto were kept"), *difference)
                                           : *difference);
        else if (hides)
            m_state.remark(task, QObject::tr("It has a release in Leto, and none in Apollo"));
        else
            ++m_state.report.alike;
    }
    return m_state.isFromPortal ? noteWhatApolloLacks() : Result<>();
}

Result<> Transfer::noteWhatApolloLacks()
{
    std::set<std::string> apps;
    std::set<std::string> environments;
    for (const Task &task : m_state.tasks) {
        apps.insert(folded(task.incoming->address.app));
        environments.insert(folded(environmentOf(task.incoming->address)));
    }
    std::set<std::string> hidden;
    for (const NamespaceInfo &info : m_state.catalog.within(m_state.options.scope)) {
        const std::string environment = environmentOf(info.address);
        if (m_state.findTask(info.address) || !apps.contains(folded(info.address.app)) || hidden.contains(environment))
            continue;
        if (environments.contains(folded(environment))) {
            m_state.report.remarks.push_back(
                {info.address.toString(), QObject::tr("Leto has it, and Apollo gave no such namespace")});
            continue;
        }
        LETO_TRY(first, m_state.target.history({.namespaceId = info.id, .before = 2}).takeResult());
        if (!first.empty() && first.front().release.changeId.starts_with(ImportMark)) {
            hidden.insert(environment);
            m_state.report.remarks.push_back({environment,
                                              QObject::tr("An earlier import brought it, and Apollo no longer lists "
                                                          "it. The portal may be unable to reach this environment"),
                                              true});
        }
    }
    return {};
}

Result<ImportReport> Transfer::run()
{
    LETO_CHECK(plan());
    LETO_CHECK(release(false));
    LETO_CHECK(makeNamesPublic(m_state));
    LETO_CHECK(release(true));
    LETO_CHECK(Proposer(m_state).run());
    LETO_CHECK(compare());
    LETO_CHECK(bringBranches(m_state));
    LETO_CHECK(bringAccessKeys(m_state, m_accessKeys));
    for (Task &task : m_state.tasks)
        m_state.report.namespaces.push_back(std::move(task.result));
    return std::move(m_state.report);
}

} // namespace leto::importer
