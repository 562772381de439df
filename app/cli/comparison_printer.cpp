#include "app/cli/comparison_printer.h"

#include "app/cli/change_printer.h"
#include "app/cli/table.h"
#include "core/compare/comparison_report.h"
#include "core/compare/spread.h"

namespace leto::cli {
namespace {

std::string signedText(const Output &output, Tone tone, const std::string &text)
{
    return output.toned(tone, std::string(styleOf(tone).sign) + ' ' + text);
}

std::string missingText(const Output &output)
{
    return signedText(output, Tone::Delete, toUtf8(QObject::tr("missing")));
}

std::string cellText(const Output &output, const Comparison &comparison, std::size_t row, std::size_t column)
{
    const ItemPtr item = comparison.shown(row, column);
    if (!item)
        return missingText(output);
    const std::string text = shownItem(*item, comparison.comparesBy() == CompareBy::ValueCommentAndType);
    const CellState state = comparison.cellState(row, column);
    if (state == CellState::Different && !comparison.mark(row))
        return signedText(output, Tone::Update, text);
    return state == CellState::NotCompared ? "? " + text + "  " + toUtf8(QObject::tr("not compared")) : "  " + text;
}

bool spansLines(const Comparison &comparison, std::size_t row)
{
    bool spans = false;
    for (std::size_t column = 0; column < comparison.columns().size(); ++column) {
        const ItemPtr item = comparison.shown(row, column);
        if (item && item->isSecret())
            return false;
        spans = spans || (item && item->value.shown().find('\n') != std::string::npos);
    }
    return spans;
}

/// Each column's lines against those of the first that has the key.
void printLinesOfColumns(Output &output, const Comparison &comparison, std::size_t row)
{
    std::optional<std::string> first;
    const ItemPtr reference = comparison.reference(row);
    for (std::size_t column = 0; column < comparison.columns().size(); ++column) {
        const std::string &name = comparison.columns()[column].label;
        const ItemPtr &item = comparison.item(row, column);
        if (!item) {
            output.line("  " + label(name) + "  " + missingText(output));
        } else if (!first) {
            first = name;
        } else if (item->value.shown() != reference->value.shown()) {
            output.line("  " + toUtf8(fill(QObject::tr("%1, against %2:"), name, *first)));
            printLineDiff(output, reference->value.shown(), item->value.shown(), "    ");
        } else if (comparison.cellState(row, column) == CellState::Different) {
            output.line("  "
                        + toUtf8(fill(QObject::tr("%1: the text of %2, with another comment or type"), name, *first)));
        } else {
            output.line("  " + toUtf8(fill(QObject::tr("%1: the same as %2"), name, *first)));
        }
    }
}

void printStacked(Output &output, const Comparison &comparison, std::size_t row)
{
    const Mark *mark = comparison.mark(row);
    output.line(output.bold(shown(comparison.key(row)))
                + (mark ? "  " + output.quiet(toUtf8(describeMark(*mark))) : ""));
    if (spansLines(comparison, row))
        return printLinesOfColumns(output, comparison, row);
    Table table;
    for (std::size_t column = 0; column < comparison.columns().size(); ++column)
        table.add({"  " + label(comparison.columns()[column].label), cellText(output, comparison, row, column)});
    table.print(output);
}

} // namespace

void printComparison(Output &output, const Comparison &comparison, std::span<const std::size_t> rows)
{
    constexpr std::size_t WidthOffTerminal = 200;
    constexpr std::size_t KeyWidth = 30;
    const std::size_t room = std::max(output.width().value_or(WidthOffTerminal), 2 * KeyWidth) - KeyWidth;
    const std::size_t widestCell = std::clamp<std::size_t>(room / comparison.columns().size(), 16, 60);

    Table table;
    QStringList titles{QObject::tr("Key")};
    for (const ComparedColumn &column : comparison.columns()) {
        const QString name = printable(column.label);
        titles.append("  " + (column.exists ? name : fill(QObject::tr("%1 (does not exist)"), name)));
    }
    table.addHeader(output, titles);
    std::vector<std::size_t> stacked;
    for (const std::size_t row : rows) {
        Table::Cells cells{shown(comparison.key(row))};
        bool fits = !spansLines(comparison, row);
        for (std::size_t column = 0; fits && column < comparison.columns().size(); ++column)
            fits = displayWidth(cells.emplace_back(cellText(output, comparison, row, column))) <= widestCell;
        if (const Mark *mark = comparison.mark(row))
            cells.push_back(output.quiet(toUtf8(describeMark(*mark))));
        if (fits)
            table.add(std::move(cells));
        else
            stacked.push_back(row);
    }
    const bool lacksNamespace = !std::ranges::all_of(comparison.columns(), &ComparedColumn::exists);
    if (stacked.size() < rows.size() || lacksNamespace) {
        table.print(output);
        output.line();
    }
    for (const std::size_t row : stacked) {
        printStacked(output, comparison, row);
        output.line();
    }
    output.line(describeComparison(comparison));
}

void printOverview(Output &output, const Overview &overview)
{
    Table table;
    QStringList titles{QObject::tr("Namespace")};
    for (const std::string &environment : overview.environments)
        titles.append("  " + printable(environment));
    table.addHeader(output, titles);
    for (const OverviewRow &row : overview.rows) {
        Table::Cells cells{label(row.label())};
        for (const OverviewCell &cell : row.cells) {
            if (!cell.unexplained)
                cells.emplace_back();
            else if (!cell.exists)
                cells.push_back(missingText(output));
            else if (*cell.unexplained == 0)
                cells.push_back(output.quiet("  0"));
            else
                cells.push_back(signedText(output, Tone::Update, std::to_string(*cell.unexplained)));
            if (cell.notCompared > 0)
                cells.back() += toUtf8(fill(QObject::tr(", %1 not compared"), cell.notCompared));
        }
        table.add(std::move(cells));
    }
    table.print(output);
    output.line();
    output.line(
        QObject::tr("Each number counts the keys that are missing there or differ from the first environment."));
}

void printSpreads(Output &output, const Comparison &comparison, std::span<const std::size_t> rows)
{
    const auto names = [&](std::span<const std::size_t> columns) {
        QStringList labels;
        for (const std::size_t column : columns)
            labels << printable(comparison.columns()[column].label);
        return toUtf8(labels.join(u", "));
    };
    for (const std::size_t row : rows) {
        output.line(output.bold(shown(comparison.key(row))));
        const Spread spread = spreadOf(comparison, row);
        Table table;
        for (const std::vector<std::size_t> &group : spread.groups) {
            const bool isUsual = &group == spread.usual() && group.size() > 3;
            const std::string value =
                shownItem(*comparison.shown(row, group.front()), comparison.comparesBy() != CompareBy::Value);
            table.add(
                {"  " + (isUsual ? value : output.toned(Tone::Update, value)),
                 isUsual ? output.quiet(toUtf8(fill(QObject::tr("%1 namespaces"), group.size()))) : names(group)});
        }
        if (!spread.lacking.empty())
            table.add({"  " + output.toned(Tone::Delete, toUtf8(QObject::tr("(missing)"))), names(spread.lacking)});
        table.print(output);
    }
    output.line(fill(QObject::tr("Namespaces: %1. Keys: %2 the same, %3 different, %4 missing somewhere"),
                     comparison.columns().size(), comparison.count(KeyState::Same),
                     comparison.count(KeyState::Different), comparison.count(KeyState::Missing)));
}

} // namespace leto::cli
