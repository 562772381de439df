#pragma once

#include "core/document/yaml/patch.h"

/// Adding members to a written collection, and removing them.
namespace leto::document::yaml {

struct MemberEdit {
    const Place *place;
    bool isRemoved = false;
    /// The comment above its first line may be spliced.
    bool isLineTouched = false;
    /// New members that follow it.
    std::vector<NewNode> added{};
};

struct CollectionEdit {
    const Place &collection;
    /// New members before the first one.
    std::vector<NewNode> added{};
    /// All that are written. There is at least one.
    std::vector<MemberEdit> members{};
};

void spliceBlockMembers(Patch &patch, CollectionEdit edit);
void spliceFlowMembers(Patch &patch, CollectionEdit edit);

} // namespace leto::document::yaml
