#include "core/document/gray.h"
#include "tests/core/service/document_stage.h"

namespace leto::test {

/// A document's gray change and its overrides, as applications get them.
class DocumentLayersTest : public QObject {
    Q_OBJECT

    static constexpr const char *App = "shop/prod/app.yml";
    static constexpr const char *Public = "platform/prod/log.yml";
    static constexpr const char *Override = "shop/prod/log.yml";

    std::unique_ptr<DocumentStage> m_stage;

    QString send(const char *address, const char *text)
    {
        return summaryOf(must(m_stage->submit(m_stage->toGray(m_stage->edited(address, text)))).findings);
    }

    Result<Receipt> releaseToAll(const char *address)
    {
        return m_stage->submit(
            m_stage->changeOf(releaseToAllOf(m_stage->state(address).info, *m_stage->gray(address))));
    }

    void publish(const char *text)
    {
        m_stage->put(Public, text);
        m_stage->makePublic("platform", "log.yml");
    }

private slots:
    void init() { m_stage = std::make_unique<DocumentStage>(); }
    void cleanup() { m_stage.reset(); }

    void laterReleasesShowThroughAGrayChange()
    {
        m_stage->put(App, "a: 1 # one\nb: 1\nc: 1\n");
        send(App, "a: 2 # one\nb: 1\n");
        QCOMPARE(namesOf(m_stage->gray(App)->entries), "~a -c");
        QCOMPARE(summaryOf(m_stage->put(App, "a: 1 # one\nb: 5\nc: 1\n").findings), "");
        QCOMPARE(m_stage->served(App, "canary"), "a: 2 # one\nb: 5\n");
        QCOMPARE(m_stage->served(App), "a: 1 # one\nb: 5\nc: 1\n");

        QCOMPARE(send(App, "a: 1 # one\nb: 5\nc: 1\nd: 1\n"), "joins-gray:a,c");
        const Change widening =
            m_stage->changeOf(wideningOf(m_stage->state(App).info, *m_stage->gray(App), {{.labels = {"beta"}}}));
        QCOMPARE(summaryOf(must(m_stage->submit(widening)).findings), "gray-audience:");
        QCOMPARE(m_stage->served(App, "beta"), "a: 2 # one\nb: 5\nd: 1\n");
        QCOMPARE(summaryOf(must(releaseToAll(App)).findings), "");
        QCOMPARE(m_stage->served(App), "a: 2 # one\nb: 5\nd: 1\n");
        QVERIFY(!m_stage->gray(App));
    }

    void aGrayKeyHidesItsReleaseUntilARollback()
    {
        m_stage->put(App, "a: 1\nb: 1\n");
        send(App, "a: 2\nb: 2\n");
        QCOMPARE(summaryOf(m_stage->put(App, "a: 3\nb: 1\n").findings), "hidden-by-gray:a");
        QVERIFY_FAILS(releaseToAll(App), ErrorKind::Conflict, "\"a\"");
        const Change rollback =
            rollbackOf(catalogOf(m_stage->admin()), m_stage->state(App), stateOf(m_stage->admin(), App, 1));
        QCOMPARE(summaryOf(must(m_stage->submit(rollback)).findings), "leaves-gray:a");
        QCOMPARE(m_stage->served(App, "canary"), "a: 1\nb: 2\n");
        QCOMPARE(summaryOf(m_stage->preview(m_stage->changeOf(abandonmentOf(m_stage->state(App).info))).findings),
                 "leaves-gray:b");
    }

    void aGrayListIsHeldWholeAndTakesMoreEdits()
    {
        m_stage->put(App, "l: [a, b]\nk: 1\n");
        send(App, "l: [n, a, b]\nk: 1\n");
        QCOMPARE(m_stage->served(App, "canary"), "l: [n, a, b]\nk: 1\n");
        send(App, "l: [a, b, z]\nk: 1\n");
        QCOMPARE(m_stage->served(App, "canary"), "l: [n, a, b, z]\nk: 1\n");
        send(App, "l: [A, b]\nk: 1\n");
        QCOMPARE(m_stage->served(App, "canary"), "l: [n, A, b, z]\nk: 1\n");
        QVERIFY_OK(releaseToAll(App));
        QCOMPARE(m_stage->served(App), "l: [n, A, b, z]\nk: 1\n");

        send(App, "l: [n]\nk: 1\n");
        QVERIFY(
            summaryOf(m_stage->put(App, "l: [n, A, b, z, more]\nk: 2\n").findings).startsWith("hidden-by-gray:l[4]"));
        QCOMPARE(m_stage->served(App, "canary"), "l: [n]\nk: 2\n");
        must(m_stage->submit(
            rollbackOf(catalogOf(m_stage->admin()), m_stage->state(App), stateOf(m_stage->admin(), App, 2))));
        QVERIFY(!m_stage->gray(App));
    }

    void whatIsWantedAsReleasedLeavesTheGrayChange()
    {
        const auto apply = [&](const char *text, const KeyFilter &isNamed) {
            Change change = m_stage->edited(App, text);
            ItemChangeSet &set = change.sets.front();
            restateGrayKeys(set.entries, m_stage->state(App), *m_stage->gray(App), isNamed);
            set = joiningGray(set, m_stage->gray(App)->audience, *m_stage->gray(App), m_stage->state(App));
            must(m_stage->submit(change));
            return m_stage->served(App, "canary");
        };
        const auto all = [](const std::string &) { return true; };
        m_stage->put(App, "l: [a, b]\nk: 1\n");
        send(App, "l: [x, y, z]\nk: 2\n");
        QCOMPARE(apply("l: [a, b]\nk: 1\n", [](const std::string &key) { return key == "l[1]"; }),
                 "l: [x, b, z]\nk: 2\n");
        QCOMPARE(apply("l: [n, a, b]\nk: 1\n", all), "l: [n, a, b]\nk: 1\n");
        QCOMPARE(apply("l: [a, b]\nk: 3\n", all), "l: [a, b]\nk: 3\n");
        must(m_stage->submit(m_stage->toGray(m_stage->whole(App, "w: 1\n"))));
        QCOMPARE(apply("l: [a, b]\nk: 4\n", all), "l: [a, b]\nk: 4\n");
        QCOMPARE(namesOf(m_stage->gray(App)->entries), "~k");
    }

    void aGrayTextGoesOnReplacingTheWholeText()
    {
        m_stage->put(App, "a: 1\nb: 1\nc: 1\n");
        send(App, "a: 1\nb: 1\nc: 9\n");
        QCOMPARE(summaryOf(must(m_stage->submit(m_stage->toGray(m_stage->whole(App, "a: 2\nb: 1\nc: 1\n")))).findings),
                 "leaves-gray:c");
        QCOMPARE(summaryOf(m_stage->put(App, "a: 1\nb: 5\nc: 1\n").findings), "hidden-by-gray:b");
        QCOMPARE(m_stage->served(App, "canary"), "a: 2\nb: 1\nc: 1\n");
        send(App, "a: 1\nb: 5\nc: 7\n");
        QCOMPARE(m_stage->served(App, "canary"), "a: 2\nb: 1\nc: 7\n");
        QCOMPARE(namesOf(m_stage->gray(App)->entries), "~content");
        QVERIFY_OK(releaseToAll(App));
        QCOMPARE(m_stage->served(App), "a: 2\nb: 5\nc: 7\n");

        m_stage->put("shop/prod/app.txt", "one\ntwo\n");
        send("shop/prod/app.txt", "one\n2\n");
        m_stage->put("shop/prod/app.txt", "zero\none\ntwo\n");
        QCOMPARE(m_stage->served("shop/prod/app.txt", "canary"), "one\n2\n");
    }

    void anOverrideIsLaidOverThePublicText()
    {
        publish("level: info\nformat: json\n");
        must(m_stage->submit(m_stage->changeOf(creationOf(addressOf(Override))), "inherited-keys"));
        QCOMPARE(m_stage->served(Override), "level: info\nformat: json\n");
        m_stage->put(Override, "level: debug\n");
        QCOMPARE(m_stage->served(Override), "level: debug\nformat: json\n");
        QCOMPARE(summaryOf(m_stage->put(Public, "level: warn\nformat: text # plain\n").findings),
                 "hidden-by-override:level public-reach:");
        QCOMPARE(m_stage->served(Override), "level: debug\nformat: text # plain\n");

        send(Public, "level: warn\nformat: xml # plain\n");
        send(Override, "level: trace\n");
        QCOMPARE(m_stage->served(Override, "canary"), "level: trace\nformat: xml # plain\n");
        QCOMPARE(summaryOf(m_stage->preview(m_stage->whole(Override, "other: 1\n")).findings),
                 "hidden-by-gray:level fallback:level");
    }

    void anOverrideReplacesTheWholeTextUntilItIsConverted()
    {
        publish("level: info\nformat: json\n");
        Change creation = m_stage->whole(Override, "level: debug\n");
        creation.sets[0].form = {};
        QCOMPARE(summaryOf(must(m_stage->submit(creation, "lost-keys")).findings), "lost-keys:format");
        QCOMPARE(m_stage->served(Override), "level: debug\n");
        QCOMPARE(summaryOf(m_stage->put(Public, "level: info\nformat: text\n").findings),
                 "hidden-by-override:format public-reach:");

        Change conversion = m_stage->changeOf(editOf(m_stage->state(Override).info, {}));
        conversion.sets[0].form.layersByKey = true;
        QVERIFY_FAILS(m_stage->submit(m_stage->toGray(conversion)), ErrorKind::Invalid, "cannot convert");
        QVERIFY(m_stage->preview(conversion).sets.at(0).form.layersByKey);
        QCOMPARE(summaryOf(must(m_stage->submit(conversion, "inherited-keys")).findings), "inherited-keys:format");
        QCOMPARE(m_stage->served(Override), "level: debug\nformat: text\n");
        conversion.id = newId();
        QVERIFY(!must(m_stage->submit(conversion)).outcomes.at(0).hadEffect());
    }

    void whatCannotBeLayeredIsRefused()
    {
        const std::string half(600'000, 'x');
        publish("level: info\n");
        m_stage->put(Override, "mine: " + half + '\n');
        QVERIFY_FAILS(m_stage->submit(m_stage->whole(Public, "theirs: " + half + '\n')), ErrorKind::Invalid,
                      "shop/prod/log.yml cannot be laid over platform/prod/log.yml: ");
        QVERIFY_FAILS(m_stage->submit(m_stage->toGray(m_stage->edited(Public, "theirs: " + half + '\n'))),
                      ErrorKind::Invalid, "over platform/prod/log.yml with its gray change");

        m_stage->put(App, "a: 1\n");
        send(App, ("a: 1\nb: " + half + '\n').c_str());
        QVERIFY_FAILS(m_stage->submit(m_stage->whole(App, "a: " + half + '\n')), ErrorKind::Invalid,
                      "gray change of shop/prod/app.yml");
        QVERIFY_FAILS(m_stage->submit(m_stage->whole(App, "just a scalar\n")), ErrorKind::Invalid,
                      "gray change of shop/prod/app.yml");

        m_stage->put("platform/prod/db.toml", "a = 1\n");
        m_stage->makePublic("platform", "db.toml");
        QVERIFY_FAILS(m_stage->submit(changeTo(m_stage->admin(), "shop/prod/db.toml", "a=2"), "automatic"),
                      ErrorKind::Invalid, "the other a table");
    }

    void secretsStayWithTheTextThatHasTheirPlace()
    {
        publish("pin: public-1\nlevel: info\n");
        m_stage->markSecret(Public, "pin");
        m_stage->put(Override, "level: debug\n");
        QCOMPARE(m_stage->served(Override), "pin: public-1\nlevel: debug\n");

        m_stage->put(App, "pin: own-1\na: 1\n");
        m_stage->markSecret(App, "pin");
        send(App, "pin: <leto:secret>\na: 2\n");
        QCOMPARE(m_stage->served(App, "canary"), "pin: own-1\na: 2\n");
        must(m_stage->submit(m_stage->toGray(m_stage->whole(App, "pin: <leto:secret>\na: 3\n"))));
        m_stage->put(App, "a: 1\n");
        QCOMPARE(m_stage->served(App, "canary"), "pin: own-1\na: 3\n");
    }
};

LETO_TEST(DocumentLayersTest)

} // namespace leto::test

#include "document_layers_test.moc"
