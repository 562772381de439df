#include "core/formats/source_builder.h"

#include "core/model/limits.h"

namespace leto {

void SourceBuilder::reserveFor(std::string_view text)
{
    std::size_t lines = 1;
    for (std::size_t at = 0; lines <= limits::Items && (at = text.find('\n', at)) != std::string_view::npos; ++at)
        ++lines;
    m_source.items.reserve(lines);
    m_positions.reserve(lines);
}

Result<> SourceBuilder::add(SourceItem &&item)
{
    const int line = item.line;
    m_bytes += item.key.size() + item.value.size() + (item.comment ? item.comment->size() : 0);
    if (m_bytes > limits::FileBytes)
        return failAtLine(line, QObject::tr("The items are larger than the limit of %1 MiB"),
                          limits::FileBytes / limits::MiB);

    std::vector<SourceItem> &items = m_source.items;
    items.push_back(std::move(item));
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string>()(items.back().key));
    const auto [position, isNew] = m_positions.insert({static_cast<std::uint32_t>(items.size() - 1), hash});
    if (isNew)
        return items.size() > limits::Items ? failAtLine(line, tooManyItemsMessage()) : Result<>();

    SourceItem &earlier = items[position->index];
    SourceItem &later = items.back();
    if (m_repeats == Repeats::MustAgree) {
        if (later.value != earlier.value)
            return failAtLine(line, QObject::tr("Two paths flatten to the key %1; the other is on line %2"),
                              inQuotes(later.key), earlier.line);
        items.pop_back();
        return {};
    }
    if (++m_noticeCount <= MostNotices)
        m_source.notices.push_back({line,
                                    fill(QObject::tr("The key %1 is on lines %2 and %3; the last value counts"),
                                         inQuotes(later.key), earlier.line, line)});
    if (!later.comment)
        later.comment = std::move(earlier.comment);
    if (!later.type)
        later.type = earlier.type;
    earlier = std::move(later);
    items.pop_back();
    return {};
}

Source SourceBuilder::take()
{
    if (m_noticeCount > MostNotices)
        m_source.notices.push_back({0, fill(QObject::tr("and %1 more"), m_noticeCount - MostNotices)});
    return std::move(m_source);
}

} // namespace leto
