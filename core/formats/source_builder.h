#pragma once

#include "core/formats/format.h"

#include <unordered_set>

namespace leto {

/// An Invalid error that starts with "Line N: ".
template<typename... Arguments>
Failure failAtLine(int line, const QString &pattern, const Arguments &...arguments)
{
    return fail(ErrorKind::Invalid, QObject::tr("Line %1: %2"), line, fill(pattern, arguments...));
}

template<typename... Arguments>
Notice noticeAtLine(int line, const QString &pattern, const Arguments &...arguments)
{
    return {line, failAtLine(line, pattern, arguments...).value().message};
}

QString tooManyItemsMessage();
QString tooDeepMessage();

/// Collects what a reader finds, keeping keys unique and the whole within the limits.
class SourceBuilder {
public:
    enum class Repeats { LastCounts, Refused };

    explicit SourceBuilder(Repeats repeats = Repeats::LastCounts) : m_repeats(repeats) {}
    Q_DISABLE_COPY_MOVE(SourceBuilder)

    Result<> add(SourceItem item);

    template<typename... Arguments>
    void note(int line, const QString &pattern, const Arguments &...arguments)
    {
        if (++m_noticeCount <= MostNotices)
            m_source.notices.push_back(noticeAtLine(line, pattern, arguments...));
    }

    Source take();

private:
    static constexpr std::size_t MostNotices = 100;

    /// Hashes and compares positions in the list of items by the keys there.
    struct ByKey {
        const std::vector<SourceItem> *items;
        std::size_t operator()(std::size_t i) const { return std::hash<std::string>()((*items)[i].key); }
        bool operator()(std::size_t a, std::size_t b) const { return (*items)[a].key == (*items)[b].key; }
    };

    Repeats m_repeats;
    Source m_source;
    std::unordered_set<std::size_t, ByKey, ByKey> m_positions{0, ByKey{&m_source.items}, ByKey{&m_source.items}};
    std::size_t m_bytes = 0;
    std::size_t m_noticeCount = 0;
};

} // namespace leto
