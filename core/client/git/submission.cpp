#include "core/client/git/submission.h"

#include "core/checks/rule_editing.h"
#include "core/client/git/timeline.h"
#include "core/document/document.h"
#include "core/model/change/target.h"

namespace leto::git {

Submission::Submission(Repository &repository, Tree::Ptr tree, const Change &change, Capabilities capabilities)
    : foreign::Submission(change, std::move(capabilities)), m_repository(repository), m_tree(std::move(tree))
{
}

Result<Receipt> Submission::release(const Consent &accept)
{
    LETO_TRY(receipt, submit(accept));
    LETO_TRY(now, m_repository.known());
    receipt.changeId = m_commit.empty() ? receipt.changeId : m_commit;
    const std::optional<std::size_t> commit = now->log().findChange(change().id);
    receipt.revision = commit ? now->revisionOf(*commit) : now->revision();
    return std::move(receipt);
}

Result<Proposal> Submission::propose(const Consent &accept)
{
    m_proposal.emplace();
    LETO_TRY(receipt, submit(accept));
    if (receipt.repeated)
        return fail(ErrorKind::Conflict, QObject::tr("This change has been released already"));
    if (m_proposal->branch.empty())
        return fail(ErrorKind::Invalid, QObject::tr("There is nothing to propose: the change has no effect"));
    m_proposal->fingerprint = receipt.fingerprint;
    m_proposal->findings = std::move(receipt.findings);
    return *m_proposal;
}

/// Makes the steps that the commit has taken already.
Result<> Submission::recall(std::size_t commit)
{
    const Release earlier = m_tree->log().commits()[commit].toRelease();
    if (earlier.fingerprint != changeFingerprint())
        return refuseReusedId(change());
    m_commit = earlier.changeId;
    const ChangeRecord record = Timeline(m_repository, m_tree).recordOf(commit);
    for (const ItemChangeSet &set : change().sets) {
        const File *file = m_tree->find(foreign::idOf(set.address));
        foreign::TextStep &done = m_steps.emplace_back();
        done.info = file ? file->info : NamespaceInfo{foreign::idOf(set.address), set.address};
        done.info.release = file ? file->releaseAt(commit) : 0;
        done.isDone = true;
        if (const auto outcome = std::ranges::find(record.outcomes, done.info.id, &Outcome::namespaceId);
            outcome != record.outcomes.end()) {
            done.action = outcome->action;
            done.releases = outcome->released;
            done.entries = set.entries;
        }
    }
    return {};
}

Result<> Submission::merge()
{
    LETO_CHECK(checkStore(change(), m_tree->storeId()));
    LETO_CHECK(m_tree->requireLayout());
    LETO_CHECK(m_tree->team());
    m_steps.clear();
    if (const std::optional<std::size_t> commit = m_tree->log().findChange(change().id))
        return recall(*commit);
    for (ItemChangeSet set : change().sets) {
        const File *file = m_tree->find(foreign::idOf(set.address));
        if (set.is<kind::Create>())
            set.address = m_tree->respelt(set.address);
        LETO_TRY(texts, file ? m_repository.textsOf({&file, 1}) : std::vector<std::string>(1));
        LETO_TRY(merged, foreign::mergeText(set, file ? &file->info : nullptr, texts[0], change().origin));
        if (!merged.conflicts.empty() && file)
            m_repository.historyOf(m_tree, *file).stamp(merged.conflicts);
        LETO_CHECK(enforceRules(merged));
        // A file that comes back with its last text makes no release.
        if (merged.action == NamespaceAction::Create && file && merged.text == texts[0])
            merged.releases = false;
        m_steps.push_back(std::move(merged));
    }
    LETO_CHECK(findPaths());
    return refuseFiltered();
}

Result<> Submission::findPaths()
{
    std::vector<NamespaceInfo> created;
    for (const foreign::TextStep &each : m_steps) {
        if (each.action == NamespaceAction::Create)
            created.push_back(each.info);
    }
    LETO_TRY(fresh, m_tree->map().pathsFor(created));
    m_paths.clear();
    for (std::size_t taken = 0; const foreign::TextStep &each : m_steps) {
        m_paths.push_back(each.action == NamespaceAction::Create ? fresh[taken++]
                                                                 : std::string(m_tree->find(each.info.id)->path));
        if (each.acts && each.action != NamespaceAction::Delete)
            LETO_CHECK(m_tree->checkFree(m_paths.back()));
    }
    return {};
}

/// Leto runs no filter, so it would commit in clear what git-crypt is meant to encrypt.
Result<> Submission::refuseFiltered() const
{
    std::vector<std::string> written;
    for (std::size_t i = 0; i < m_steps.size(); ++i) {
        if (!m_steps[i].entries.empty())
            written.push_back(m_paths[i]);
    }
    std::vector<std::string_view> blobs;
    for (const auto &[path, edits] : m_tree->log().files()) {
        if (const FileEdit &last = m_tree->log().edit(edits.back()); path.ends_with(".gitattributes") && last.isText())
            blobs.push_back(last.blob);
    }
    LETO_TRY(attributes, m_repository.program().readBlobs(blobs));
    if (std::ranges::none_of(attributes,
                             [](const std::string &text) { return text.find("filter") != std::string::npos; }))
        return {};
    LETO_TRY(filtered, m_repository.program().findFilters(m_tree->log().tip().commit, written));
    if (filtered.empty())
        return {};
    return fail(ErrorKind::Invalid,
                QObject::tr("%1 is read-only: the repository sends it through the filter %2, which Leto does not run"),
                filtered.front().first, inQuotes(filtered.front().second));
}

Result<> Submission::enforceRules(const foreign::TextStep &step) const
{
    const RuleSet rules(m_tree->team()->rules, step.info.address);
    if (rules.isEmpty() || step.entries.empty())
        return {};
    const std::optional<DocumentKind> kind = step.info.documentKind();
    const Document before = kind ? Document(*kind, step.before) : Document();
    const Document after = kind ? Document(*kind, step.target) : Document();
    LETO_TRY(breaches,
             kind ? rules.checkEntries(foreign::entriesBetween({}, before.keys(), after.keys()), before, after, {})
                  : rules.checkEntries(step.entries));
    addLines(breaches, after);
    return breaches.empty() ? Result<>() : refuseBreaches(breaches);
}

Result<std::vector<Finding>> Submission::findings()
{
    std::vector<Finding> all;
    for (const foreign::TextStep &each : m_steps) {
        if (each.needsWriting())
            std::ranges::move(foreign::findingsInText(each, change().origin), std::back_inserter(all));
    }
    return all;
}

NewCommit Submission::newCommit() const
{
    NewCommit commit{.title = title(), .body = toUtf8(toQString(change().description).trimmed())};
    commit.body += (commit.body.empty() ? "" : "\n\n") + trailerOf(change(), changeFingerprint());
    for (std::size_t i = 0; i < m_steps.size(); ++i) {
        if (m_steps[i].needsWriting())
            commit.writes.push_back(
                {m_paths[i],
                 m_steps[i].action == NamespaceAction::Delete ? std::nullopt : std::optional(m_steps[i].text)});
    }
    return commit;
}

Result<Submission::Landing> Submission::write()
{
    NewCommit commit = newCommit();
    if (commit.writes.empty())
        return Landing::Landed;
    Committer committer(m_repository, m_tree, std::move(commit));
    if (m_proposal) {
        LETO_TRY(proposal, committer.pushAside());
        m_proposal = std::move(proposal);
        return Landing::Landed;
    }
    Result<std::optional<std::string>> pushed = committer.pushToBranch();
    if (!pushed && pushed.error().kind == ErrorKind::OutcomeUnknown)
        pushed.error().message +=
            u'\n' + QObject::tr("The commit may or may not have arrived. Submitting the same change again is safe.");
    else if (!pushed && !pushed.error().proposal)
        return abandon(pushed.error());
    LETO_CHECK(pushed);
    if (!*pushed) {
        LETO_TRY(now, m_repository.known());
        m_tree = std::move(now);
        return Landing::Overtaken;
    }
    m_commit = **pushed;
    for (std::size_t i = 0; i < m_steps.size(); ++i)
        noteWritten(i, m_steps[i].info.release + (m_steps[i].releases ? 1 : 0));
    return Landing::Landed;
}

} // namespace leto::git
