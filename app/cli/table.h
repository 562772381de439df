#pragma once

#include "app/cli/output.h"
#include "core/model/clock.h"

#include <QStringList>

namespace leto::cli {

/// Rows in aligned columns. Nothing is ever cut short: a very long cell pushes the rest of its own row to the right.
class Table {
public:
    /// Cells must be safe on a terminal, and may be coloured.
    using Cells = std::vector<std::string>;

    void add(Cells cells) { m_rows.push_back(std::move(cells)); }
    /// A row in bold.
    void addHeader(const Output &output, const QStringList &titles);
    void print(Output &output) const;

    /// A list for people and for scripts alike: the header is there only on a terminal.
    static Table listing(const Output &output, const QStringList &titles);

private:
    std::vector<Cells> m_rows;
};

/// A name, title or other label as a cell.
std::string label(std::string_view text);
/// In local time, to the second.
std::string label(Time time);
/// Names, with commas between.
std::string label(std::span<const std::string> names);

} // namespace leto::cli
