#pragma once

#include "core/document/document.h"
#include "core/model/change/gray.h"
#include "core/service/open_api/base_entries.h"
#include "core/service/open_api/script_call.h"
#include "core/store/tables/open_tables.h"

namespace leto::service::open_api {

/// What a stored draft's id is made of.
struct DraftName {
    std::string namespaceId;
    bool isBranch = false;
    std::string tokenHash{};

    static DraftName of(const store::OpenDraft &draft);
    std::string id() const { return namespaceId + (isBranch ? '~' : '/') + tokenHash; }
};

/// What a script sees of stored items: of a document, its text alone, with a placeholder for each secret.
Snapshot shownItems(const NamespaceInfo &info, const Snapshot &stored);

/// What stands in for Apollo's working copy: the calling token's unreleased edits of one namespace or branch.
///
/// They live in a proposal. Revising one costs what it holds, so an edit is first stored as a row of its own, and a
/// large proposal takes the rows in when the script pauses or releases. A branch keeps its rows until it is released,
/// because they are laid over a gray change that others can alter meanwhile.
class ScriptDraft {
public:
    static Result<ScriptDraft> load(const ScriptCall &script, Target target);
    /// Fails unless the caller has the role there. A branch must exist.
    static Result<ScriptDraft> at(const ScriptCall &script, const Path &path, Role role);

    const Target &target() const { return m_target; }
    const Snapshot &released() const { return m_released; }
    /// Only for a branch.
    const Audience &audience() const { return m_audience; }
    /// A branch exists for everyone while there is a gray change, and before that for the token that began it.
    bool exists() const { return !m_target.isBranch || m_target.info.gray != 0 || m_isStored; }
    /// The open one.
    const std::optional<Proposal> &proposal() const { return m_proposal; }
    /// Whether its proposal has been released by other means since the token's last call.
    bool wasReleased() const { return m_wasReleased; }

    /// What the token's reads show. A branch has only the keys that it sets. A document has only DocumentKey, also if
    /// its proposal or gray change was made by key.
    Result<Row> find(std::string_view key) const;
    Result<Snapshot> items() const;
    Result<std::vector<Entry>> entries() const;
    /// Whether a release has changed the key in another way since the token edited it.
    Result<bool> isContested(std::string_view key) const;

    /// Null deletes the key. The edit is based on the current release, so it ends any conflict. A plain value is
    /// sealed if the key is secret.
    Result<> put(const std::string &key, ItemPtr wanted);
    /// Makes the key follow the release again.
    Result<> unset(const std::string &key);
    /// Begins a branch that has no gray change yet, or gives it other rules.
    Result<> begin(const Audience &audience);

    /// Brings the proposal up to date: makes it, revises it or, if nothing is left to do, withdraws it. If the edits
    /// conflict or break a rule, they are kept and the proposal stays as it was.
    Result<> propose(const std::string &title = {});
    /// As propose(), for a caller who will hear of a conflict or a broken rule when it releases.
    Result<> proposeIfPossible();
    /// Forgets the draft, and withdraws its proposal if that is still open.
    Result<> discard();

private:
    ScriptDraft(const ScriptCall &script, Target target) : m_script(script), m_target(std::move(target)) {}

    Result<> loadProposal();
    Result<> loadBranch();
    Result<std::shared_ptr<const BaseEntries>> baseOf(const Proposal &proposal) const;
    Result<std::optional<Entry>> entryOf(std::string_view key) const;
    StampPtr stamp() const;
    Result<Row> findText() const;
    Result<Document> shownDocument(std::span<const Entry> all) const;
    Result<> putText(ItemPtr wanted);
    Result<std::vector<Entry>> admit(std::vector<Entry> given) const;
    Result<> replaceEntries(std::vector<Entry> wanted);
    Result<> settle();
    Result<> write(std::span<const store::OpenEdit> edits);
    Result<> sealStoredEdits();
    Result<std::optional<Change>> makeChange() const;
    Result<> withdraw();
    Result<> save();

    const ScriptCall &m_script;
    Target m_target;
    Snapshot m_released;
    store::OpenDraft m_row;
    bool m_isStored = false;
    std::optional<Proposal> m_proposal;
    /// The proposal that the stored draft names, if that has been closed in the window.
    std::optional<Proposal> m_closed;
    bool m_wasReleased = false;
    /// Stored edits up to this write went with the closed proposal.
    std::int64_t m_spent = 0;
    std::shared_ptr<const BaseEntries> m_base = std::make_shared<const BaseEntries>();
    Audience m_audience;
};

} // namespace leto::service::open_api
