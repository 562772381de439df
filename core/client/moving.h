#pragma once

#include "core/client/comparing.h"

namespace leto {

struct Move {
    /// It has no sets if the target has everything already.
    Change change;
    /// A sentence for each thing that does not come along, or will not work as it did.
    std::vector<std::string> notes{};
};

/// The promotion of every namespace in the scope to the same address in another store. Marks do not count, since no
/// value changes its environment. It blocks.
Result<Move> composeMove(Backend &source, const Connected &target, const Scope &scope);

} // namespace leto
