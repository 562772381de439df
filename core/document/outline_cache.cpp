#include "core/document/outline_cache.h"

#include "core/document/outline.h"
#include "core/model/limits.h"

#include <atomic>
#include <deque>
#include <mutex>

namespace leto::document {
namespace {

class OutlineCache {
public:
    static OutlineCache &instance()
    {
        static OutlineCache cache;
        return cache;
    }

    std::shared_ptr<const Outline> find(DocumentKind kind, const std::string &text)
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = std::ranges::find_if(m_outlines, [&](const auto &outline) {
            return outline->kind() == kind && (&outline->text() == &text || outline->text() == text);
        });
        if (found == m_outlines.end())
            return nullptr;
        std::rotate(m_outlines.begin(), found, found + 1);
        return m_outlines.front();
    }

    void add(std::shared_ptr<const Outline> outline)
    {
        // Declared first, so that what is dropped is freed after the lock.
        std::vector<std::shared_ptr<const Outline>> dropped;
        const std::scoped_lock lock(m_mutex);
        m_bytes += costOf(*outline);
        m_outlines.push_front(std::move(outline));
        while (m_outlines.size() > (m_bytes > capacity ? FewestOutlines : MostOutlines)) {
            m_bytes -= costOf(*m_outlines.back());
            dropped.push_back(std::move(m_outlines.back()));
            m_outlines.pop_back();
        }
    }

    std::atomic<std::size_t> capacity = 64 * limits::MiB;

private:
    /// A text before and after an edit.
    static constexpr std::size_t FewestOutlines = 2;
    static constexpr std::size_t MostOutlines = 16;
    static constexpr std::size_t BytesOfNode = 600;

    static std::size_t costOf(const Outline &outline)
    {
        return outline.text().size() + 2 * outline.items().byteSize() + outline.nodeCount() * BytesOfNode;
    }

    std::mutex m_mutex;
    std::deque<std::shared_ptr<const Outline>> m_outlines;
    std::size_t m_bytes = 0;
};

} // namespace

std::shared_ptr<const Outline> cachedOutline(DocumentKind kind, const ItemPtr &text)
{
    std::shared_ptr<const Outline> outline = OutlineCache::instance().find(kind, *text->value.plain());
    if (!outline)
        OutlineCache::instance().add(outline = std::make_shared<const Outline>(kind, text));
    return outline;
}

void setOutlineCacheSize(std::size_t bytes)
{
    OutlineCache::instance().capacity = bytes;
}

} // namespace leto::document
