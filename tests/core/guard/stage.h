#pragma once

#include "core/background/background.h"
#include "core/model/requests/all_requests.h"
#include "core/service/core.h"
#include "tests/support/service/test_server.h"

#include <future>

namespace leto::test {

/// One more process on a store, as it were, whose clock the test sets.
class ClockedNode {
public:
    explicit ClockedNode(const QString &path, std::chrono::milliseconds webhookTimeout = std::chrono::seconds(60))
        : m_core(lifecycle, must(locateStore(path)), [](Revision) {}),
          background(lifecycle, m_core,
                     {[this] { return currentTime() + ahead.load(); }, std::chrono::milliseconds(10), webhookTimeout})
    {
    }

    std::future<Result<DueWork>> beginDue()
    {
        const auto promise = std::make_shared<std::promise<Result<DueWork>>>();
        std::future<Result<DueWork>> future = promise->get_future();
        background.runDue([promise](Result<DueWork> done) { promise->set_value(std::move(done)); });
        return future;
    }

    DueWork runDue(std::chrono::seconds later = {})
    {
        ahead = ahead.load() + later;
        return must(beginDue().get());
    }

    std::atomic<std::chrono::seconds> ahead{};
    Lifecycle lifecycle;

private:
    Core m_core;

public:
    Background background;
};

/// The base of a test class whose tests each get a server.
class ServedTest : public QObject {
    Q_OBJECT

protected:
    TestServer &server() { return *m_server; }
    Backend &admin() { return m_server->admin(); }

protected slots:
    void init()
    {
        // A store on PostgreSQL has no folder to keep its key beside.
        qputenv("LETO_SECRET_KEY_FILE", m_keys.filePath(toQString(newId())).toLocal8Bit());
        m_server = std::make_unique<TestServer>();
    }
    void cleanup()
    {
        m_server.reset();
        qunsetenv("LETO_SECRET_KEY_FILE");
    }

private:
    QTemporaryDir m_keys;
    std::unique_ptr<TestServer> m_server;
};

/// The items, with the one of that key sealed as a client would.
Snapshot withSecret(Backend &backend, std::string_view address, std::string_view pairs, const std::string &key);

} // namespace leto::test
