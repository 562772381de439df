#pragma once

#include "app/desktop/workspace/draft.h"

class QUndoCommand;

namespace leto {

/// Makes one undo step of a gesture that edits several drafts. The steps themselves stay in each draft's own stack,
/// which other pages use too.
class JointUndo {
public:
    /// `edit` adds at most one step to each of the drafts.
    void record(const std::vector<DraftPtr> &drafts, const std::function<void()> &edit);

    /// Takes back the last gesture. A step that another page has laid on top of it goes first; once no gesture is left,
    /// it is the last step of `otherwise`, which may be null.
    void undo(const DraftPtr &otherwise);
    void redo();

private:
    struct Part {
        DraftPtr draft;
        /// The stack's index just after the step.
        int index;
        const QUndoCommand *command;

        /// The stack still holds the step, done or undone.
        bool isKept() const;
        /// How many later steps are done; negative if it is undone itself.
        int depth() const;
    };
    using Gesture = std::vector<Part>;

    static Part lastStepOf(const DraftPtr &draft);

    std::vector<Gesture> m_done;
    std::vector<Gesture> m_undone;
};

} // namespace leto
