#pragma once

#include "app/desktop/workspace/workspace.h"
#include "tests/support/testing.h"

namespace leto::test {

/// Runs the event loop until the condition holds. Aborts the test program if that takes a minute.
void waitUntil(const std::function<bool()> &condition);

template<typename T>
T awaited(const QFuture<T> &future)
{
    waitUntil([&] { return future.isFinished(); });
    return future.result();
}

Address testAddress(std::string_view text = "shop/dev");

/// A store and a folder of drafts on disk, and a colleague who releases to the store behind every workspace's back.
class Site {
public:
    /// In a temporary folder, unless one is given.
    explicit Site(const QString &path = {});

    QString path() const { return m_path; }
    Backend &backend() const { return *m_backend; }
    /// Makes these the items of the namespace, which is created if need be.
    void release(std::span<const ItemPtr> items, const Address &address = testAddress());
    /// "a=1 b=2"
    void release(std::string_view pairs, const Address &address = testAddress());
    void deleteNamespace(const Address &address = testAddress());
    NamespaceState current(const Address &address = testAddress()) const;
    QStringList draftFiles() const;

private:
    QTemporaryDir m_folder;
    QString m_path;
    Lifecycle m_lifecycle;
    std::unique_ptr<Backend> m_backend;
};

/// One run of the window, short of its widgets.
struct Session {
    /// Returns once the saved drafts are loaded.
    explicit Session(const QString &sitePath);

    /// Until the workspace has seen all that was written so far.
    void catchUp();
    DraftPtr loadedDraft(const Address &address = testAddress());
    Result<Receipt> submitAll();

    Lifecycle lifecycle{std::chrono::minutes(1)};
    Workspace workspace;
};

void setValue(Draft &draft, const std::string &key, const std::string &value);
/// As describe() for entries.
QString changesOf(const Draft &draft);

/// While it lives, no file of this process can grow past the size.
class FullDisk {
public:
    explicit FullDisk(std::size_t bytes);
    ~FullDisk();
    Q_DISABLE_COPY_MOVE(FullDisk)

private:
    std::size_t m_previous;
};

} // namespace leto::test
