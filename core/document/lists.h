#pragma once

#include "core/document/node.h"
#include "core/document/path.h"

/// Telling a list's elements apart, so that they can be followed when the list changes.
namespace leto::document {

/// A list as paths describe it. An element's likeness is "i" and a hash of its `id` or `name`; or "v" and a byte of
/// its value's hash; or "m" and such a byte for each of its first leaves. That finds it again, and gives no value away.
class ListView {
public:
    explicit ListView(const Node &list);

    int size() const { return static_cast<int>(m_likenesses.size()); }
    /// From size() on, it is an element that is appended.
    Segment segmentAt(int index, int insertion = 0) const;
    bool isAsSeen(const Segment &segment) const;
    /// Where the segment's element is now, if that is certain. `value` is that of a scalar, if it is known.
    std::optional<int> find(const Segment &segment, const std::string *value) const;

private:
    const Node *m_list;
    std::vector<std::string> m_likenesses;
    std::string m_digest;
};

/// For each element of `after`, the index of the one in `before` that it is, or -1. The indexes rise.
std::vector<int> alignElements(const Node &before, const Node &after);

/// The low `digits` of a hash that is the same in every version and on every machine.
std::string shortHash(std::string_view text, int digits);

} // namespace leto::document
