#pragma once

#include "app/desktop/workspace/draft_policy.h"
#include "app/desktop/workspace/draft_row.h"

#include <set>
#include <unordered_map>

namespace leto {

/// One step on a table. Applying it gives the step that undoes it.
struct TableEdit {
    struct Content {
        RowId row;
        RowContent content;
    };
    struct Place {
        RowId row;
        /// NoRow puts it first.
        RowId after;
    };

    std::vector<Content> contents{};
    /// Applied in their order.
    std::vector<Place> places{};

    bool isEmpty() const { return contents.empty() && places.empty(); }
};

/// What an edit or a rebase touched.
struct TableDelta {
    /// The rows whose content changed, those that came or went among them.
    std::vector<RowId> rows{};
    /// Rows came, went or changed places.
    bool reshaped = false;
    /// The release under the table changed.
    bool rebased = false;
};

/// A row as a draft file holds it.
struct SavedRow {
    RowContent content;
    bool moved = false;
    /// What was wrong with a secret's value when it was sealed.
    QString sealedFault{};
    /// For a plain base that is saved sealed: the release that last changed it. 0 if that is not known.
    ReleaseNumber baseRelease = 0;

    bool operator==(const SavedRow &) const = default;
};

/// The rows of a namespace as the user has edited them, over a release. It may hold what a release may not, such as
/// empty or repeated keys. Changing a row costs the same however many there are.
///
/// A row that ceases to exist keeps its id and place, with a null item, so that undo can bring it back.
class DraftTable {
public:
    /// A table with no release under it yet. `saved` comes from savedRows().
    explicit DraftTable(Address address, std::span<const SavedRow> saved = {});

    const Address &address() const { return m_address; }
    const Snapshot &released() const { return m_released; }

    const DraftRow &row(RowId id) const { return m_nodes[id].row; }
    /// One more than the largest id.
    RowId idLimit() const { return static_cast<RowId>(m_nodes.size()); }
    /// The rows that exist, deleted ones included, in order.
    std::vector<RowId> order() const;
    /// The row with the key: a live one, else a deleted one, else NoRow.
    RowId rowOf(std::string_view key) const;
    /// The row that gives up a released key, by being deleted or renamed; else NoRow.
    RowId vacatorOf(std::string_view key) const;
    /// What the key would hold after a submit; null if absent.
    ItemPtr find(std::string_view key) const;

    /// What the public namespace holds, if this one overrides it. Each of its keys has a row that does not exist, and
    /// that an edit brings into being as an override.
    const Snapshot &inherited() const { return m_inherited; }
    TableDelta setInherited(Snapshot inherited);
    /// As row(), order() and rowOf(), with the inherited items that no row overrides.
    const DraftRow &seen(RowId id) const;
    std::vector<RowId> seenOrder() const;
    RowId seenRowOf(std::string_view key) const;

    const DraftPolicy &policy() const { return m_policy; }
    /// Checks the changed rows again.
    void setPolicy(DraftPolicy policy);
    /// Whether a value for the key must be sealed: it is a secret in the draft, the release or the public namespace.
    bool isSecret(std::string_view key) const;
    bool hasSecrets() const;
    /// The value is checked first, since it cannot be afterwards. What is wrong with it is then a fault of its row.
    Result<ItemPtr> seal(const Item &clear);
    /// Seals the plain values that the edit gives to secrets.
    Result<> seal(TableEdit &edit);

    /// A rename counts as a create and a delete, a move as an update.
    EntryCounts counts() const { return m_counts; }
    std::size_t conflictCount() const { return m_conflicts; }
    std::vector<Conflict> conflicts() const;
    bool hasFaults() const;
    /// Why a cell blocks the submit; empty if it does not.
    QString faultOf(RowId id, Field field) const;
    /// The same for what a row might hold, leaving the other rows aside.
    QString faultOf(const RowContent &content, Field field) const;
    /// The first cell that has a fault.
    std::optional<std::pair<RowId, Field>> firstFault() const;

    /// With the fewest moves. An entry in conflict keeps the base that the user saw.
    std::vector<Entry> entries() const;
    /// The same, with the plain base of a key that becomes secret sealed too.
    std::vector<Entry> protectedEntries() const;
    /// The changed rows, and the few others that are needed to put them back in their places. `typed` stands in for
    /// its row, or goes last if that is NoRow. Empty if nothing is changed.
    std::vector<SavedRow> savedRows(const std::optional<TableEdit::Content> &typed = {}) const;

    /// The moves that take these rows back to their released places.
    std::vector<TableEdit::Place> releasedPlaces(std::span<const RowId> rows) const;

    /// Makes an id for a row that an edit will bring into being, after a given row or last.
    RowId reserveRow(std::optional<RowId> after = {});
    /// Content whose base is not the released item is merged with that, or becomes a conflict.
    TableEdit apply(const TableEdit &edit, TableDelta &delta);
    /// Puts the edits on another release: those now true vanish, and those that clash become conflicts.
    TableDelta rebase(Snapshot released);

private:
    struct Node {
        DraftRow row;
        RowId previous = NoRow;
        RowId next = NoRow;
        /// Of `row.released` in the release; -1 if there is none.
        int position = -1;
        bool malformed = false;
        /// Its place in m_standIns; -1 if it stands for no inherited item.
        int standIn = -1;

        /// Whether its key stays released, so that a change of place is a move and not part of a create.
        bool canMove() const { return position >= 0 && row.isLive() && row.base && !row.isRenamed(); }
        /// Whether its place is the release's to say.
        bool isAnchored() const { return position >= 0 && !row.moved && !row.isRenamed(); }
    };
    struct KeyUse {
        std::uint32_t liveCount = 0;
        /// The exclusive or of the live rows' ids, which is the id itself unless the key is repeated.
        RowId live = NoRow;
        RowId vacator = NoRow;
    };
    struct HiddenBase {
        ItemPtr plain{};
        ItemPtr sealed{};
        ReleaseNumber release = 0;
    };
    struct KeyHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view key) const { return std::hash<std::string_view>()(key); }
    };

    RowContent reconciled(RowContent content, const ItemPtr &theirs) const;
    void store(RowId id, RowContent content);
    void tally(RowId id, int sign);
    void index(RowId id, int sign);
    bool isRepeated(RowId id) const;
    bool hasCaseTwin(RowId id) const;
    bool dropsRequiredKey(RowId id) const;
    void indexCase(RowId id, int sign);
    void check(RowId id);
    QString sealedFaultOf(const Item &secret) const;
    void setSealedFault(const Item &secret, const QString &fault);
    ItemPtr hiddenBase(const ItemPtr &base, const ItemPtr &secret) const;
    void protect(SavedRow &saved) const;
    RowContent withOpenBase(RowContent content, const Row &theirs);
    bool keepStandIns(std::span<const RowId> rows);
    void link(RowId id, RowId after);
    void unlink(RowId id);
    void setMoved(RowId id, bool moved);
    void minimiseMoves();
    void flagStrayRows();
    std::vector<RowId> claimArrivedKeys(const Snapshot &released, TableDelta &delta);
    void followOrder(const std::vector<RowId> &owners);

    Address m_address;
    Snapshot m_released;
    /// Node 0 holds no row: it joins the last to the first.
    std::vector<Node> m_nodes;
    std::unordered_map<std::string, KeyUse, KeyHash, std::equal_to<>> m_keys;
    EntryCounts m_counts;
    std::size_t m_conflicts = 0;
    std::size_t m_malformed = 0;
    std::size_t m_repeats = 0;
    DraftPolicy m_policy;
    /// The live rows of each key in folded case, where the backend ignores case.
    std::unordered_map<QString, std::uint32_t> m_caselessKeys;
    std::size_t m_caseTwins = 0;
    /// The rows that give up a key which a rule requires. Another row may have taken it over.
    std::set<RowId> m_requiredVacators;
    /// By key.
    mutable std::unordered_map<std::string, HiddenBase> m_hiddenBases;
    /// By the nonce of the sealed value.
    std::unordered_map<std::string, QString> m_sealedFaults;
    Snapshot m_inherited;
    std::vector<DraftRow> m_standIns;
    /// By the inherited keys, past and present.
    std::unordered_map<std::string, RowId, KeyHash, std::equal_to<>> m_standInIds;
    /// Released rows may be out of their released order.
    bool m_reordered = false;
};

} // namespace leto
