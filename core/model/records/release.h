#pragma once

#include "core/model/change/finding.h"
#include "core/model/items/snapshot.h"

#include <map>

namespace leto {

/// What history says about a release. Number 0 is the empty state of a namespace before its first release.
struct Release {
    ReleaseNumber number = 0;
    std::string author{};
    Time time{};
    std::string title{};
    Origin origin = Origin::Edit;
    std::string changeId{};
    std::string fingerprint{};
    EntryCounts counts{};
    /// The reason that an admin gave for releasing without the required approval; otherwise empty.
    std::string emergency{};
    /// Who released the author's proposal; empty if the author submitted directly.
    std::string releasedBy{};
    /// The person that an Open API call named. Nothing vouches for it.
    std::string onBehalfOf{};
    /// Who had approved the proposal when it was released.
    std::vector<std::string> approvers{};

    bool operator==(const Release &) const = default;
};

struct NamespaceInfo {
    /// Immutable. A namespace created later at the same address has another.
    std::string id;
    Address address;
    /// The current release; 0 if there is none yet.
    ReleaseNumber release = 0;
    std::size_t itemCount = 0;
    /// Of its last release, gray step, creation, deletion or restoration.
    Revision revision = 0;
    /// A deleted namespace keeps its log, and can be read by id and restored.
    bool deleted = false;
    /// The revision that created its app. It tells an app from an earlier, deleted one of the same name.
    Revision appEpoch = 0;
    /// The revision that sent its gray change; 0 if it has none.
    Revision gray = 0;
    DocumentForm form{};

    std::optional<DocumentKind> documentKind() const { return address.documentKind(form); }
    bool operator==(const NamespaceInfo &) const = default;
};

/// For each key of a document, the release that last changed it. A key that is not listed is older than that record.
using KeyStamps = std::map<std::string, StampPtr, std::less<>>;

/// A namespace at one of its releases.
struct NamespaceState {
    NamespaceInfo info;
    Release release;
    /// Of a document, Document::stored(). See keysOf() for its keys.
    Snapshot items;
    std::shared_ptr<const KeyStamps> keyStamps{};
    /// Why no edit of it can be released, as a sentence. Only a file that is kept outside Leto has a reason.
    QString whyReadOnly{};
};

struct HistoryQuery {
    std::string namespaceId;
    /// If set, only releases that created, changed, moved or deleted this key.
    std::optional<std::string> key{};
    /// If set, only releases below this number: the next page.
    std::optional<ReleaseNumber> before{};
    std::size_t limit = 200;
};

struct HistoryRecord {
    Release release;
    /// What the release did to the key that was asked about.
    std::optional<Entry> entry{};
    /// The page ends here because of its bytes, and there may be older releases.
    bool endsPageEarly = false;
};

/// What a submit did to one namespace.
struct Outcome {
    std::string namespaceId;
    Address address;
    NamespaceAction action = NamespaceAction::Edit;
    /// The current release afterwards.
    ReleaseNumber release = 0;
    /// False when the set had no effect on the items.
    bool released = false;
    EntryCounts counts{};
    /// Set if a gray change was sent, ended or trimmed.
    std::optional<GrayAction> gray{};

    bool hadEffect() const { return released || gray || action != NamespaceAction::Edit; }
    bool operator==(const Outcome &) const = default;
};

struct Receipt {
    std::string changeId;
    std::string fingerprint;
    Revision revision = 0;
    /// The change had been submitted before: this is the first result, and nothing was written.
    bool repeated = false;
    /// One for each set of the change, in its order.
    std::vector<Outcome> outcomes{};
    std::vector<Finding> findings{};
};

/// What a submit would do now.
struct Preview {
    /// For each set of the change, in its order, the entries that would have an effect, based on the current release.
    /// An entry that is neither here nor in `conflicts` is already true.
    std::vector<ItemChangeSet> sets{};
    std::vector<Conflict> conflicts{};
    /// The change has been submitted already, with this result.
    std::optional<Receipt> submitted{};
    /// Those that need consent come first.
    std::vector<Finding> findings{};
};

} // namespace leto
