#pragma once

#include "core/formats/format.h"
#include "core/model/address.h"

/// The file that Apollo's portal exports for one namespace: a JSON array of items, whatever its extension says.
namespace leto {

struct ApolloFile {
    /// In Apollo's order, each with its comment and type.
    Source source{};
    /// Lines that hold only a comment. They belong to no key, so Leto has no place for them.
    std::size_t commentLines = 0;
};

/// `text` has been decoded. Every item is valid and within the limits.
Result<ApolloFile> readApolloFile(std::string_view text);
/// The file as the content of that namespace; nothing if it is not such a file.
std::optional<Result<Source>> readIfFromApollo(bool wantsDocument, std::string_view bytes, const ReadOptions &options);

/// Apollo numbers the types as ValueType does. One that it may add later counts as a string.
ValueType apolloType(std::int64_t number);
/// Apollo does not check a value against its type, and Leto does: a value that does not fit is a string.
ValueType fittingType(std::string_view value, ValueType type);

QString misfitMessage(std::string_view key, ValueType type);
QString commentLinesMessage(std::size_t count);

} // namespace leto
