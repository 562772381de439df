#include "app/desktop/workspace/list_elements.h"

#include "core/document/key_names.h"

#include <QRegularExpression>

namespace leto {
namespace {

bool isEmptyList(const Item &item)
{
    return item.type == ValueType::Json && item.value.plainOrEmpty() == "[]";
}

} // namespace

bool isOfList(const DraftTable &table, RowId id)
{
    const DraftRow &row = table.seen(id);
    return table.documentKind() && row.item && (isEmptyList(row.shown()) || !outerListOf(row.shown().key).empty());
}

TableEdit insertingElement(DraftTable &table, RowId id, Direction side)
{
    const Item item = table.seen(id).shown();
    static const QRegularExpression Innermost(QStringLiteral(R"(^(.+)\[(\+?)(\d+)(?:\.\d+)?\])"));
    const QRegularExpressionMatch match = Innermost.match(toQString(item.key) + (isEmptyList(item) ? "[+0]" : ""));
    if (!match.hasMatch())
        return {};
    const std::string element = toUtf8(match.captured());
    const std::string list = toUtf8(match.captured(1));

    const std::vector<RowId> order = table.seenOrder();
    const auto rowsOf = [&](std::string_view prefix) {
        std::vector<RowId> rows;
        std::ranges::copy_if(order, std::back_inserter(rows),
                             [&](RowId each) { return table.seen(each).shown().key.starts_with(prefix); });
        return rows;
    };
    // A list that the release lacks has no elements to stand before, so a new one goes last.
    const bool isReleased = table.released().find(list) || std::ranges::any_of(rowsOf(list + '['), [&](RowId each) {
                                return table.row(each).released.item != nullptr;
                            });
    const bool isBefore = side == Direction::Up || match.capturedLength(2) > 0;
    const std::string index = std::to_string(match.captured(3).toULongLong() + (isBefore ? 0 : 1));
    const auto nameOfNumber = [&](int number) {
        if (!isReleased)
            return list + '[' + std::to_string(number - 1) + ']';
        return list + "[+" + index + (number > 1 ? '.' + std::to_string(number) : "") + ']';
    };
    const std::vector<RowId> shape = rowsOf(element);
    RowId previous = shape.empty() ? id : side == Direction::Up ? table.rows().previous(shape.front()) : shape.back();
    int number = 1;
    for (std::vector<RowId> taken; !(taken = rowsOf(nameOfNumber(number))).empty(); ++number)
        previous = taken.back();

    TableEdit edit;
    const auto add = [&](const std::string &rest) {
        previous = table.reserveRow(previous);
        table.setFollowedKey(previous, {});
        edit.contents.push_back({previous, {nullptr, makeItem({nameOfNumber(number) + rest, {}})}});
    };
    for (const RowId each : shape) {
        const std::string rest = table.seen(each).shown().key.substr(element.size());
        // Of a list within the element, the first of its own is enough.
        static const QRegularExpression LaterElement(QStringLiteral(R"(\[(?!0\])[+\d.]+\])"));
        if (!toQString(rest).contains(LaterElement))
            add(rest);
    }
    if (edit.isEmpty())
        add({});
    return edit;
}

} // namespace leto
