#pragma once

#include "core/formats/format.h"
#include "core/text/faults.h"

#include <boost/unordered/unordered_flat_set.hpp>

namespace leto {

template<typename... Arguments>
Notice noticeAtLine(int line, const QString &pattern, const Arguments &...arguments)
{
    return {line, failAtLine(line, pattern, arguments...).value().message};
}

/// Collects what a reader finds, keeping keys unique and the whole within the limits.
class SourceBuilder {
public:
    /// MustAgree takes a key twice only with one value.
    enum class Repeats { LastCounts, MustAgree };

    explicit SourceBuilder(Repeats repeats = Repeats::LastCounts) : m_repeats(repeats) {}
    Q_DISABLE_COPY_MOVE(SourceBuilder)

    /// For a text in which most keys have a line of their own. Growing would take as long as reading them.
    void reserveFor(std::string_view text);
    Result<> add(SourceItem &&item);

    template<typename... Arguments>
    void note(int line, const QString &pattern, const Arguments &...arguments)
    {
        if (++m_noticeCount <= MostNotices)
            m_source.notices.push_back(noticeAtLine(line, pattern, arguments...));
    }

    Source take();

private:
    static constexpr std::size_t MostNotices = 100;

    /// An item's place in the list. The hash is kept so that the set can grow without visiting the items.
    struct Position {
        std::uint32_t index;
        std::uint32_t hash;
    };

    struct ByKey {
        const std::vector<SourceItem> *items;
        std::size_t operator()(Position position) const { return position.hash; }
        bool operator()(Position a, Position b) const
        {
            return a.hash == b.hash && (*items)[a.index].key == (*items)[b.index].key;
        }
    };

    Repeats m_repeats;
    Source m_source;
    boost::unordered_flat_set<Position, ByKey, ByKey> m_positions{0, ByKey{&m_source.items}, ByKey{&m_source.items}};
    std::size_t m_bytes = 0;
    std::size_t m_noticeCount = 0;
};

} // namespace leto
