#pragma once

#include "app/desktop/compare/compare_sheet.h"
#include "app/desktop/compare/joint_undo.h"

namespace leto {

/// A value that is being typed. It remembers what the user saw, so that a release which arrives meanwhile is merged
/// with the edit and never overwritten by it.
struct ValueEdit {
    SheetCell cell;
    DraftPtr draft;
    RowId id;
    /// For an absent key, an empty value with the comment and type that the key has elsewhere.
    RowContent seen;
    /// Null for an absent key.
    ItemPtr base;

    /// What an editor starts with: nothing, for a secret.
    std::string startText() const;
    /// Sealed if it is a secret; null if that failed.
    ItemPtr itemWith(std::string text) const;
    /// Has the text saved with the draft until stop().
    void noteTyping(std::string text) const;
    void stop() const;
};

struct Push {
    SheetCell from;
    int to;
};

/// Turns gestures on a sheet into edits of its drafts, each one undo step. Columns that are read-only stay as they are.
class SheetEditor {
public:
    explicit SheetEditor(const CompareSheet &sheet) : m_sheet(sheet) {}

    /// Those that would change their target.
    std::vector<Push> effective(std::vector<Push> pushes) const;
    /// Carries value, comment and type, or absence. `pushes` are in the order of their rows.
    void push(const std::vector<Push> &pushes);
    /// Gives a document's column this text.
    void setText(int column, std::string text);
    /// Deletes the keys or, if their drafts delete them all, restores them.
    void toggleDeleted(std::span<const SheetCell> cells);
    void revert(std::span<const SheetCell> cells);
    void setValues(std::span<const SheetCell> cells, const std::string &value);
    void discard();

    ValueEdit beginEdit(SheetCell cell) const;
    /// The other cells get the same text.
    void finishEdit(const ValueEdit &edit, const std::string &text, std::span<const SheetCell> others = {});

    JointUndo &undoSteps() { return m_undo; }
    /// See JointUndo::undo().
    void undo(const DraftPtr &otherwise) { m_undo.undo(otherwise); }
    void redo() { m_undo.redo(); }
    /// Of the columns on show, each once.
    std::vector<DraftPtr> drafts() const;

private:
    using EntriesByColumn = std::map<int, std::vector<Entry>>;

    /// What a push makes of its target, which holds `current`.
    ItemPtr carried(const Push &push, const ItemPtr &current) const;
    ItemPtr withValue(SheetCell cell, std::string value) const;
    bool isSecretElsewhere(SheetCell cell) const;
    void apply(const QString &label, EntriesByColumn entries, Origin origin = Origin::Edit);

    const CompareSheet &m_sheet;
    JointUndo m_undo;
};

} // namespace leto
