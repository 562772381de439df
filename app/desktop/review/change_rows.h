#pragma once

#include "app/desktop/review/line_pairs.h"
#include "app/desktop/review/renames.h"

#include <QCoreApplication>

#include <optional>

namespace leto {

class ChangeModel;

struct ChangeRow {
    /// Remark is a sentence on the namespace; More stands for the rest of a long line diff. A Follower is a key that
    /// changes through an alias. Those come last in their set, and have the `ref` of its last entry.
    enum class Kind : std::uint8_t {
        Heading,
        Remark,
        Value,
        Line,
        More,
        Comment,
        Type,
        Place,
        Theirs,
        Fault,
        Follower
    };

    Kind kind;
    EntryRef ref;
    /// The first row of an entry, which has its key and tick box.
    bool leads = false;
    /// For a Line, see lineAt(); for a Follower, entryOf().
    std::uint32_t line = 0;

    bool isOfSet() const { return kind == Kind::Heading || kind == Kind::Remark; }
    bool isOfEntry() const { return !isOfSet() && kind != Kind::Follower; }
};

/// A model's change as rows of one height, and their texts: a heading for each namespace, a row for each entry, and
/// below that one for each further thing that the entry changes. A rename has the rows of its create.
class ChangeRows {
    Q_DECLARE_TR_FUNCTIONS(ChangeRows)

public:
    explicit ChangeRows(const ChangeModel &model) : m_model(model) {}

    void layOut();
    int size() const { return static_cast<int>(m_rows.size()); }
    const ChangeRow &operator[](int row) const { return m_rows[static_cast<std::size_t>(row)]; }
    const LinePair &lineAt(const ChangeRow &row) const { return m_lines[row.line]; }
    const Entry &entryOf(const ChangeRow &row) const;
    /// For a rename, the old key and the new.
    std::string keyOf(const ChangeRow &row) const;
    /// The entry's first row.
    int rowOf(EntryRef ref) const;

    /// What a row has in the Before or After column; nothing where that is absent.
    std::optional<std::string_view> textAt(const ChangeRow &row, int column) const;
    /// Whether the row has masks in place of values.
    bool isMasked(const ChangeRow &row) const;
    /// What shares the row of a value: the type, comment and place of a create or delete, and what a mask hides.
    QString asideOf(const ChangeRow &row) const;
    /// Which field the row shows, unless that is the value.
    QString labelOf(const ChangeRow &row) const;
    /// Set for a row that is one sentence across the columns.
    QString sentenceOf(const ChangeRow &row) const;

private:
    void addEntryRows(EntryRef ref, std::size_t &lineBudget);
    bool addLineRows(EntryRef ref, std::size_t &lineBudget);
    void placeHunk(EntryRef ref, std::vector<LinePair> &pairs);
    QString renameAside(EntryRef ref) const;

    const ChangeModel &m_model;
    std::vector<ChangeRow> m_rows;
    std::vector<LinePair> m_lines;
    /// While a set is laid out: the lines of its released text, if that is known, and how many its hunks have added.
    std::vector<std::string_view> m_textLines;
    std::ptrdiff_t m_addedLines = 0;
};

} // namespace leto
