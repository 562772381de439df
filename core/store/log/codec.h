#pragma once

#include "core/model/change/digest.h"
#include "core/store/log/log_records.h"

/// The binary forms inside the store's rows. They are part of its format: see docs/internals/storage.md. A decoder
/// returns nothing for bytes that no encoder wrote.
namespace leto::codec {

std::string encodeEntries(std::span<const Entry> entries);
void streamEntries(std::span<const Entry> entries, const ByteSink &sink);
std::optional<std::vector<Entry>> decodeEntries(std::string_view bytes);

/// One that has only entries is the same as those.
std::string encodeRelease(const store::LoggedRelease &logged);
std::optional<store::LoggedRelease> decodeRelease(std::string_view bytes);

std::string encodeCheckpoint(const store::Checkpoint &checkpoint);
void streamCheckpoint(const store::Checkpoint &checkpoint, const ByteSink &sink);
std::optional<store::Checkpoint> decodeCheckpoint(std::string_view bytes);

std::string encodeOutcomes(std::span<const Outcome> outcomes);
std::optional<std::vector<Outcome>> decodeOutcomes(std::string_view bytes);
/// Each with a line feed after it, so that none is the empty text.
std::string encodeNames(std::span<const std::string> names);
std::vector<std::string> decodeNames(std::string_view bytes);

/// Without their remedies. No findings are no bytes.
std::string encodeFindings(std::span<const Finding> findings);
std::optional<std::vector<Finding>> decodeFindings(std::string_view bytes);

} // namespace leto::codec
