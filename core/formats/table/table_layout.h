#pragma once

#include "core/formats/table/row_reader.h"

namespace leto {

enum class Column { Key, Value, Comment, Type };

/// What a header cell stands for, in any letter case and under the names that people commonly use.
std::optional<Column> columnNamed(std::string_view name);

/// The separator that Excel's "sep=;" line names, if the text starts with one.
std::optional<char> declaredSeparator(std::string_view text);

struct TableLayout {
    TableDialect dialect;
    /// The line of the first row that names a key and a value column; 0 if none near the top does.
    int headerLine = 0;
};

/// Tries the dialect's own separator first, then the others.
TableLayout findLayout(std::string_view text, TableDialect dialect, std::string_view otherSeparators);

} // namespace leto
