#include "core/compare/comparison_report.h"

#include "core/formats/csv_writer.h"
#include "core/formats/diff_view.h"
#include "core/formats/html.h"
#include "core/model/palette.h"
#include "core/model/secret_text.h"

namespace leto {
namespace {

void appendOwnedRow(std::string &out, const std::vector<std::string> &cells)
{
    appendCsvRow(out, std::vector<std::string_view>(cells.begin(), cells.end()));
}

std::string quietHtml(const QString &text)
{
    return "<span class=\"quiet\">" + escapeHtml(toUtf8(text)) + "</span>";
}

std::string cellHtml(const Comparison &comparison, std::size_t row, std::size_t column)
{
    const ItemPtr &item = comparison.item(row, column);
    if (!item)
        return "<td class=\"delete\">" + std::string(styleOf(Tone::Delete).sign) + ' '
            + escapeHtml(toUtf8(QObject::tr("missing"))) + "</td>";
    const bool differs = comparison.cellState(row, column) == CellState::Different && !comparison.mark(row);
    std::string html = differs ? "<td class=\"update\">" + std::string(styleOf(Tone::Update).sign) + ' ' : "<td>";
    const ItemPtr reference = comparison.reference(row);
    const TextMarks marks = differs && !item->isSecret() && !reference->isSecret()
        ? differingRanges(reference->value.shown(), item->value.shown())
        : TextMarks();
    html += "<span class=\"text\">";
    for (const TextPiece &piece : splitAtRanges(item->value.shown(), marks.after))
        html += piece.isMarked ? "<mark>" + escapeHtml(piece.text) + "</mark>" : escapeHtml(piece.text);
    html += "</span>";
    if (item->value.shown().empty())
        html += quietHtml(QObject::tr("(empty)"));
    if (comparison.comparesBy() == CompareBy::ValueCommentAndType) {
        html += "<br><span class=\"quiet\">" + std::string(nameOf(item->type));
        html += (item->comment.empty() ? "" : " · ") + escapeHtml(item->comment) + "</span>";
    }
    return html + "</td>";
}

} // namespace

std::vector<std::size_t> rowsToReport(const Comparison &comparison, bool all)
{
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < comparison.rowCount(); ++row) {
        if (all || isUnexplained(comparison.keyState(row)))
            rows.push_back(row);
    }
    return rows;
}

std::string comparisonCsv(const Comparison &comparison, std::span<const std::size_t> rows)
{
    const bool withDetails = comparison.comparesBy() == CompareBy::ValueCommentAndType;
    std::vector<std::string> cells{"key", "state"};
    for (const ComparedColumn &column : comparison.columns()) {
        cells.push_back(column.label);
        if (withDetails)
            cells.insert(cells.end(), {column.label + " comment", column.label + " type"});
    }
    cells.insert(cells.end(), {"missing in", "reason"});
    std::string csv;
    appendOwnedRow(csv, cells);

    for (const std::size_t row : rows) {
        cells = {comparison.key(row), std::string(nameOf(comparison.keyState(row)))};
        // An empty cell cannot tell an empty value from an absent key.
        std::string missingIn;
        for (std::size_t column = 0; column < comparison.columns().size(); ++column) {
            const ItemPtr &item = comparison.item(row, column);
            cells.push_back(item ? item->value.exported() : "");
            if (withDetails)
                cells.insert(cells.end(), {item ? item->comment : "", std::string(item ? nameOf(item->type) : "")});
            if (!item)
                missingIn += (missingIn.empty() ? "" : ", ") + comparison.columns()[column].label;
        }
        const Mark *mark = comparison.mark(row);
        cells.insert(cells.end(), {missingIn, mark ? mark->reason : ""});
        appendOwnedRow(csv, cells);
    }
    return csv;
}

std::string comparisonHtml(const Comparison &comparison, std::span<const std::size_t> rows)
{
    const std::string title = toUtf8(QObject::tr("Comparison"));
    std::string body = "<h1>" + escapeHtml(title) + "</h1>\n<p>" + quietHtml(describeComparison(comparison))
        + "</p>\n<table>\n<thead><tr><th>" + escapeHtml(toUtf8(QObject::tr("Key"))) + "</th>";
    for (const ComparedColumn &column : comparison.columns()) {
        body += "<th>" + escapeHtml(column.label);
        body += (column.exists ? "" : ' ' + quietHtml(QObject::tr("(does not exist)"))) + "</th>";
    }
    body += "</tr></thead>\n<tbody>\n";
    for (const std::size_t row : rows) {
        body += "<tr><td><span class=\"text\">" + escapeHtml(comparison.key(row)) + "</span>";
        if (const Mark *mark = comparison.mark(row))
            body += "<br>" + quietHtml(describeMark(*mark));
        body += "</td>";
        for (std::size_t column = 0; column < comparison.columns().size(); ++column)
            body += cellHtml(comparison, row, column);
        body += "</tr>\n";
    }
    return htmlPage(title, body + "</tbody>\n</table>\n");
}

QString describeMark(const Mark &mark)
{
    return mark.reason.empty() ? QObject::tr("meant to differ") : fill(QObject::tr("meant to differ: %1"), mark.reason);
}

QString describeComparison(const Comparison &comparison)
{
    return fill(QObject::tr("Different: %1, missing: %2, meant to differ: %3, same: %4"),
                comparison.count(KeyState::Different), comparison.count(KeyState::Missing),
                comparison.count(KeyState::MeantToDiffer), comparison.count(KeyState::Same));
}

} // namespace leto
