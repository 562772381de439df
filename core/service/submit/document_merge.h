#pragma once

#include "core/document/edit.h"

/// What a submit adds to mergeDocument().
namespace leto::service {

/// As mergeDocument(), and it takes two more things: new keys beside a whole text that lacks them, such as a finding's
/// remedy, and edits beside a whole text that restateGrayKeys() has added. The result has entries whenever its stored
/// form differs from the current one.
Result<DocumentMerge> mergeSent(const Address &address, const Document &current, std::span<const Entry> entries);

/// Applies entries that are based on another text, each winning over what this one has.
Result<Document> overwrite(const Address &address, const Document &document, std::vector<Entry> entries);

/// The sealed items to send beside a whole text whose author has seen `shown`, and not the release: one for each
/// placeholder that stands for a secret of that, also where its list has shifted.
std::vector<Entry> secretsKeptIn(const Document &text, const Document &shown, const Document &released);

/// Whether the text can be released. A parser's message can quote it, so that is given only with `mayQuote`.
Result<> validateText(const Document &document, bool mayQuote);

/// Of a merge's entries. A whole text that comes with its keys counts as those keys.
EntryCounts countMerged(std::optional<DocumentKind> kind, std::span<const Entry> entries);

} // namespace leto::service
