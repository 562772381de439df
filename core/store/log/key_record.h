#pragma once

#include "core/store/log/log_records.h"

/// Which release changed which key of a document. As in a table, that goes by name: an element that is put first in a
/// list changes what each index stands for.
namespace leto::store {

/// Of the entries that were reviewed, between two stored forms. Nothing if they do not tell what became of each key.
std::optional<KeyRecord> recordKeys(DocumentKind kind, const Snapshot &before, const Snapshot &after,
                                    std::span<const Entry> reviewed);
/// Whether its entries say all that happened under that name.
bool tellsOf(const KeyRecord &record, std::string_view key);

/// Takes LogPosition::keyStamps past a release.
void stampKeys(Snapshot &keyStamps, const LoggedRelease &logged, const StampPtr &stamp);
/// Null if nothing is known. DocumentKey stands for the keys that are not listed.
std::shared_ptr<const KeyStamps> keyStampsOf(DocumentKind kind, const LogPosition &position);

} // namespace leto::store
