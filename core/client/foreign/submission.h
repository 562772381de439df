#pragma once

#include "core/client/capabilities.h"
#include "core/model/records/release.h"

namespace leto::foreign {

/// These stores have no ids that outlast a deletion, so the address stands in.
std::string idOf(const Address &address);

/// Gives the address the letter case of a known one, for as many parts from the start as they share.
void takeSpelling(Address &address, const Address &known);

/// One set of a change, merged with what the store holds but not yet written.
struct Step {
    /// As it was found. If it is to be created, as it will be but with no release.
    NamespaceInfo info{};
    NamespaceAction action = NamespaceAction::Edit;
    /// The action is still to be carried out.
    bool acts = false;
    /// Those that have an effect, based on the current release.
    std::vector<Entry> entries{};
    /// What the release is to hold.
    Snapshot target{};
    bool releases = false;
    /// The store has this very change already, as the release that `info` names.
    bool isDone = false;
    std::vector<Conflict> conflicts{};

    bool needsWriting() const { return !isDone && (acts || releases); }
};

/// What a step's entries bring in by themselves.
std::vector<Finding> findingsIn(const Step &step, Origin origin);

/// Calls `attempt` until it returns true, with a pause that grows. False if it never did: see alwaysOvertaken().
Result<bool> repeatWhileOvertaken(const std::function<Result<bool>()> &attempt);
Error alwaysOvertaken();

/// One change on its way to a store that cannot merge: it is merged here, written, and merged again if someone else
/// was quicker. A subclass speaks the store's protocol.
class Submission {
public:
    virtual ~Submission() = default;
    Q_DISABLE_COPY_MOVE(Submission)

    Result<Preview> preview();
    /// After a failure, the error says exactly what has been written.
    Result<Receipt> submit(const Consent &accept);

protected:
    /// Overtaken means that a guard has stopped a write, because what was merged with is no longer current.
    enum class Landing { Landed, Overtaken };

    Submission(const Change &change, Capabilities capabilities);

    /// Reads the store, and makes a step for each set that is not written yet.
    virtual Result<> merge() = 0;
    virtual const Step &step(std::size_t index) const = 0;
    /// Of the steps that are not written yet.
    virtual Result<std::vector<Finding>> findings() = 0;
    /// Refuses what would overwrite the work of others.
    virtual Result<> checkClear() const;
    /// Writes and verifies the steps. If some may have been written, it fails through abandon().
    virtual Result<Landing> write() = 0;
    /// Takes back what was written for a step that was not released. Says what remains, if anything does.
    virtual std::optional<QString> undo(std::size_t /*index*/) { return std::nullopt; }
    /// What else abandon() has to say. `isClean` means that nothing remains of any step.
    virtual QStringList remarks(const Error & /*cause*/, bool /*isClean*/) const { return {}; }

    const Change &change() const { return m_change; }
    const std::string &changeFingerprint() const { return m_fingerprint; }
    std::size_t stepCount() const { return m_change.sets.size(); }
    /// The change's own, or else a suggested one.
    std::string title() const;
    std::vector<Conflict> conflicts() const;

    void noteWritten(std::size_t index, ReleaseNumber release) { m_written[index] = release; }
    bool isWritten(std::size_t index) const { return m_written[index].has_value(); }
    /// Undoes what it can, and gives the cause with what has been written and what remains.
    Failure abandon(Error cause);
    /// The same, for a cause that concerns one step.
    Failure abandon(std::size_t index, const Error &cause);

private:
    Result<> validate() const;
    /// Merges, and refuses the change unless it can be written.
    Result<std::vector<Finding>> prepare(const Consent &accept);
    bool isRepeated() const;
    Receipt receipt() const;

    const Change &m_change;
    const Capabilities m_capabilities;
    std::string m_fingerprint;
    /// For each step that has been written, the current release afterwards.
    std::vector<std::optional<ReleaseNumber>> m_written;
};

} // namespace leto::foreign
