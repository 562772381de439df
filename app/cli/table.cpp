#include "app/cli/table.h"

#include <QDateTime>

namespace leto::cli {

void Table::addHeader(const Output &output, const QStringList &titles)
{
    Cells &cells = m_rows.emplace_back();
    for (const QString &title : titles)
        cells.push_back(output.bold(toUtf8(title)));
}

void Table::print(Output &output) const
{
    constexpr std::size_t WidestAligned = 64;
    constexpr std::size_t Gap = 2;
    std::vector<std::size_t> widths;
    for (const Cells &cells : m_rows) {
        widths.resize(std::max(widths.size(), cells.size()));
        for (std::size_t i = 0; i + 1 < cells.size(); ++i) {
            if (const std::size_t width = displayWidth(cells[i]); width <= WidestAligned)
                widths[i] = std::max(widths[i], width);
        }
    }
    for (const Cells &cells : m_rows) {
        std::string text;
        for (std::size_t i = 0; i < cells.size(); ++i)
            text.append(cells[i]).append(widths[i] - std::min(widths[i], displayWidth(cells[i])) + Gap, ' ');
        text.erase(text.find_last_not_of(' ') + 1);
        output.line(text);
    }
}

Table Table::listing(const Output &output, const QStringList &titles)
{
    Table table;
    if (output.isTerminal())
        table.addHeader(output, titles);
    return table;
}

std::string label(std::string_view text)
{
    return toUtf8(printable(text));
}

std::string label(Time time)
{
    const auto seconds = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch();
    return toUtf8(QDateTime::fromSecsSinceEpoch(seconds.count()).toString(u"yyyy-MM-dd HH:mm:ss"));
}

std::string label(std::span<const std::string> names)
{
    std::string text;
    for (const std::string &name : names)
        text += (text.empty() ? "" : ", ") + label(name);
    return text;
}

} // namespace leto::cli
