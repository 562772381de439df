#include "core/store/log/log_replay.h"

#include "core/store/log/key_record.h"

namespace leto::store {
namespace {

/// What fetching a row costs beyond its entries, and what an item takes beyond its text, in bytes.
constexpr std::size_t RowOverhead = 512;
constexpr std::size_t ItemOverhead = 8;
/// Splicing moves this many bytes of a text for the cost of one that is fetched.
constexpr std::size_t BytesMovedPerCost = 1024;
/// A replay this short is never worth a checkpoint.
constexpr std::size_t FreeReplay = std::size_t{256} * 1024;

} // namespace

LogReplay::LogReplay(const NamespaceInfo &info, LogPosition start)
    : m_isDocument(info.documentKind().has_value()), m_position(std::move(start))
{
}

bool LogReplay::apply(Release release, const LoggedRelease &logged, std::size_t rowBytes)
{
    const auto stamp = std::make_shared<const Stamp>(Stamp{release.number, release.author, release.time});
    if (!logged.splices.empty()) {
        if (!m_text) {
            const ItemPtr content = m_position.items.find(DocumentKey);
            if (!content || content->isSecret())
                return false;
            m_text = *content->value.plain();
        }
        if (!applySplices(*m_text, logged.splices))
            return false;
        m_textStamp = stamp;
        m_position.loadCost += m_text->size() / BytesMovedPerCost;
    } else if (m_text && !logged.entries.empty()) {
        putText();
    }
    m_position.items.apply(logged.entries, stamp);
    if (m_isDocument)
        stampKeys(m_position.keyStamps, logged, stamp);
    m_position.release = std::move(release);
    addCost(rowBytes);
    return true;
}

void LogReplay::addCost(std::size_t rowBytes)
{
    m_position.loadCost += rowBytes + RowOverhead;
}

LogPosition &LogReplay::position()
{
    if (m_text)
        putText();
    return m_position;
}

bool LogReplay::needsCheckpoint() const
{
    std::size_t cost = 0;
    for (const Snapshot *rows : {&m_position.items, &m_position.keyStamps})
        cost += rows->byteSize() + rows->size() * ItemOverhead;
    return m_position.loadCost > 2 * cost + FreeReplay;
}

void LogReplay::putText()
{
    std::string text = *std::exchange(m_text, std::nullopt);
    text.shrink_to_fit();
    if (const ItemPtr content = m_position.items.find(DocumentKey))
        m_position.items.put({withValue(*content, std::move(text)), m_textStamp});
}

} // namespace leto::store
