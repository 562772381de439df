#pragma once

#include "core/formats/format.h"
#include "core/model/address.h"

namespace leto {

/// A text in one of the documents' syntaxes, as a table's items. A null, [] and {} each give an empty value. An error
/// comes with its line.
tl::expected<Source, Notice> readKeyedText(DocumentKind kind, std::string_view text, const ReadOptions &options = {});

inline Result<Source> asResult(tl::expected<Source, Notice> read)
{
    if (!read)
        return Failure(Error{ErrorKind::Invalid, read.error().message});
    return std::move(*read);
}

} // namespace leto
