#include "app/desktop/compare/joint_undo.h"

#include <QUndoStack>

namespace leto {

bool JointUndo::Part::isKept() const
{
    return draft->undoStack()->command(index - 1) == command;
}

int JointUndo::Part::depth() const
{
    return draft->undoStack()->index() - index;
}

JointUndo::Part JointUndo::lastStepOf(const DraftPtr &draft)
{
    const QUndoStack &stack = *draft->undoStack();
    return {draft, stack.index(), stack.command(stack.index() - 1)};
}

void JointUndo::record(const std::vector<DraftPtr> &drafts, const std::function<void()> &edit)
{
    Gesture before;
    std::ranges::transform(drafts, std::back_inserter(before), lastStepOf);
    edit();
    Gesture gesture;
    for (const Part &part : before) {
        if (part.depth() > 0)
            gesture.push_back(lastStepOf(part.draft));
    }
    if (gesture.empty())
        return;
    m_done.push_back(std::move(gesture));
    m_undone.clear();
}

void JointUndo::undo(const DraftPtr &otherwise)
{
    for (Gesture &gesture : m_done)
        std::erase_if(gesture, [](const Part &part) { return !part.isKept() || part.depth() < 0; });
    std::erase_if(m_done, [](const Gesture &gesture) { return gesture.empty(); });

    Gesture gesture;
    if (m_done.empty()) {
        if (!otherwise || !otherwise->undoStack()->canUndo())
            return;
        gesture = {lastStepOf(otherwise)};
    } else if (const auto covered = std::ranges::find_if(m_done.back(), &Part::depth); covered != m_done.back().end()) {
        gesture = {lastStepOf(covered->draft)};
    } else {
        gesture = std::move(m_done.back());
        m_done.pop_back();
    }
    for (const Part &part : gesture)
        part.draft->undoStack()->undo();
    m_undone.push_back(std::move(gesture));
}

void JointUndo::redo()
{
    if (m_undone.empty())
        return;
    m_done.push_back(std::move(m_undone.back()));
    m_undone.pop_back();
    for (const Part &part : m_done.back()) {
        if (part.isKept() && part.depth() == -1)
            part.draft->undoStack()->redo();
    }
}

} // namespace leto
