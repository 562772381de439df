#include "core/search/replacement.h"
#include "tests/core/guard/stage.h"

using namespace leto;
using namespace leto::test;

class SearchTest : public ServedTest {
    Q_OBJECT

    static QString found(Backend &backend, const SearchQuery &query)
    {
        QStringList hits;
        for (const NamespaceHits &in : must(ask(backend, request::Search{query})).namespaces) {
            for (const SearchHit &hit : in.hits)
                hits.append(toQString(in.info.address.env + ':' + hit.item->key + '/' + (hit.inKey ? "k" : "")
                                      + (hit.inValue ? "v" : "") + (hit.inComment ? "c" : "")));
        }
        return hits.join(u' ');
    }

    Result<Replacement> replace(SearchQuery query, std::string_view replacement)
    {
        query.matchCase = true;
        return makeReplacement(
            query, must(ask(admin(), request::Search{query})), replacement,
            [this](const NamespaceInfo &info) { return admin().read(info.id, info.release).result(); });
    }

private slots:
    void itCoversWhatTheUserMayViewAsItIsNow()
    {
        Snapshot items = snapshotOf("db.host=DB1 port=1");
        items.put({makeItem({"pool", "4", "Of the db"}), nullptr});
        must(admin().submit(changeTo(admin(), "shop/dev", items)).result());
        release(admin(), "shop/prod", "url=db2");
        release(admin(), "shop/prod/notes.txt", "content=none");
        QCOMPARE(found(admin(), {"db"}), "dev:db.host/kv dev:pool/c prod:url/v");
        QCOMPARE(found(admin(), {.text = "DB", .matchCase = true}), "dev:db.host/v");
        QCOMPARE(found(admin(), {.text = "^db\\d$", .isPattern = true, .scope = scopeOf("*/prod")}), "prod:url/v");
        QCOMPARE(found(admin(), {.text = "db", .values = false, .comments = false}), "dev:db.host/k");
        QCOMPARE(found(admin(), {"content"}), "");
        Backend &dev = server().user("dev", Role::View, "shop/dev");
        QCOMPARE(must(ask(dev, request::Search{{"db"}})).total, 2U);

        release(admin(), "shop/prod", "uri=db3");
        must(admin().submit(must(deletionOf(catalogOf(admin()), scopeOf("shop/dev")))).result());
        QCOMPARE(found(admin(), {"db"}), "prod:uri/v");
        QVERIFY_FAILS(ask(admin(), request::Search{{"(", true}}), ErrorKind::Invalid, "regex is not valid");
        QVERIFY_FAILS(ask(admin(), request::Search{{""}}), ErrorKind::Invalid, "nothing to search for");
    }

    void aSearchOnSeveralThreadsKeepsItsOrder()
    {
        QStringList expected;
        for (const std::string environment : {"a", "b", "c", "d", "e", "f"}) {
            release(admin(), "shop/" + environment, "x=1 " + environment + '=' + std::string(900'000, '.') + "needle");
            expected.append(toQString(environment).repeated(2).insert(1, u':') + "/v");
        }
        QCOMPARE(found(admin(), {"ne+dle$", true}), expected.join(u' '));
    }

    void aSecretsValueIsNeitherMatchedNorReturned()
    {
        release(admin(), "shop/dev", "token=marker a=token");
        QCOMPARE(found(admin(), {"marker"}), "dev:token/v");
        must(
            admin()
                .submit(changeTo(admin(), "shop/dev", withSecret(admin(), "shop/dev", "token=marker a=token", "token")))
                .result());
        QCOMPARE(found(admin(), {"marker"}), "");
        QCOMPARE(found(admin(), {"leto1"}), "");
        QCOMPARE(found(admin(), {.text = ".*", .isPattern = true, .keys = false, .comments = false}), "dev:a/v");
        const ItemPtr secret = must(ask(admin(), request::Search{{"token"}})).namespaces.at(0).hits.at(0).item;
        QVERIFY(secret->isSecret() && secret->value.encoded().empty());
        const Replacement replacement = must(replace({"token"}, "key"));
        QCOMPARE(replacement.skippedSecrets, std::vector<std::string>{"shop/dev/application token"});
        QCOMPARE(describe(replacement.change.sets.at(0).entries), "~a=key");
    }

    void aReplacementIsOneChangeAndRenamesInPlace()
    {
        release(admin(), "shop/dev", "old.a=1 old.b=old z=OLD old.c=3");
        release(admin(), "blog/prod", "x=bold");
        const Change change = must(replace({"old"}, "new")).change;
        QCOMPARE(must(admin().submit(change).result()).outcomes.size(), 2U);
        QCOMPARE(contentOf(admin(), "shop/dev"), "new.a=1 new.b=new z=OLD new.c=3");
        QCOMPARE(contentOf(admin(), "blog/prod"), "x=bnew");
        QCOMPARE(stateOf(admin(), "blog/prod").release.origin, Origin::Replacement);

        const Change stale = must(replace({"new"}, "newer")).change;
        release(admin(), "blog/prod", "x=theirs");
        QVERIFY_FAILS(admin().submit(stale).result(), ErrorKind::Conflict, "admin changed \"x\" in release 3");
        QCOMPARE(stateOf(admin(), "shop/dev").release.number, 2);
    }

    void aReplacementIsWholeOrRefused()
    {
        release(admin(), "shop/dev", "a1=x a2=x");
        release(admin(), "shop/prod", "a1=x");
        const SearchResults results = must(ask(admin(), request::Search{{.text = "x", .limit = 1}}));
        QVERIFY(results.listed() == 1 && results.total == 3 && results.namespaceTotal == 2);
        QVERIFY_FAILS(replace({.text = "x", .limit = 2}, "y"), ErrorKind::Invalid, "3 items match");
        QVERIFY_FAILS(replace({"\\d", true}, ""), ErrorKind::Invalid, "another key has that name");
        QVERIFY_FAILS(replace({"a1"}, ""), ErrorKind::Invalid, "The key is empty");
        QVERIFY(must(replace({"x"}, "x")).change.sets.empty());
    }
};

LETO_TEST(SearchTest)
#include "search_test.moc"
