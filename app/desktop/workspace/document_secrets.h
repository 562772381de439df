#pragma once

#include "app/desktop/workspace/draft_file.h"

/// Keeps the values of a document's secret keys out of the texts that a draft holds, where no parser says which is
/// which.
namespace leto {

/// Whether a text that cannot be read might hold the clear value of a secret key: it changes a line at or just below
/// one, or names one.
bool mayHoldSecret(const DraftTable &table, const TypedText &text);

/// These put the placeholder for the value of each key that has the name of a secret one. A hunk applies whatever
/// values its lines have. Where the user has typed a value into a whole text, what stands for it is refused by the
/// table, so that they type it again.
void concealInTextRows(const DraftTable &table, std::vector<SavedRow> &rows);
void concealInText(const DraftTable &table, TypedText &text);

} // namespace leto
