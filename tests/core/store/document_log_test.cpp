#include "core/document/key_names.h"
#include "core/model/limits.h"
#include "core/service/ledger.h"
#include "core/service/restore/restore.h"
#include "core/store/log/codec.h"
#include "tests/core/store/documents.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <rapidcheck.h>

#include <QFileInfo>

namespace leto::test {

class DocumentLogTest : public QObject {
    Q_OBJECT

    static constexpr int Lines = 28'000;

    static std::string keyOfLine(int line) { return "service.number-" + std::to_string(100'000 + line); }

    static std::string largeText(bool isOneLine)
    {
        std::string text = isOneLine ? "{" : "";
        for (int line = 0; line < Lines; ++line)
            text += '"' + keyOfLine(line) + (isOneLine ? "\": \"as made\"," : "\": \"as made\" \n");
        return isOneLine ? text + "\"end\": 1}" : text;
    }

    /// Straight into the log, since reading the text for each submit would take a debug build minutes.
    static void appendEdits(const QString &path, std::string &text, bool byKey)
    {
        HeadCache heads(64 * limits::MiB);
        Ledger ledger(must(locateStore(path)), heads);
        must(ledger.writing("mei", {}, [&] {
            NamespaceInfo info = *ledger.within({}).front();
            for (int edit = 0; edit < 1000; ++edit) {
                const std::string key = keyOfLine(edit * 7919 % Lines);
                const std::string value = std::to_string(edit);
                text.replace(text.find("as made", text.find(key)), 7, value);
                const std::string name = byKey ? key : hunkKey(1);
                const std::array entries{Entry{makeItem({name, "as made"}), makeItem({name, value})}};
                info.revision = ledger.takeRevision(currentTime());
                const Release release{.number = ++info.release,
                                      .author = "mei",
                                      .title = "Change " + key,
                                      .changeId = newId(),
                                      .fingerprint = std::string(64, 'f'),
                                      .counts = countEntries(entries)};
                must(ledger.append(info, entries, {release, Snapshot(std::array{makeItem({"content", text})})}));
                must(ledger.save(info));
            }
            return Ledger::Ending::Commit;
        }));
    }

    static QString stampsOf(Backend &backend, std::optional<ReleaseNumber> release = {})
    {
        QStringList stamps;
        for (const auto &[item, stamp] : keysOf(stateOf(backend, AppYaml, release)))
            stamps << toQString(item->key) + u':' + QString::number(stamp ? stamp->release : 0);
        return stamps.join(u' ');
    }

private slots:
    void splicesLeadThereAndBack()
    {
        QVERIFY(rc::check([] {
            const auto texts =
                rc::gen::scale(8, rc::gen::container<std::string>(rc::gen::element('a', 'b', ',', '\n')));
            const std::string before = *texts;
            const std::string after = *texts;
            const store::LoggedRelease logged{.splices = store::splicesBetween(before, after)};
            RC_ASSERT(codec::decodeRelease(codec::encodeRelease(logged))->splices == logged.splices);
            std::string text = before;
            RC_ASSERT(store::applySplices(text, logged.splices) && text == after);
            RC_ASSERT(store::applySplices(text, store::reversedSplices(logged.splices)) && text == before);
        }));
    }

    void editsFarApartAreSplicedApart()
    {
        for (const bool isOneLine : {false, true}) {
            const std::string before = largeText(isOneLine);
            std::string after = before;
            after.replace(after.rfind("as made"), 7, "last").replace(after.find("as made"), 7, "first");
            QVERIFY(codec::encodeRelease({.splices = store::splicesBetween(before, after)}).size() < 100);
        }
    }

    void aThousandEditsOfAMebibyteTakeUnderTenMegabytes_data()
    {
        QTest::addColumn<QString>("address");
        QTest::addColumn<bool>("isOneLine");
        QTest::newRow("keys") << "shop/dev/app.yml" << false;
        QTest::newRow("keys on one line") << "shop/dev/app.json" << true;
        QTest::newRow("text") << "shop/dev/app.txt" << false;
        QTest::newRow("text on one line") << "shop/dev/app.txt" << true;
    }
    void aThousandEditsOfAMebibyteTakeUnderTenMegabytes()
    {
        QFETCH(QString, address);
        QFETCH(bool, isOneLine);
        const QTemporaryDir folder;
        const QString path = folder.filePath("store");
        std::string text = largeText(isOneLine);
        QVERIFY(text.size() > 950'000);
        releaseText(Clients().connect(path), text, toUtf8(address));
        appendEdits(path, text, !address.endsWith(".txt"));
        QVERIFY2(QFileInfo(path).size() < 5'000'000, qPrintable(QString::number(QFileInfo(path).size())));
        QVERIFY(runSql(path, "SELECT count(*) FROM checkpoints") > 0);

        Clients clients;
        Backend &backend = clients.connect(path);
        const NamespaceState state = stateOf(backend, toUtf8(address));
        QVERIFY(state.items.find("content")->value.shown() == text);
        QCOMPARE(damagesIn(backend), "");
        const auto page = must(backend.history({state.info.id, "content"}).result());
        QVERIFY(page.size() < 10 && page.back().endsPageEarly);
        QVERIFY(page.front().entry->wanted->value.shown() == text);
        const auto last = must(backend.history({state.info.id, "content", 3}).result());
        QVERIFY(last.size() == 2 && !last.back().endsPageEarly);
        QVERIFY(last.front().entry->base->value.shown() == largeText(isOneLine));
        if (!address.endsWith(".txt"))
            QCOMPARE(state.keyStamps->at(keyOfLine(7919))->release, 3);
    }

    void aLineOfALongValueCostsALine()
    {
        const QTemporaryDir folder;
        Clients clients;
        Backend &backend = clients.connect(folder.filePath("store"));
        std::string script;
        for (int line = 0; line < 1000; ++line)
            script += "  echo " + std::to_string(line) + '\n';
        releaseText(backend, "script: |\n" + script);
        releaseText(backend, "script: |\n  set -e\n" + script);
        QVERIFY(runSql(folder.filePath("store"), "SELECT length(entries) FROM releases WHERE number = 2") < 100);
        QVERIFY(historyOfKey(backend, AppYaml, "script").startsWith("2:~script=set -e"));
        QVERIFY(describe(changesAt(backend, AppYaml, 2).entries).startsWith("~script=set -e"));
        QCOMPARE(stampsOf(backend), "script:2");
    }

    void historyTellsOfKeysAndHunks_data() { addEngines(); }
    void historyTellsOfKeysAndHunks()
    {
        QFETCH(bool, postgres);
        const QTemporaryDir folder;
        const QString path = postgres ? TestPostgres::shared().createDatabase() : folder.filePath("store");
        const std::vector<std::string> texts{"pool: 4\nhosts:\n  - a\n  - b\nttl: 1\n",
                                             "pool: 8\nhosts:\n  - a\n  - b\nttl: 1\n",
                                             "# Shop\n\npool: 8\nhosts:\n  - a\n  - c\nttl: 1\nmode: x\n",
                                             "# Shop\n\npool: 8\nhosts:\n  - a\n  - z\n  - c\nttl: 1\nmode: x\n",
                                             "# Shop\n\npool: 8\nhosts:\n  - a\n  - z\n  - c\nttl: 1\n"};
        for (Clients clients; const std::string &text : texts)
            releaseText(clients.connect(path), text);
        QVERIFY_OK(store::writeBackup(must(locateStore(path)), folder.filePath("backup")));
        QVERIFY_OK(service::restoreBackup(must(locateStore(path)), folder.filePath("backup"), {"mei", true}));

        TestServer server(path);
        Backend &backend = server.admin();
        for (ReleaseNumber number = 1; number <= std::ssize(texts); ++number) {
            QCOMPARE(documentAt(backend, AppYaml, number).text(), texts[number - 1]);
            const Document before = documentAt(backend, AppYaml, number - 1);
            const ItemChangeSet changes = changesAt(backend, AppYaml, number);
            QCOMPARE(must(edit(before, changes.entries)).text(), texts[number - 1]);
            QCOMPARE(changes.baseItemCount, before.keys().size());
            QCOMPARE(countEntries(changes.entries), stateOf(backend, AppYaml, number).release.counts);
        }
        QCOMPARE(describe(changesAt(backend, AppYaml, 2).entries), "~pool=8");
        QVERIFY(hunkLineOf(changesAt(backend, AppYaml, 3).entries.back().key()));
        QCOMPARE(historyOfKey(backend, AppYaml, "pool"), "2:~pool=8 1:+pool=4");
        QCOMPARE(historyOfKey(backend, AppYaml, "mode"), "5:-mode 3:+mode=x>ttl");
        QCOMPARE(historyOfKey(backend, AppYaml, "hosts[0]"), "1:+hosts[0]=a");
        QCOMPARE(historyOfKey(backend, AppYaml, "hosts[1]"), "4:~hosts[1]=z 3:~hosts[1]=c 1:+hosts[1]=b");
        QCOMPARE(stampsOf(backend), "pool:2 hosts[0]:1 hosts[1]:4 hosts[2]:4 ttl:1");
        QCOMPARE(stampsOf(backend, 3), "pool:2 hosts[0]:1 hosts[1]:3 ttl:1 mode:3");
        QCOMPARE(stateOf(backend, AppYaml).info.itemCount, 5U);
        QCOMPARE(damagesIn(backend), "");
    }

    void onlyAnElementThatGoesShiftsItsList()
    {
        const QTemporaryDir folder;
        Clients clients;
        Backend &backend = clients.connect(folder.filePath("store"));
        releaseText(backend, "u:\n  - name: a\n    age: 1\n  - name: b\n  - name: c\n");
        releaseText(backend, "u:\n  - name: a\n  - name: b\n  - name: c\n");
        QCOMPARE(stampsOf(backend), "u[0].name:1 u[1].name:1 u[2].name:1");
        releaseText(backend, "u:\n  - name: a\n  - name: c\n");
        QCOMPARE(stampsOf(backend), "u[0].name:1 u[1].name:3");
        QCOMPARE(historyOfKey(backend, AppYaml, "u[2].name"), "3:-u[2].name 1:+u[2].name=c");
    }

    void theFormOfADocumentIsStored()
    {
        const QTemporaryDir folder;
        releaseText(Clients().connect(folder.filePath("store")), "port = 80\n", "shop/dev/app.toml");
        TestServer server(folder.filePath("store"));
        QCOMPARE(stateOf(server.admin(), "shop/dev/app.toml").info.form, (DocumentForm{true, true}));
    }

    void aSpliceThatDoesNotFitIsDamage()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("store");
        for (Clients clients; const char *text : {"pool: one\n", "pool: 22\n", "pool: three\n"})
            releaseText(clients.connect(path), text);
        alterSoundly(
            path,
            "UPDATE releases SET (checksum, entries) = (SELECT checksum, entries FROM releases WHERE number = 3) "
            "WHERE number = 2");
        Clients clients;
        Backend &backend = clients.connect(path);
        QVERIFY_FAILS(backend.read(catalogOf(backend).namespaces.at(0).id).result(), ErrorKind::Unavailable,
                      "damaged at release 2 of shop/dev");
        QVERIFY(damagesIn(backend).contains("release 2 does not follow from the one before it"));
    }
};

LETO_TEST(DocumentLogTest)

} // namespace leto::test

#include "document_log_test.moc"
