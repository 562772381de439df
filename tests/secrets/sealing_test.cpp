#include "core/formats/namespace_file.h"
#include "core/formats/plan/plan.h"
#include "core/model/change/diff.h"
#include "core/model/change/merge.h"
#include "core/model/change/validate.h"
#include "core/secrets/key_ring.h"
#include "core/secrets/sealing.h"
#include "tests/support/testing.h"

#include <rapidcheck.h>

namespace leto::test {

class SealingTest : public QObject {
    Q_OBJECT

    const Address m_address{"Shop", "prod"};
    const KeyRing m_ring = must(KeyRing::parse(KeyRing::withNewKey({})));

    ItemPtr sealed(const std::string &value) const
    {
        return must(sealItem({"k", value}, m_ring.publicKey(), m_address));
    }
    ItemPtr stored(const std::string &value, std::string_view place = "here") const
    {
        return withSealedValue({"k", {}}, m_ring.conceal(SealKind::Stored, value, place, "salt"));
    }

private slots:
    void anyBytesComeBackAndNoAlteredTextOpensOtherwise()
    {
        QVERIFY(rc::check([&](const std::string &value) {
            std::string text = m_ring.conceal(SealKind::Stored, value, "id", "salt");
            RC_ASSERT(must(m_ring.open(text)).value == value);
            RC_ASSERT(validateItem({"k", Value::decode(text, true), {}, ValueType::Number}).has_value());
            text[*rc::gen::inRange<std::size_t>(0, text.size())] = *rc::gen::arbitrary<char>();
            if (const auto altered = m_ring.open(text))
                RC_ASSERT(altered->owner + altered->value == "id" + value);
        }));
    }

    void aSealedValueTellsNeitherItsLengthNorItsLikes()
    {
        QCOMPARE(must(m_ring.open(sealed("早安")->value.encoded())).owner, "shop/prod/default/application");
        QCOMPARE(sealed("")->value.encoded().size(), sealed(std::string(63, 'x'))->value.encoded().size());
        QVERIFY(!sameValue(*sealed("a"), *sealed("a")));
        QVERIFY(sameValue(*stored("a"), *stored("a")));
        QVERIFY(!sameValue(*stored("a"), *stored("a", "there")));
        QVERIFY(!sameValue(*stored("a"), *stored("b")));
        QVERIFY(!sameValue(*stored("a"), *unmarked(*stored("a"))));
        std::string posing = m_ring.conceal(SealKind::Sent, "a", "here", "");
        posing[SealedParts::Prefix.size()] = static_cast<char>(SealKind::Stored);
        QVERIFY_FAILS(m_ring.open(posing), ErrorKind::Invalid, "damaged");
    }

    void theLargestValueFits()
    {
        QVERIFY_OK(validateItem(*sealed(std::string(limits::ValueBytes, 'x'))));
        QVERIFY_FAILS(sealItem({"k", std::string(limits::ValueBytes + 1, 'x')}, m_ring.publicKey(), m_address),
                      ErrorKind::Invalid, "limit");
        QVERIFY_FAILS(validateItem({"k", Value::decode("clear", true)}), ErrorKind::Invalid, "must be sealed");
    }

    void aMergeKeepsFlagAndValueTogether()
    {
        const ItemPtr plain = makeItem({"k", "a\nb\n"});
        const ItemPtr secret = stored("a\nb\n");
        const ItemPtr remarked = makeItem({"k", plain->value, "why"});
        QCOMPARE(**mergeItem(m_address, {plain, remarked}, secret), (Item{"k", secret->value, "why"}));
        QCOMPARE(**mergeItem(m_address, {plain, secret}, remarked), (Item{"k", secret->value, "why"}));
        for (const Address &address : {m_address, Address{"shop", "prod", "default", "notes.txt"}}) {
            QVERIFY(!mergeItem(address, {plain, makeItem({"k", "a\nb\nc\n"})}, secret));
            QVERIFY(!mergeItem(address, {plain, secret}, makeItem({"k", "a\nb\nc\n"})));
        }
    }

    void anExportComesBackAsNoChange()
    {
        const std::vector items{makeItem({"k", stored("7")->value, "why", ValueType::Number})};
        for (const Format format :
             {Format::Properties, Format::Yaml, Format::Json, Format::Env, Format::Csv, Format::Tsv}) {
            const std::string text = must(writeItems(items, format));
            QVERIFY(text.find(SecretPlaceholder) != std::string::npos);
            const Source source = must(readItems(text, format));
            QCOMPARE(describe(diffSource(Snapshot(items), source.items, Prune::Yes)), "");
            QVERIFY_FAILS(validateItem(*diffSource({}, source.items, Prune::No).at(0).wanted), ErrorKind::Invalid,
                          "left out");
        }
        const Address document{"shop", "prod", "default", "db.json"};
        const std::vector content{withSealedValue({"content", {}}, stored("{}")->value.encoded())};
        const Source source = must(
            readNamespace(document.documentKind(), must(writeNamespace(document.documentKind(), content)), "db.json"));
        QCOMPARE(describe(diffSource(Snapshot(content), source.items, Prune::Yes)), "");
    }

    void aPlanNeverHoldsTheClearSideOfASecret()
    {
        const ItemPtr secret = sealed("needle");
        const Change change{
            .id = "c",
            .sets = {{.address = m_address,
                      .entries = {{makeItem({"k", "needle"}), secret},
                                  {withSealedValue({"s", {}}, secret->value.encoded()), makeItem({"s", "needle"})},
                                  {makeItem({"old", "needle"}), nullptr},
                                  {nullptr, withSealedValue({"new", {}}, secret->value.encoded()), {}, "old"}}}}};
        const QTemporaryDir folder;
        const QString path = folder.filePath("x.letoplan");
        QVERIFY_FAILS(savePlan(path, change), ErrorKind::Invalid, "in clear");
        QVERIFY_OK(savePlan(path, must(protectChange(change, m_ring.publicKey()))));
        QVERIFY(fileContents(path).find("needle") == std::string::npos);
        QCOMPARE(secretStepOf(must(loadPlan(path)).sets[0].entries[0]), SecretStep::Mark);
    }

    void whatWasSealedByTheFirstVersionStillOpens()
    {
        const Change change = must(loadPlan(sourcePath("tests/core/formats/version2.letoplan")));
        const KeyRing ring = must(KeyRing::parse("leto-secret-key-1 " + std::string(64, '7')));
        const Entry &entry = change.sets.at(0).entries.at(0);
        QCOMPARE(must(ring.clearValue(*entry.base)), "before");
        QCOMPARE(must(ring.clearValue(*entry.wanted)), "after");
        QVERIFY(ring.hasTag(entry.base->value, "before"));
        QVERIFY(!ring.hasTag(
            Value::decode(ring.conceal(SealKind::Stored, "before", change.sets[0].namespaceId, ""), true), "before"));
    }

    void onlyNamesOfSecretsGetTheSuggestion()
    {
        for (const char *key : {"db.password", "DB_PASS", "clientSecret", "api-key", "aws.secretKey", "token2"})
            QVERIFY2(looksLikeSecret(key), key);
        for (const char *key : {"password.min-length", "token.ttl", "cache.bypass", "sort.key", "secretary"})
            QVERIFY2(!looksLikeSecret(key), key);
    }
};

LETO_TEST(SealingTest)

} // namespace leto::test

#include "sealing_test.moc"
