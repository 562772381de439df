#pragma once

#include "core/document/syntax.h"
#include "core/document/yaml/layout.h"

namespace leto::document::yaml {

/// The tree at a place, with aliases and merge keys followed. Node::place is a PlaceId. A borrowed node has that of its
/// alias if it is one, and otherwise that of the member which it repeats, whose comments it does not have.
/// With a sink, the nodes go there and the tree has only its root.
Node nodeAt(const Layout &layout, const Place &place, NodeSink *sink = nullptr);

std::string commentAboveOf(const Layout &layout, const Place &place);
std::string commentBesideOf(const Layout &layout, const Place &place);

} // namespace leto::document::yaml
