#include "core/platform/file_system.h"
#include "core/store/engines.h"

#include <atomic>
#include <mutex>

namespace leto {
namespace {

/// Processes on one machine share a word of memory, mapped from the lock's file: the highest revision that any of them
/// has published. So none waits for another, and each can tell at no cost that it is behind.
class SqlitePeers : public Peers {
public:
    explicit SqlitePeers(QString path) : m_path(std::move(path)) {}

    void published(Revision revision) override
    {
        m_published = revision;
        if (revision == 0 || (!m_word && !map()))
            return;
        const std::atomic_ref<Revision> highest(*m_word);
        for (Revision seen = highest; seen < revision && !highest.compare_exchange_weak(seen, revision);) {
        }
    }

    void afterAll(Revision, std::function<void()> then) override { then(); }
    bool isCurrent() override { return !m_word || std::atomic_ref<Revision>(*m_word) <= m_published; }
    StoreHealth health() override { return {}; }

private:
    /// If this fails, as on a read-only disk, polling still brings the others' writes.
    bool map()
    {
        constexpr qint64 End = StoreLock::RecordSize + sizeof(Revision);
        m_file.close();
        m_file.setFileName(StoreLock::pathFor(resolveLinks(m_path)));
        // Writing past the word makes sure of its disk block, and cannot undo another process's value.
        if (!m_file.open(QIODevice::ReadWrite | QIODevice::Unbuffered, platform::OwnerOnly)
            || (m_file.size() <= End && (!m_file.seek(End) || m_file.write("\n") != 1)))
            return false;
        m_word = reinterpret_cast<Revision *>(m_file.map(StoreLock::RecordSize, sizeof(Revision)));
        return m_word != nullptr;
    }

    const QString m_path;
    QFile m_file;
    std::atomic<Revision *> m_word = nullptr;
    std::atomic<Revision> m_published = 0;
};

} // namespace

std::unique_ptr<Peers> makeSqlitePeers(const StoreOptions &options)
{
    return std::make_unique<SqlitePeers>(options.path);
}

} // namespace leto
