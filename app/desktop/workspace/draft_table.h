#pragma once

#include "app/desktop/workspace/inherited_rows.h"
#include "app/desktop/workspace/row_faults.h"

namespace leto {

/// Unset if the order of the rows says where a row goes; otherwise its Entry::after.
using FollowedKey = std::optional<std::optional<std::string>>;

/// A row as a draft file holds it.
struct SavedRow {
    RowContent content;
    bool moved = false;
    /// What was wrong with a secret's value when it was sealed.
    QString sealedFault{};
    /// For a plain base that is saved sealed: the release that last changed it. 0 if that is not known.
    ReleaseNumber baseRelease = 0;
    /// See DraftTable::followedKey().
    FollowedKey followed{};

    bool operator==(const SavedRow &) const = default;
};

/// The base itself or, for a plain one that was sealed as of release `seenIn`, with its value back if no release has
/// changed that since.
ItemPtr reopenedBase(const ItemPtr &base, ReleaseNumber seenIn, const Row &released);

/// The rows of a namespace as the user has edited them, merged with a release. It may hold what a release may not, such
/// as empty or repeated keys.
class DraftTable : private RowList {
public:
    /// A table with no release under it yet. `saved` comes from savedRowsOf().
    explicit DraftTable(Address address, std::span<const SavedRow> saved = {}, DocumentForm form = {});

    const Address &address() const { return m_address; }
    const Snapshot &released() const { return m_released; }
    bool hasRelease() const { return m_hasRelease; }
    const RowList &rows() const { return *this; }
    using RowList::conflictCount, RowList::counts, RowList::find, RowList::idLimit, RowList::order, RowList::reserveRow,
        RowList::row, RowList::rowOf, RowList::vacatorOf;
    std::vector<Conflict> conflicts() const;
    /// Released rows may be out of their released order.
    bool isReordered() const { return m_reordered; }

    std::optional<DocumentKind> documentKind() const { return m_address.documentKind(m_form); }
    DocumentForm form() const { return m_form; }
    void setForm(DocumentForm form) { m_form = form; }
    /// Makes an id for a text row that is to change these released lines.
    RowId reserveText(Row released);
    /// Where the text of a document has put the key that a row adds.
    FollowedKey followedKey(RowId id) const;
    void setFollowedKey(RowId id, std::optional<std::string> key) { m_followedKeys[id] = std::move(key); }
    /// Whether an edit has touched a row whose name isPositional(), since the last call.
    bool takeTouchedPositions() { return std::exchange(m_touchedPositions, false); }

    /// What the public namespace holds, if this one overrides it.
    const Snapshot &inherited() const { return m_inherited.items(); }
    TableDelta setInherited(Snapshot inherited);
    /// As row(), order() and rowOf(), with the inherited items that no row overrides, and without text rows.
    const DraftRow &seen(RowId id) const { return m_inherited.seen(*this, id); }
    std::vector<RowId> seenOrder() const;
    RowId seenRowOf(std::string_view key) const;

    const DraftPolicy &policy() const { return m_faults.policy(); }
    void setPolicy(DraftPolicy policy) { m_faults.setPolicy(*this, std::move(policy)); }
    void setSealedFault(const Item &secret, const QString &fault) { m_faults.setSealedFault(secret, fault); }
    /// Returns whether they differ from the last.
    bool setRefusals(const Refusals &refusals) { return m_faults.setRefusals(refusals); }
    /// The row's edit cannot be written into the document's text.
    bool isRefused(RowId id) const { return !m_faults.refusalOf(row(id)).isEmpty(); }
    /// Why a cell blocks the submit; empty if it does not.
    QString faultOf(RowId id, Field field) const { return m_faults.of(*this, id, field); }
    /// The same for what a row might hold, leaving the other rows aside.
    QString faultOf(const RowContent &content, Field field) const { return m_faults.of(content, field); }
    std::optional<std::pair<RowId, Field>> firstFault() const { return m_faults.first(*this); }

    /// For the clear value of what is to be a secret. The error does not quote it.
    Result<> checkSecret(const Item &clear) const;
    /// Whether a value for the key must be sealed: the policy lists it, or its row holds a sealed value.
    bool isSecret(std::string_view key) const;
    bool mayHaveSecrets() const { return m_hasHeldSecrets || !policy().secretKeys.empty(); }

    /// Content whose base is not the released item is merged with that, or becomes a conflict.
    TableEdit apply(const TableEdit &edit, TableDelta &delta);
    /// Puts the edits on another release: those now true vanish, and those that clash become conflicts.
    TableDelta rebase(Snapshot released);

private:
    RowContent reconciled(RowContent content, const ItemPtr &theirs, bool isText) const;
    bool store(RowId id, DraftRow next);
    bool rebaseRow(RowId id, const Row &theirs, int position);
    std::vector<RowId> claimArrivedKeys(const Snapshot &released, TableDelta &delta);

    Address m_address;
    DocumentForm m_form;
    Snapshot m_released;
    std::unordered_map<RowId, std::optional<std::string>> m_followedKeys;
    RowFaults m_faults;
    InheritedRows m_inherited;
    bool m_reordered = false;
    bool m_hasRelease = false;
    bool m_touchedPositions = false;
    bool m_hasHeldSecrets = false;
};

} // namespace leto
