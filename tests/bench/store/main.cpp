#include "core/model/requests/rule_requests.h"
#include "core/model/requests/secret_requests.h"
#include "core/secrets/sealing.h"
#include "tests/bench/support/bench.h"
#include "tests/support/service/test_server.h"

#include <QCoreApplication>

#include <random>

namespace leto::bench {
namespace {

using namespace test;

/// Makes standard batches for one namespace: 30 creates, 40 updates and 30 deletes, of keys from all over it.
class Batches {
public:
    /// `secrets` of the updates give a secret a new value.
    Batches(Backend &backend, const std::string &address, std::size_t keys, std::size_t secrets = 0)
        : m_backend(backend), m_items(sampleItems(keys - secrets)), m_secrets(secrets)
    {
        must(backend.submit(changeTo(backend, address, Snapshot(m_items))).result());
        m_catalog = catalogOf(backend);
        m_info = must(m_catalog.require(addressOf(address)));
    }

    Change next()
    {
        std::vector<Entry> entries;
        const std::size_t updates = 40 - m_secrets;
        for (std::size_t i = 0; i < updates + 30; ++i) {
            std::swap(m_items[i], m_items[i + m_random() % (m_items.size() - i)]);
            const ItemPtr old = m_items[i];
            const std::string serial = std::to_string(++m_serial);
            m_items[i] = makeItem({i < updates ? old->key : "service.added.option" + serial,
                                   "https://example.com/value/" + serial, old->comment});
            entries.push_back({i < updates ? old : nullptr, m_items[i]});
            if (i >= updates)
                entries.push_back({old, nullptr});
        }
        const Snapshot released = m_secrets > 0 ? must(m_backend.read(id()).result()).items : Snapshot();
        for (std::size_t i = 0; i < m_secrets; ++i) {
            const Item clear{"service.password" + std::to_string(i),
                             "https://example.com/" + std::to_string(++m_serial)};
            entries.push_back({released.find(clear.key), must(sealItem(clear, m_catalog.publicKey, m_info.address))});
        }
        return makeChange(m_catalog, {editOf(m_info, std::move(entries))}, "The standard batch");
    }

    const std::string &id() const { return m_info.id; }

private:
    Backend &m_backend;
    std::vector<ItemPtr> m_items;
    std::size_t m_secrets;
    Catalog m_catalog;
    NamespaceInfo m_info;
    std::mt19937 m_random{3};
    int m_serial = 0;
};

double timeBatches(Backend &backend, Batches &batches, int count)
{
    std::vector<double> samples;
    for (int i = 0; i < count; ++i) {
        Change change = batches.next();
        samples.push_back(milliseconds([&] { must(backend.submit(std::move(change)).result()); }));
    }
    return median(samples);
}

void timeGuardRails(const QString &store)
{
    Clients clients;
    Backend &plainStore = clients.connect(store + "-plain");
    Backend &backend = clients.connect(store);
    must(ask(backend, request::MakeSecretKey{}));
    Batches plain(plainStore, "bench/dev/small", 70);
    Batches guarded(backend, "bench/dev/small", 70, 10);
    must(ask(
        backend,
        request::SetRules{
            "bench", {}, {{.app = "bench", .namespaceName = "*", .key = "*", .pattern = R"(https://[a-z.]+/\S+)"}}}));
    // In turns, so that a slow spell of the disk falls on both.
    std::vector<double> ratios;
    ratios.reserve(20);
    for (int i = 0; i < 20; ++i)
        ratios.push_back(timeBatches(backend, guarded, 50) / timeBatches(plainStore, plain, 50));
    heading("Rules and secrets");
    report("the standard batch with a rule on every key and ten secrets, as a ratio", median(ratios), "x", 1.5);

    const NamespaceState state = stateOf(backend, "bench/dev/small");
    const Catalog catalog = catalogOf(backend);
    const auto timeSealing = [&](const ItemPtr &base, const Item &clear) {
        const Entry entry{base, must(sealItem(clear, catalog.publicKey, state.info.address))};
        return milliseconds([&] { must(backend.submit(makeChange(catalog, {editOf(state.info, {entry})})).result()); });
    };
    report("adding a secret, after 1,000 releases", timeSealing(nullptr, {"new.password", "https://example.com/new"}),
           "ms");
    const std::vector<ItemPtr> items = state.items.items();
    const ItemPtr first = *std::ranges::find(items, false, &Item::isSecret);
    report("marking a key secret there", timeSealing(first, *first), "ms");
    report("rotating the key, with 20,000 sealed values",
           milliseconds([&] { must(ask(backend, request::RotateSecretKey{})); }), "ms");
}

void run()
{
    const QTemporaryDir folder;
    timeGuardRails(folder.filePath("guarded.leto"));
    const QString store = folder.filePath("store.leto");
    Clients clients;
    Backend &backend = clients.connect(store);
    heading("The standard batch through the embedded backend");
    report("a bare write and flush of 40 KiB (the floor)", timeBareCommit(folder.filePath("floor"), 40 * 1024), "ms");
    Batches small(backend, "bench/dev/small", 70);
    const double usual = timeBatches(backend, small, 1000);
    report("70 keys", usual, "ms", 0.7);
    Batches large(backend, "bench/dev/large", 100'000);
    report("100,000 keys, as a ratio to 70", timeBatches(backend, large, 1000) / usual, "x", 2);
    timeBatches(backend, small, 9000);
    report("after 10,000 releases, as a ratio", timeBatches(backend, small, 1000) / usual, "x", 2);
    Batches huge(backend, "bench/dev/huge", 999'000);
    report("999,000 keys, as a ratio", timeBatches(backend, huge, 1000) / usual, "x");

    heading("Reading from a store that has just been opened");
    const auto cold = [&store](const std::function<void(Backend &)> &read) {
        std::vector<double> samples;
        for (int i = 0; i < 3; ++i) {
            Clients fresh;
            samples.push_back(milliseconds([&] { read(fresh.connect(store)); }));
        }
        return median(samples);
    };
    report("70 keys with 11,000 releases", cold([&](Backend &b) { must(b.read(small.id()).result()); }), "ms");
    report("release 5,000 of those", cold([&](Backend &b) { must(b.read(small.id(), 5000).result()); }), "ms");
    report("the history of a key that none of those touched", cold([&](Backend &b) {
               must(b.history({small.id(), "absent"}).result());
           }),
           "ms");
    report("100,000 keys with 1,000 releases", cold([&](Backend &b) { must(b.read(large.id()).result()); }), "ms");
    report("999,000 keys with 1,000 releases", cold([&](Backend &b) { must(b.read(huge.id()).result()); }), "ms");
}

} // namespace
} // namespace leto::bench

int main(int argc, char **argv)
{
    const leto::test::Sandbox sandbox;
    const QCoreApplication application(argc, argv);
    leto::bench::run();
}
