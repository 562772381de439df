#pragma once

#include "app/desktop/workspace/draft_document.h"

/// A draft's hunks are made against the text that its keys give. When a key comes or goes among their lines, they have
/// to be made anew.
namespace leto {

/// The draft's text with the step written into it. Nothing if the hunks can stay, or if the step cannot be written.
std::optional<Document> textAfterReshaping(const DraftTable &table, const DraftDocument &document,
                                           const TableEdit &step);

/// The step that replaces the hunks by those that make `wanted` of the keys' text.
TableEdit replacingHunks(DraftTable &table, const Document &released, const Document &wanted);

} // namespace leto
