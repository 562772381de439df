#pragma once

#include "core/model/snapshot.h"

namespace leto {

enum class MistakeKind { CaseTwin, StraySpace, InvisibleCharacter, DanglingReference };

template<>
struct EnumNames<MistakeKind> {
    static constexpr std::array<std::string_view, 4> values{"case-twin", "stray-space", "invisible-character",
                                                            "dangling-reference"};
};

/// Something that is allowed, and probably not meant.
struct Mistake {
    MistakeKind kind = MistakeKind::CaseTwin;
    /// The key of the entry that causes it.
    std::string key;
    /// A plain sentence that names the key.
    QString message;
};

/// What the set would bring into a namespace that holds `current`, in the order of its entries. What was there before
/// is not reported, and a secret's value is not looked at. It reads every item if the set creates or deletes a key.
std::vector<Mistake> findMistakes(const ItemChangeSet &set, const Snapshot &current);

} // namespace leto
