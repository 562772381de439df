#include "core/formats/namespace_file.h"
#include "core/importer/export_reader.h"
#include "core/model/change/diff.h"
#include "core/model/requests/policy_requests.h"
#include "core/model/requests/served_requests.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/core/apollo/support/exports.h"
#include "tests/support/service/test_server.h"

#include <QtEndian>

#include <future>

namespace leto::test {

class ExportTest : public QObject {
    Q_OBJECT

    Backend &store() { return *m_store; }
    QString path(const QString &name) const { return m_folder->filePath(name); }
    static QString sample(const QString &name) { return sharedPath("apollo/samples/" + name); }

    /// An export of shop/DEV with these namespaces.
    ApolloSource exportOf(std::initializer_list<std::pair<std::string, std::string_view>> namespaces)
    {
        std::vector<std::pair<std::string, std::string>> files;
        for (const auto &[name, pairs] : namespaces)
            files.emplace_back("shop/DEV/shop+default+" + name + ".properties",
                               exportedFile(snapshotOf(pairs).items()));
        putZip(path("export.zip"), files);
        return {path("export.zip")};
    }

    void releaseProposals()
    {
        for (const Proposal &proposal : catalogOf(store()).proposals)
            must(ask(store(), request::ReleaseProposal{proposal.id, proposal.fingerprint}));
    }

    void compareWithExpected(const QString &prefix, std::size_t count)
    {
        QCOMPARE(catalogOf(store()).namespaces.size(), count);
        const QJsonObject expected =
            QJsonDocument::fromJson(QByteArray::fromStdString(fileContents(sample("expected.json")))).object();
        for (const QString &address : expected.keys()) {
            if (!address.startsWith(prefix))
                continue;
            std::vector<ItemPtr> items;
            for (const auto &each : expected[address].toArray()) {
                const QJsonObject item = each.toObject();
                items.push_back(
                    makeItem({toUtf8(item["key"].toString()), toUtf8(item["value"].toString()),
                              toUtf8(item["comment"].toString()), static_cast<ValueType>(item["type"].toInt())}));
            }
            QVERIFY2(stateOf(store(), toUtf8(address)).items == Snapshot(items), qUtf8Printable(address));
        }
    }

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<Clients> m_clients;
    Backend *m_store = nullptr;

private slots:
    void init()
    {
        m_clients = std::make_unique<Clients>();
        m_folder = std::make_unique<QTemporaryDir>();
        m_store = &m_clients->connect(path("store.leto"));
    }

    void cleanup() { m_clients.reset(); }

    void aDocumentComesWholeAndFollowsApolloUntilItIsEditedHere()
    {
        const auto importText = [&](const char *text) {
            putZip(path("export.zip"),
                   {{"shop/DEV/shop+default+app.yml", exportedFile(std::array{makeItem({"content", text})})}});
            must(importFrom(store(), {path("export.zip")}, {.release = true}));
            return contentOf(store(), "shop/DEV/app.yml");
        };
        QCOMPARE(importText("a: 1\n"), "content=a: 1\n");
        QVERIFY(!stateOf(store(), "shop/DEV/app.yml").info.form.layersByKey);
        QCOMPARE(importText("# two\na:  2\n"), "content=# two\na:  2\n");
        const Snapshot mine(std::array{makeItem({"content", "a: 2\nb: 1\n"})});
        must(store().submit(changeTo(store(), "shop/DEV/app.yml", mine)).result());
        QCOMPARE(importText("a: 3\n"), "content=a: 2\nb: 1\n");
    }

    void theEnvironmentSampleArrivesAsProposals()
    {
        LETO_REQUIRE_SHARED("apollo/samples");
        const ImportReport report = must(importFrom(store(), {sample("environment.zip")}));
        QVERIFY(!report.hasDifferences());
        QCOMPARE(report.alike, 15U);
        for (const NamespaceInfo &info : catalogOf(store()).namespaces)
            QCOMPARE(info.release, 0);
        releaseProposals();
        compareWithExpected({}, 15);
        const auto inherited =
            must(ask(store(), request::ReadInherited{addressOf("wire-shop/LOCAL/TEST1.wire-logging")}));
        QCOMPARE(describe(inherited.value().items), "log.level=INFO log.format=json");
        // An empty release would hide the default cluster's document from the clients of east.
        QCOMPARE(stateOf(store(), "wire-shop/LOCAL/east/db.yaml").info.release, 0);
    }

    void theClusterSampleCanBeReleasedAtOnce()
    {
        LETO_REQUIRE_SHARED("apollo/samples");
        QVERIFY_OK(importFrom(store(), {sample("cluster.zip")}, {.release = true}));
        compareWithExpected("wire-shop/LOCAL/east/", 6);
    }

    void theNamespaceSamplesNeedAnAddressAndApplyReadsThemAlike()
    {
        LETO_REQUIRE_SHARED("apollo/samples");
        for (const auto &[file, name] :
             {std::pair("application.properties", "application"), std::pair("db.yaml", "db.yaml")}) {
            const Address address{"wire-shop", "LOCAL", "default", name};
            QVERIFY_FAILS(importFrom(store(), {sample(file)}), ErrorKind::Invalid, "address");
            QVERIFY_OK(importFrom(store(), {.location = sample(file), .address = address}, {.release = true}));
            const Source read = must(loadNamespace(address.documentKind(), sample(file)));
            QVERIFY(diffSource(stateOf(store(), address.toString()).items, read.items, Prune::Yes).empty());
        }
        compareWithExpected("wire-shop/LOCAL/default/application", 2);
        compareWithExpected("wire-shop/LOCAL/default/db.yaml", 2);
    }

    void anExportedFileIsNeverReadAsItsExtensionSays()
    {
        const std::string file =
            exportedFile(std::vector{makeItem({"a", ""}), makeItem({"n", "x", "", ValueType::Number})});
        for (const char *name : {"a.properties", "a.yaml", "a.json", "a.csv", "a.env", "-"}) {
            const Source source = must(readNamespace({}, file, name));
            QCOMPARE(describe(diffSource({}, source.items, Prune::No)), "+a= +n=x");
            QVERIFY(source.notices.at(0).message.contains("does not fit"));
            QVERIFY(!readNamespace({}, file.substr(0, file.size() - 9), name));
        }
        QCOMPARE(must(readNamespace({}, "# From PRO\r\n" + file, "a.properties")).items.size(), 2U);
        QVERIFY(must(readNamespace({}, "[]", "a.properties")).items.empty());
        QVERIFY(!readNamespace(DocumentKind::Yaml, file, "db.yaml"));
    }

    void aDryRunWritesNothingAndTellsThePlan()
    {
        const ImportReport plan =
            must(importFrom(store(), exportOf({{"one", "a=1 b=2"}}), {.release = true, .dryRun = true}));
        QCOMPARE(describe(plan.namespaces.at(0)), "created; released +2 ~0 -0");
        QCOMPARE(plan.alike, 1U);
        QVERIFY(!QFile::exists(path("store.leto")));
    }

    void runningAgainKeepsOneProposalUpToDate()
    {
        QVERIFY_OK(importFrom(store(), exportOf({{"one", "a=1"}, {"two", "b=1"}})));
        const std::vector<Proposal> first = catalogOf(store()).proposals;
        QVERIFY_OK(importFrom(store(), exportOf({{"one", "a=1"}, {"two", "b=1"}})));
        QCOMPARE(catalogOf(store()).proposals, first);
        QVERIFY_OK(importFrom(store(), exportOf({{"one", "a=2"}})));
        QCOMPARE(catalogOf(store()).proposals.size(), 1U);
        releaseProposals();
        QCOMPARE(contentOf(store(), "shop/dev/one") + contentOf(store(), "shop/dev/two"), "a=2b=1");

        QVERIFY_OK(importFrom(store(), exportOf({{"one", "a=3"}})));
        QVERIFY_OK(importFrom(store(), exportOf({{"one", "a=3"}}), {.release = true}));
        QVERIFY(catalogOf(store()).proposals.empty());

        const ProposalId id = must(importFrom(store(), exportOf({{"one", "a=4"}}))).namespaces.at(0).proposal;
        QVERIFY_OK(ask(store(), request::ReviewProposal{id, Verdict::Reject}));
        QVERIFY(must(importFrom(store(), exportOf({{"one", "a=4"}}))).remarks.at(0).message.contains("rejected"));
        QVERIFY(catalogOf(store()).proposals.empty());
    }

    void editsMadeInLetoAreKeptAndListed()
    {
        QVERIFY_OK(importFrom(store(), exportOf({{"one", "a=1 b=1 c=1 d=1"}, {"two", "x=1"}}), {.release = true}));
        release(store(), "shop/dev/one", "a=leto b=1 d=1 own=1");
        QVERIFY_OK(store().submit(must(deletionOf(catalogOf(store()), scopeOf("shop/dev/two")))).result());
        const ApolloSource later = exportOf({{"one", "a=2 b=2 c=1 e=1"}, {"two", "x=1"}});
        for (int run = 0; run < 2; ++run) {
            const ImportReport report = must(importFrom(store(), later, {.release = true}));
            QCOMPARE(contentOf(store(), "shop/dev/one"), "a=leto b=2 own=1 e=1");
            QVERIFY(report.remarks.at(0).message.contains("\"a\", \"c\", \"own\". Edits made in Leto were kept"));
            QVERIFY(report.remarks.at(1).message.contains("deleted in Leto"));
        }
        QVERIFY(!must(importFrom(store(), later, {.release = true, .overwrite = true})).hasDifferences());
        QCOMPARE(contentOf(store(), "shop/dev/one"), "a=2 b=2 c=1 e=1");
    }

    void anEnvironmentThatNeedsApprovalGetsAProposal()
    {
        TestServer server;
        QVERIFY_OK(ask(server.admin(), request::SetApprovalRule{scopeOf("*/dev")}));
        const ImportReport report = must(importFrom(server.admin(), exportOf({{"one", "a=1"}}), {.release = true}));
        QCOMPARE(describe(report.namespaces.at(0)), "proposal 1: +1 ~0 -0");
        QVERIFY(catalogOf(server.admin()).namespaces.empty());
    }

    void itConsentsByItselfAndReportsTheFindings()
    {
        putZip(path("a.zip"),
               {{"x/DEV/x+default+db.properties", exportedFile(snapshotOf("a=1 b=1").items())},
                {"x/DEV/x+east+db.properties", exportedFile(snapshotOf("a=2").items())}});
        QVERIFY_OK(importFrom(store(), {path("a.zip")}, {.scope = scopeOf("x/DEV/default/db"), .release = true}));
        const ImportReport report = must(importFrom(store(), {path("a.zip")}, {.release = true}));
        QVERIFY(!report.hasDifferences());
        QCOMPARE(report.findings.at(0).kind, FindingKind::LostKeys);
    }

    void makingANamePublicIsProposedWhereThatNeedsApproval()
    {
        putZip(path("a.zip"),
               {{"x+log.appnamespace.metadata", R"({"appId":"x","name":"log","isPublic":true})"},
                {"x/DEV/x+default+log.properties", exportedFile(snapshotOf("a=1").items())},
                {"y/DEV/y+default+log.properties", exportedFile(snapshotOf("a=2").items())}});
        TestServer server;
        Backend &admin = server.admin();
        release(admin, "x/DEV/log", "a=1");
        QVERIFY_OK(ask(admin, request::SetApprovalRule{scopeOf("x/DEV")}));
        for (int run = 0; run < 2; ++run) {
            const ImportReport report = must(importFrom(admin, {path("a.zip")}, {.release = true}));
            QVERIFY(report.remarks.at(0).message.contains("approval in proposal 1"));
            QVERIFY(report.remarks.at(1).message.contains("once that is public"));
        }
        const Catalog waiting = catalogOf(admin);
        QVERIFY(waiting.publicNamespaces.empty());
        QVERIFY_OK(ask(admin, request::ReleaseProposal{1, waiting.proposals.at(0).fingerprint, "Nobody else is here"}));
        QVERIFY(!must(importFrom(admin, {path("a.zip")}, {.release = true})).hasDifferences());
        QCOMPARE(contentOf(admin, "y/DEV/log"), "a=2");
    }

    void aBadNamespaceIsListedAndTheOthersArrive()
    {
        putZip(path("a.zip"),
               {{"x/DEV/x+default+bad.yaml", exportedFile(std::vector{makeItem({"content", "a: [1"})})},
                {"x/DEV/x+default+cut.properties", "[{\"key\":"},
                {"x/DEV/x+default+failed.properties", ""},
                {"__MACOSX/x/DEV/._x+default+good.properties", "?"},
                {"x\\DEV\\x+default+good.properties", exportedFile(snapshotOf("a=1").items())}});
        const ImportReport report = must(importFrom(store(), {path("a.zip")}, {.release = true}));
        QCOMPARE(std::ranges::count_if(report.remarks, &ImportRemark::isDifference), 3);
        QCOMPARE(catalogOf(store()).namespaces.size(), 1U);
        QCOMPARE(contentOf(store(), "x/dev/good"), "a=1");
    }

    void aHostileArchiveIsRefusedWhole()
    {
        const std::pair<std::string, std::string> good{"x/DEV/x+default+good.properties",
                                                       std::string(5000, ' ') + "[]"};
        for (const char *name : {"../DEV/x+default+a.txt", "x/../../a", "/etc/a", "..\\a", "C:/a"}) {
            putZip(path("a.zip"), {good, {name, "[]"}});
            QVERIFY_FAILS(importFrom(store(), {path("a.zip")}), ErrorKind::Invalid, "leaves");
        }
        putZip(path("a.zip"), {good});
        const std::string whole = fileContents(path("a.zip"));
        const auto declaring = [&](quint32 size) {
            std::string bytes = whole;
            qToLittleEndian(size, bytes.data() + bytes.find("PK\x01\x02") + 24);
            return importer::readExportedZip(bytes);
        };
        QVERIFY_FAILS(declaring(limits::FileBytes + 1), ErrorKind::Invalid, "past the limit");
        QVERIFY_FAILS(declaring(10), ErrorKind::Invalid, "size");
        QVERIFY_FAILS(importer::readExportedZip(whole.substr(0, whole.size() / 2)), ErrorKind::Invalid,
                      "cannot be read");
        QVERIFY(catalogOf(store()).namespaces.empty());
    }

    void cancellingStopsBeforeTheNextWrite()
    {
        std::promise<ApolloImport *> started;
        const std::shared_future<ApolloImport *> self = started.get_future().share();
        ApolloImport import(store(), exportOf({{"one", "a=1"}}), {}, [self](const ImportProgress &progress) {
            if (progress.stage == ImportStage::Planning)
                self.get()->cancel();
        });
        started.set_value(&import);
        QVERIFY(must(import.result().result()).cancelled);
        QVERIFY(catalogOf(store()).namespaces.empty());
    }

    void theCommandReportsAndExitsByTheComparison()
    {
        const Letoctl letoctl;
        const QString zip = exportOf({{"application", "a=1"}}).location;
        QVERIFY_RUN(letoctl.run("import-apollo " + zip + " --dry-run"), 0, "nothing was written");
        QVERIFY_RUN(letoctl.run("import-apollo " + zip + " --release"), 0, "1 of 1 namespaces");
        letoctl.ok("set shop/dev a=2");
        const Run again = letoctl.run("import-apollo " + zip + " --json");
        QCOMPARE(again.status, 1);
        QVERIFY(again.json()["remarks"][0]["difference"].toBool());
        QVERIFY_RUN(letoctl.run("import-apollo " + zip + " --only other"), 2, "no namespace");
    }

    void whatAnExportDescribesAndLacksIsADifference()
    {
        putZip(path("export.zip"),
               {{"pat/shop/DEV/default.cluster.metadata", "{}"},
                {"pat/shop/DEV/east.cluster.metadata", "{}"},
                {"pat/shop/app.metadata", "{}"},
                {"pat/billing/app.metadata", "{}"},
                {"pat/shop/DEV/shop+default+application.properties", "[]"}});
        const ImportReport report = must(importFrom(store(), {path("export.zip")}));
        QCOMPARE(std::ranges::count_if(report.remarks, &ImportRemark::isDifference), 2);
        QCOMPARE(report.remarks.at(0).place + ' ' + report.remarks.at(1).place, "billing shop/DEV/east");
        QVERIFY(!must(importFrom(store(), {path("export.zip")}, {.scope = scopeOf("shop/DEV/default/application")}))
                     .hasDifferences());
    }

    void anExportOfApollo19Imports()
    {
        putZip(
            path("export.zip"),
            {{"pat/shop/DEV/shop+default+list.json", "[]"},
             {"pat/shop/DEV/shop+default+application.properties", "=\r\nurl=http\\://a\r\ncity=\xB1\xB1\xBE\xA9\r\n"},
             {"pat/shop/DEV/shop+default+empty.properties", ""},
             {"pat/shop/DEV/shop+default+db.yaml", "a: 1\n"}});
        QVERIFY(must(importFrom(store(), {path("export.zip")}, {.dryRun = true}))
                    .remarks.at(0)
                    .message.contains("encoding"));
        QVERIFY(!must(importFrom(store(), {.location = path("export.zip"), .encoding = "GBK"}, {.release = true}))
                     .hasDifferences());
        QCOMPARE(contentOf(store(), "shop/DEV"), "url=http://a city=北京");
        QCOMPARE(contentOf(store(), "shop/DEV/db.yaml"), "content=a: 1\n");
        QCOMPARE(contentOf(store(), "shop/DEV/list.json"), "content=[]");
    }

    void aHugeDescriptionIsRefusedUnread()
    {
        putZip(path("export.zip"), {{"shop+application.appnamespace.metadata", std::string(2'000'000, '[')}});
        QVERIFY_FAILS(importFrom(store(), {path("export.zip")}), ErrorKind::Invalid, "limit of 1 MiB");
    }
};

LETO_TEST(ExportTest)

} // namespace leto::test

#include "export_test.moc"
