#include "core/compare/comparison_report.h"

#include "core/formats/report/diff_view.h"
#include "core/formats/report/html.h"
#include "core/formats/table/csv_writer.h"
#include "core/model/palette.h"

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
    const ItemPtr item = comparison.shown(row, column);
    if (!item)
        return "<td class=\"delete\">" + std::string(styleOf(Tone::Delete).sign) + ' '
            + escapeHtml(toUtf8(QObject::tr("missing"))) + "</td>";
    const CellState state = comparison.cellState(row, column);
    const bool differs = state == CellState::Different && !comparison.mark(row);
    std::string html = differs ? "<td class=\"update\">" + std::string(styleOf(Tone::Update).sign) + ' ' : "<td>";
    const ItemPtr reference = comparison.shown(row, comparison.differsFrom(row, column));
    const TextMarks marks = differs && !item->isSecret() && !reference->isSecret()
        ? differingRanges(reference->value.shown(), item->value.shown())
        : TextMarks();
    html += "<span class=\"text\">";
    for (const TextPiece &piece : splitAtRanges(item->value.shown(), marks.after))
        html += piece.isMarked ? "<mark>" + escapeHtml(piece.text) + "</mark>" : escapeHtml(piece.text);
    html += "</span>";
    if (item->value.shown().empty())
        html += quietHtml(QObject::tr("(empty)"));
    if (state == CellState::NotCompared)
        html += ' ' + quietHtml(QObject::tr("not compared"));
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
        const KeyState state = comparison.keyState(row);
        if (all || isUnexplained(state) || (state == KeyState::NotCompared && !comparison.mark(row)))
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
            const ItemPtr item = comparison.shown(row, column);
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

void writeComparison(JsonWriter &json, const Comparison &comparison, std::span<const std::size_t> rows)
{
    json.beginObject().key("columns").beginArray();
    for (const ComparedColumn &column : comparison.columns())
        json.beginObject(JsonStyle::Inline).member("label", column.label).member("exists", column.exists).endObject();
    json.endArray().key("counts").beginObject(JsonStyle::Inline);
    for (const KeyState state :
         {KeyState::Different, KeyState::Missing, KeyState::MeantToDiffer, KeyState::Same, KeyState::NotCompared})
        json.member(nameOf(state), comparison.count(state));
    json.endObject().key("rows").beginArray();
    for (const std::size_t row : rows) {
        json.beginObject(JsonStyle::Inline).member("key", comparison.key(row));
        json.member("state", nameOf(comparison.keyState(row)));
        const auto writeField = [&](std::string_view name, const auto &field) {
            json.key(name).beginArray();
            for (std::size_t column = 0; column < comparison.columns().size(); ++column) {
                const ItemPtr item = comparison.shown(row, column);
                item ? json.value(std::invoke(field, *item)) : json.null();
            }
            json.endArray();
        };
        writeField("values", [](const Item &item) { return std::string_view(item.value.exported()); });
        if (comparison.comparesBy() == CompareBy::ValueCommentAndType) {
            writeField("comments", &Item::comment);
            writeField("types", [](const Item &item) { return nameOf(item.type); });
        }
        json.key("cells").beginArray();
        for (std::size_t column = 0; column < comparison.columns().size(); ++column)
            json.value(nameOf(comparison.cellState(row, column)));
        json.endArray();
        if (const Mark *mark = comparison.mark(row))
            json.member("reason", mark->reason);
        json.endObject();
    }
    json.endArray().endObject();
}

void writeOverview(JsonWriter &json, const Overview &overview)
{
    json.beginObject().key("environments").beginArray(JsonStyle::Inline);
    for (const std::string &environment : overview.environments)
        json.value(environment);
    json.endArray().key("rows").beginArray();
    for (const OverviewRow &row : overview.rows) {
        json.beginObject().member("cluster", row.cluster).member("namespace", row.name).key("cells").beginArray();
        for (const OverviewCell &cell : row.cells) {
            json.beginObject(JsonStyle::Inline)
                .member("address", cell.address.toString())
                .member("exists", cell.exists);
            json.key("unexplained");
            cell.unexplained ? json.value(*cell.unexplained) : json.null();
            json.member("not-compared", cell.notCompared).endObject();
        }
        json.endArray().endObject();
    }
    json.endArray().endObject();
}

QString describeMark(const Mark &mark)
{
    return mark.reason.empty() ? QObject::tr("meant to differ") : fill(QObject::tr("meant to differ: %1"), mark.reason);
}

QString describeComparison(const Comparison &comparison)
{
    const QString counts = fill(QObject::tr("Different: %1, missing: %2, meant to differ: %3, same: %4"),
                                comparison.count(KeyState::Different), comparison.count(KeyState::Missing),
                                comparison.count(KeyState::MeantToDiffer), comparison.count(KeyState::Same));
    const std::size_t notCompared = comparison.count(KeyState::NotCompared);
    return notCompared == 0 ? counts : fill(QObject::tr("%1, not compared: %2"), counts, notCompared);
}

} // namespace leto
