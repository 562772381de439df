#include "core/model/requests/all_requests.h"
#include "core/service/dispatch.h"
#include "core/store/tables/rule_table.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <future>

namespace leto::test {

/// A write that fails leaves nothing, and those that share its transaction land.
class AtomicCallsTest : public QObject {
    Q_OBJECT

    using Operation = std::function<Result<>(Call &)>;

    struct Node {
        explicit Node(const QString &store) : core(lifecycle, must(locateStore(store)), [](Revision) {}) {}
        Lifecycle lifecycle{std::chrono::seconds(30)};
        Core core;
    };

    struct RuleCount {
        static Result<RuleCount> load(Database &database) { return RuleCount{must(store::loadRules(database)).size()}; }
        std::size_t apps = 0;
    };

    std::optional<QTemporaryDir> m_folder;
    QString m_store;
    std::optional<Node> m_node;

    static Failure refusal() { return fail(ErrorKind::Invalid, QStringLiteral("refused")); }

    /// Releases these items, creating the namespace if need be.
    static Result<> put(Call &call, std::string_view address, std::string_view pairs)
    {
        const NamespaceInfo *info = call.ledger.find(addressOf(address));
        const Snapshot before = info ? must(call.ledger.head(*info)).items : Snapshot();
        std::vector<Entry> entries;
        for (const Row &row : snapshotOf(pairs))
            entries.push_back({before.find(row.item->key), row.item});
        const Catalog catalog{.storeId = call.ledger.storeId()};
        const ItemChangeSet set = info ? editOf(*info, entries) : creationOf(addressOf(address), entries);
        LETO_CHECK(service::handle(call, request::Submit{makeChange(catalog, {set})}));
        return {};
    }

    static Operation putting(std::string_view address, std::string_view pairs)
    {
        return [=](Call &call) { return put(call, address, pairs); };
    }

    /// Alters each thing that a ledger holds in memory, and fails.
    static Result<> writeAllAndFail(Call &call)
    {
        must(put(call, "shop/dev", "a=lost"));
        must(put(call, "shop/lost", "a=lost"));
        must(service::handle(call, request::AddUser{"lost"}));
        must(service::handle(call, request::SetRules{"shop", {}, {{"shop", "*", "a", true}}}));
        must(call.ledger.settings<RuleCount>());
        must(call.ledger.historyRewritten());
        return refusal();
    }

    static QString describeAll(Call &call)
    {
        Ledger &ledger = call.ledger;
        QStringList parts;
        for (const NamespaceInfo *info : ledger.withinOrDeleted({}))
            parts.append(toQString(info->address.env) + u':' + describe(must(ledger.head(*info)).items));
        parts.sort();
        const auto lostRecords = must(service::handle(call, request::ListAudit{{.target = "user:lost"}}));
        if (ledger.find(addressOf("shop/lost")) || ledger.access()->findAccount("lost") || !lostRecords.empty()
            || must(ledger.settings<RuleCount>())->apps != 0 || ledger.generation() != 0)
            parts.append("and what was refused");
        return parts.join(u' ');
    }

    static QString describeOn(Core &core, request::Lane lane)
    {
        const auto seen = std::make_shared<std::promise<QString>>();
        core.run(
            lane, Caller::local(), [](Call &call) { return Result<QString>(describeAll(call)); },
            [seen](const Result<QString> &text) { seen->set_value(text ? *text : text.error().message); });
        return seen->get_future().get();
    }

    /// What the writer holds, if a core that starts afresh finds the same.
    QString state()
    {
        const QString held = describeOn(m_node->core, request::Lane::Write);
        Node fresh(m_store);
        const QString stored = describeOn(fresh.core, request::Lane::Read);
        return held == stored ? held : held + ", but stored: " + stored;
    }

    /// Queues them while the writer is busy, so that they share a transaction. Returns '+' or '-' for each.
    QString runTogether(const std::vector<Operation> &operations)
    {
        const auto entered = std::make_shared<std::promise<void>>();
        std::promise<void> queued;
        m_node->core.run(
            request::Lane::Write, Caller::local(),
            [entered, all = queued.get_future().share()](Call &) {
                entered->set_value();
                all.wait();
                return Result<>();
            },
            [](const Result<> &) {});
        entered->get_future().wait();
        std::vector<std::future<bool>> results;
        for (const Operation &operation : operations) {
            const auto done = std::make_shared<std::promise<bool>>();
            results.push_back(done->get_future());
            m_node->core.run(request::Lane::Write, Caller::local(), operation,
                             [done](const Result<> &result) { done->set_value(result.has_value()); });
        }
        queued.set_value();
        QString signs;
        for (auto &result : results)
            signs += result.get() ? u'+' : u'-';
        return signs;
    }

private slots:
    void initTestCase_data() // NOLINT(readability-identifier-naming): Qt Test's name.
    {
        addEngines();
    }

    void init()
    {
        QFETCH_GLOBAL(const bool, postgres);
        m_store = postgres ? TestPostgres::shared().createDatabase() : m_folder.emplace().filePath("store");
        release(Clients().connect(m_store), "shop/dev", "a=1");
        m_node.emplace(m_store);
    }

    void cleanup() { m_node.reset(); }

    void aLoneCallLeavesNothing()
    {
        QCOMPARE(runTogether({writeAllAndFail}), "-");
        QCOMPARE(state(), "dev:a=1");
        QCOMPARE(runTogether({putting("shop/dev", "a=2")}), "+");
        QCOMPARE(state(), "dev:a=2");
    }

    void theCallsAroundItLand()
    {
        QCOMPARE(runTogether({writeAllAndFail, putting("shop/dev", "a=2"), writeAllAndFail, putting("shop/prod", "a=3"),
                              putting("shop/dev", "a=4"), writeAllAndFail}),
                 "-+-++-");
        QCOMPARE(state(), "dev:a=4 prod:a=3");
        QCOMPARE(stateOf(Clients().connect(m_store), "shop/dev").info.release, 3);
    }

    void aRefusedStatementFailsOnlyItsCall()
    {
        const auto breakSql = [](Call &call) {
            must(put(call, "shop/lost", "a=lost"));
            return call.ledger.database().execute("UPDATE store SET id = NULL");
        };
        QCOMPARE(runTogether({putting("shop/dev", "a=2"), breakSql, putting("shop/prod", "a=3")}), "+-+");
        QCOMPARE(state(), "dev:a=2 prod:a=3");
    }

    void aRefusalBeforeAnyWriteCostsTheOthersNothing()
    {
        int runs = 0;
        const auto counted = [&runs](Call &call) { return put(call, "shop/dev", "a=" + std::to_string(10 + ++runs)); };
        QCOMPARE(runTogether({counted, [](Call &) { return Result<>(refusal()); }, counted}), "+-+");
        QCOMPARE(state(), "dev:a=12");
    }

    void anAttemptUndoesOnlyItsPart()
    {
        QString inside;
        const auto operation = [&inside](Call &call) -> Result<> {
            Ledger &ledger = call.ledger;
            LETO_CHECK(put(call, "shop/dev", "a=2"));
            LETO_CHECK(ledger.attempt([&] {
                must(put(call, "shop/test", "a=3"));
                const Revision revision = ledger.revision();
                std::ignore = ledger.attempt([&] {
                    must(ledger.attempt([&] { return put(call, "shop/inner", "a=lost"); }));
                    return writeAllAndFail(call);
                });
                return ledger.revision() == revision ? Result<>() : refusal();
            }));
            inside = describeAll(call);
            return put(call, "shop/dev", "a=4");
        };
        QCOMPARE(runTogether({operation}), "+");
        QCOMPARE(inside, "dev:a=2 test:a=3");
        QCOMPARE(state(), "dev:a=4 test:a=3");
    }

    void aCallCanFailAndKeepItsWrites()
    {
        const auto keep = [](Call &call) -> Result<> {
            must(put(call, "shop/prod", "a=kept"));
            return call.commitAnyway(refusal());
        };
        const auto keepAndGoOn = [](Call &call) {
            std::ignore = call.commitAnyway(refusal());
            return writeAllAndFail(call);
        };
        QCOMPARE(runTogether({keep, keepAndGoOn}), "--");
        QCOMPARE(state(), "dev:a=1 prod:a=kept");
    }
};

LETO_TEST(AtomicCallsTest)

} // namespace leto::test

#include "atomic_calls_test.moc"
