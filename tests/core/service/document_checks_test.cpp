#include "core/search/replacement.h"
#include "tests/core/service/document_stage.h"

namespace leto::test {

/// Rules, search and replacement on the keys of documents.
class DocumentChecksTest : public QObject {
    Q_OBJECT

    static constexpr const char *App = "shop/prod/app.yml";

    std::unique_ptr<DocumentStage> m_stage;

    QString setRules(const std::vector<Rule> &rules)
    {
        QStringList lines;
        for (const Breach &breach :
             must(ask(m_stage->admin(), request::SetRules{"shop", catalogOf(m_stage->admin()).rules, rules})).breaches)
            lines.append(toQString(breach.key + ": " + breach.problem));
        return lines.join(u'\n');
    }

    static std::string withProd(const std::string &text, const std::string &prod)
    {
        return text + "---\nspring.config.activate.on-profile: prod\n" + prod;
    }

    /// "db.pool:2 content@5:5"
    QString found(const SearchQuery &query)
    {
        QStringList hits;
        for (const NamespaceHits &one : must(ask(m_stage->admin(), request::Search{query})).namespaces) {
            for (const SearchHit &hit : one.hits)
                hits.append(toQString(hit.item->key) + (one.inGray ? u":gray"_qs : u':' + QString::number(hit.line)));
        }
        return hits.join(u' ');
    }

    Result<Replacement> replacement(const SearchQuery &query, std::string_view text)
    {
        return makeReplacement(
            query, must(ask(m_stage->admin(), request::Search{query})), text,
            [&](const NamespaceInfo &info) { return m_stage->admin().read(info.id, info.release).result(); });
    }

    QString replaced(const char *address, const SearchQuery &query, std::string_view text)
    {
        must(m_stage->submit(must(replacement(query, text)).change));
        return m_stage->text(address);
    }

private slots:
    void init() { m_stage = std::make_unique<DocumentStage>(); }
    void cleanup() { m_stage.reset(); }

    void aRuleHoldsInEverySection()
    {
        m_stage->put(App, "db:\n  pool: 4\n");
        setRules({{.namespaceName = "*", .key = "db.pool", .required = true, .maximum = "30"}});
        QVERIFY_FAILS(m_stage->submit(m_stage->whole(App, "db:\n  pool: 2000\n")), ErrorKind::Invalid,
                      "Key \"db.pool\": Line 2: ");
        QVERIFY_FAILS(m_stage->submit(m_stage->toGray(m_stage->edited(App, "db:\n  pool: 2000\n"))), ErrorKind::Invalid,
                      "at most 30");
        QVERIFY_FAILS(m_stage->submit(m_stage->whole(App, withProd("db:\n  pool: 4\n", "db.pool: 99\n"))),
                      ErrorKind::Invalid, "Key \"[prod] db.pool\": Line 5: ");
        QVERIFY_OK(m_stage->submit(m_stage->whole(App, withProd("db:\n  pool: 4\n", "db.pool: 9\n"))));
        QVERIFY_FAILS(m_stage->submit(m_stage->whole(App, withProd("a: 1\n", "db.pool: 9\n"))), ErrorKind::Invalid,
                      "is required");
        QVERIFY_OK(m_stage->submit(m_stage->whole(App, withProd("db:\n  pool: 4\n", "a: 1\n"))));
    }

    void anOldBreachIsReportedAndBlocksNothingElse()
    {
        m_stage->put(App, "pool: 2000\nports: [80, 99999]\n");
        QCOMPARE(setRules({{.namespaceName = "*", .key = "pool", .maximum = "30"},
                           {.namespaceName = "*", .key = "ports[*]", .maximum = "65535"},
                           {.namespaceName = "app.yml", .key = "ports", .required = true},
                           {.namespaceName = "app.yml", .key = "name", .required = true}}),
                 "pool: Line 1: The value must be a number, at most 30\n"
                 "ports[1]: Line 2: The value must be a number, at most 65535\nname: The key is missing");
        QVERIFY_OK(m_stage->submit(m_stage->whole(App, "a: 1\npool: 2000 # high\nports: [443, 80, 99999]\n")));
        QVERIFY_FAILS(m_stage->submit(m_stage->whole(App, "pool: 2000\nports: [99999, 443, 80, 99999]\n")),
                      ErrorKind::Invalid, "ports[");
        QVERIFY_FAILS(m_stage->submit(m_stage->whole(App, withProd("pool: 2000\n", "pool: 2000\n"))),
                      ErrorKind::Invalid, "[prod] pool");
        QVERIFY_FAILS(m_stage->submit(m_stage->whole(App, "a: 1\n")), ErrorKind::Invalid,
                      "\"ports\": The key is required");
    }

    void aRuleOnTheContentIsHeldAgainstTheText()
    {
        m_stage->put(App, "# owner: shop\n\na: 1\n");
        QCOMPARE(
            setRules({{.namespaceName = "app.yml", .key = "content", .required = true, .pattern = "(?s)# owner: .*"},
                      {.namespaceName = "app.yml", .key = "*", .maximum = "5"}}),
            "");
        QVERIFY_OK(m_stage->submit(m_stage->edited(App, "# owner: blog\n\na: 2\n")));
        QVERIFY_FAILS(m_stage->submit(m_stage->edited(App, "a: 2\n")), ErrorKind::Invalid, "Key \"content\"");
    }

    void aRuleSeesWhatAnOverrideInherits()
    {
        m_stage->put("platform/prod/log.yml", "format: json\nlevel: info\n");
        m_stage->makePublic("platform", "log.yml");
        m_stage->put("shop/prod/log.yml", "format: text\n");
        setRules({{.namespaceName = "*", .key = "level", .choices = {"info", "warn"}}});
        QVERIFY_FAILS(m_stage->submit(m_stage->whole("platform/prod/log.yml", "format: json\nlevel: loud\n")),
                      ErrorKind::Invalid, "The app shop inherits this");
        QVERIFY_FAILS(m_stage->submit(m_stage->whole("shop/prod/log.yml", "level: loud\n")), ErrorKind::Invalid,
                      "Line 1: ");
    }

    void searchFindsKeysAndWhatBelongsToNone()
    {
        m_stage->put(
            App,
            withProd(
                "# about old\n\ndb: &tuned\n  # was old\n  host: old.internal\n  pool: 8\ntext: |\n  very\n  old\n",
                "url: old\n"));
        m_stage->put("shop/prod/app.xml", "<old/>\n");
        QCOMPARE(found({"old"}), "content:0 content@1:1 db.host:5 text:7 [prod] url:12");
        QCOMPARE(found({"db"}), "db.host:5 db.pool:6");
        QCOMPARE(found({.text = "pool", .keys = false}), "");
        QCOMPARE(found({.text = "old", .values = false}), "content@1:1 db.host:5");
        QCOMPARE(found({"tuned"}), "content@3:3");
        QCOMPARE(found({"pool: 8"}), "content@6:6");
        QCOMPARE(found({.text = R"(internal\n  pool)", .isPattern = true}), "content:0");
        QCOMPARE(found({"content"}), "");

        m_stage->put("shop/prod/b.yml", "k: 1\nsame: needle\n");
        must(m_stage->submit(m_stage->toGray(m_stage->edited("shop/prod/b.yml", "k: needle\nsame: needle\n"))));
        QCOMPARE(found({"needle"}), "same:2 k:gray");
    }

    void aReplacementEditsKeysAndLines()
    {
        m_stage->put(App, "# old times\n\ncache:\n  ttl: 60\n  port: '60'\n  host: old # old one\n");
        QCOMPARE(replaced(App, {"old"}, "new"),
                 "# new times\n\ncache:\n  ttl: 60\n  port: '60'\n  host: new # new one\n");
        QCOMPARE(namesOf(must(replacement({"60"}, "90")).change.sets.at(0).entries), "~cache.ttl ~cache.port");
        QCOMPARE(replaced(App, {"60"}, "90"),
                 "# new times\n\ncache:\n  ttl: 90\n  port: '90'\n  host: new # new one\n");
        QCOMPARE(replaced(App, {"ttl: 90"}, "ttl: 5"),
                 "# new times\n\ncache:\n  ttl: 5\n  port: '90'\n  host: new # new one\n");
        QCOMPARE(replaced(App, {"5"}, "a: b"),
                 "# new times\n\ncache:\n  ttl: \"a: b\"\n  port: '90'\n  host: new # new one\n");
        QVERIFY_FAILS(replacement({"ttl"}, "port"), ErrorKind::Invalid, "another key has that name");

        m_stage->put(App, "a: 1\ncache:\n  ttl: 60\n  l: [x]\nz: 1\n");
        QCOMPARE(replaced(App, {"ttl"}, "life"), "a: 1\ncache:\n  life: 60\n  l: [x]\nz: 1\n");
        replaced(App, {"cache"}, "redis");
        QCOMPARE(describe(m_stage->document(App).keys()), "a=1 redis.life=60 redis.l[0]=x z=1");
        QCOMPARE(m_stage->document(App).keys().find("redis.life")->type, ValueType::Number);

        m_stage->put(App, "notes:\n  helm.sh/hook: '10' # why\nhosts:\n- id: a\n  addr: x\n- id: b\n  addr: y\n");
        replaced(App, {"hook"}, "weight");
        QCOMPARE(replaced(App, {"addr"}, "ip"),
                 "notes:\n  helm.sh/weight: \"10\" # why\nhosts:\n- id: a\n  ip: x\n- id: b\n  ip: y\n");

        m_stage->put(App, "base: &b\n  host: one\nprod:\n  <<: *b\n");
        QCOMPARE(replaced(App, {"one"}, "two"), "base: &b\n  host: two\nprod:\n  <<: *b\n");

        m_stage->put("shop/prod/app.xml", "<r>\n<first/>\n</r>\n");
        QCOMPARE(namesOf(must(replacement({"first"}, "last")).change.sets.at(0).entries), "~content@2");
        QCOMPARE(replaced("shop/prod/app.xml", {"first"}, "last"), "<r>\n<last/>\n</r>\n");
    }

    void aSecretIsFoundByItsKeyAlone()
    {
        m_stage->put(App, "# a secret\n\npin: needle\n");
        m_stage->markSecret(App, "pin");
        QCOMPARE(found({"needle"}), "");
        QCOMPARE(found({"pin"}), "pin:3");
        QCOMPARE(replaced(App, {"secret"}, "code"), "# a code\n\npin: <leto:secret>\n");
        QCOMPARE(m_stage->served(App), "# a code\n\npin: needle\n");
    }
};

LETO_TEST(DocumentChecksTest)

} // namespace leto::test

#include "document_checks_test.moc"
