#include "core/model/change/digest.h"
#include "tests/core/client/contract.h"

namespace leto::test {

class SubmitTest : public Contract {
    Q_OBJECT

private slots:
    void disjointEditsBothLand()
    {
        release(a(), dev, "pool=4");
        const Change mine = changeTo(b(), dev, "pool=8");
        release(a(), dev, "pool=4 ttl=30");
        const Receipt receipt = must(b().submit(mine).result());
        QCOMPARE(receipt.outcomes.at(0).release, countsReleases() ? 3 : stateOf(a(), dev).info.release);
        QCOMPARE(receipt.fingerprint, fingerprint(mine));
        QCOMPARE(contentOf(a(), dev), "pool=8 ttl=30");
    }

    void aConflictListsEveryKeyAndWritesNothing()
    {
        release(a(), dev, "pool=4 ttl=1");
        release(a(), prod, "pool=4");
        Change mine = changeTo(b(), prod, "pool=8");
        mine.sets.push_back(changeTo(b(), dev, "pool=8 new=1").sets.at(0));
        release(a(), dev, "pool=6 ttl=2");
        const Result<Receipt> refused = b().submit(mine).result();
        QVERIFY_FAILS(refused, ErrorKind::Conflict, isPortal() ? "\"pool\", \"ttl\"" : "2 of these keys");
        const std::vector<Conflict> &conflicts = *refused.error().conflicts;
        QCOMPARE(conflicts.at(0).base->value.shown() + conflicts.at(0).theirs->value.shown()
                     + conflicts.at(0).mine->value.shown(),
                 "468");
        QCOMPARE(conflicts.at(1).key, "ttl");
        QVERIFY(!conflicts.at(1).mine);
        QCOMPARE(contentOf(a(), dev), "pool=6 ttl=2");
        QCOMPARE(contentOf(a(), prod), "pool=4");
        QCOMPARE(must(b().preview(mine).result()).conflicts.size(), 2U);
    }

    void ofADeleteAndAnEditTheSecondConflicts()
    {
        for (const auto &[first, second] : {std::pair("", "pool=8"), std::pair("pool=8", "")}) {
            release(a(), dev, "pool=4");
            const Change late = changeTo(b(), dev, second);
            release(a(), dev, first);
            QVERIFY_FAILS(b().submit(late).result(), ErrorKind::Conflict, "\"pool\"");
        }
    }

    void aProposalDoesNotRideAlong()
    {
        LETO_REQUIRE_FEATURE(Feature::Proposals);
        release(a(), dev, "pool=4");
        const Change reviewed = changeTo(a(), dev, "pool=8");
        const Proposal proposal = must(ask(b(), request::Propose{changeTo(b(), dev, "pool=4 debug=true")}));
        QVERIFY_OK(a().submit(reviewed).result());
        QCOMPARE(contentOf(a(), dev), "pool=8");
        QCOMPARE(catalogOf(a()).proposalsOn(addressOf(dev)), std::vector{proposal});
        QVERIFY_OK(ask(a(), request::ReleaseProposal{proposal.id, proposal.fingerprint}));
        QCOMPARE(contentOf(a(), dev), "pool=8 debug=true");
        QVERIFY(catalogOf(a()).proposals.empty());
    }

    void aResendGetsTheFirstResult()
    {
        if (isNacos())
            QSKIP("Nacos keeps no id of a change");
        release(a(), dev, "a=1");
        Change change = changeTo(a(), dev, "a=2");
        const Receipt first = must(a().submit(change).result());
        const char *last = isPortal() ? "a=2" : "a=1";
        release(a(), dev, last);
        reopen();
        change.sets[0].entries[0].note = "a note is not content";
        const Receipt second = must(b().submit(change).result());
        QVERIFY(!first.repeated && second.repeated);
        QCOMPARE(second.outcomes, first.outcomes);
        QVERIFY(second.revision == first.revision || isPortal());
        QCOMPARE(contentOf(a(), dev), last);
        QVERIFY(must(a().preview(change).result()).submitted);
        change.sets[0].entries[0].wanted = makeItem({"a", "3"});
        QVERIFY_FAILS(a().submit(change).result(), ErrorKind::Invalid, "other content");
    }

    void aChangeWithNoEffectMakesNoReleaseButIsRemembered()
    {
        release(a(), dev, "a=1");
        const Change same = changeTo(b(), dev, "a=2");
        const ReleaseNumber second = release(a(), dev, "a=2").outcomes.at(0).release;
        QVERIFY(!must(b().submit(same).result()).outcomes.at(0).released);
        QCOMPARE(stateOf(a(), dev).info.release, second);
        if (isPortal() || keepsFiles())
            return;
        release(a(), dev, "a=1");
        QVERIFY(must(b().submit(same).result()).repeated);
        QCOMPARE(stateOf(a(), dev).info.release, 3);
    }

    void onlyAFirstReleaseMayBeEmpty()
    {
        if (keepsFiles()) {
            QVERIFY(release(a(), dev, "").outcomes.at(0).released);
            QVERIFY(!release(a(), dev, "").outcomes.at(0).released);
            QCOMPARE(contentOf(b(), dev), "");
            return;
        }
        QCOMPARE(release(a(), dev, "").outcomes.at(0).release, 0);
        for (const bool released : {true, false}) {
            Change change = changeTo(a(), dev, "");
            change.sets[0].setReleasesEmpty(true);
            QCOMPARE(must(a().submit(change).result()).outcomes.at(0).released, released);
        }
        reopen();
        const ReleaseNumber number = stateOf(a(), dev).release.number;
        QVERIFY(isPortal() ? number > 0 : number == 1);
    }

    void textAndOrderAreExact()
    {
        const auto typed = [this](ValueType type) { return keepsFiles() ? ValueType::String : type; };
        const std::vector<ItemPtr> items{
            makeItem({"\uFEFFz", "\uFEFF a\r\n\u00A0\u2028 ", keepsFiles() ? "\uFEFF#" : "\uFEFF#\r"}),
            makeItem({"问候", "早安🙂"}), makeItem({"mode", ""}),
            makeItem({a().capabilities().limits.keysIgnoreCase ? "Other" : "Mode", R"({"n":1,"n":2})", "",
                      typed(ValueType::Json)}),
            makeItem({"a&b=%2F+", "0042", "", typed(ValueType::Number)})};
        QVERIFY_OK(
            ask(a(), request::Submit{changeTo(a(), dev, Snapshot(items)), {}, must(Consent::parse("case-twin"))}));
        reopen();
        const NamespaceState state = stateOf(b(), dev);
        QVERIFY(state.items == Snapshot(items));
        for (const ItemPtr &item : a().capabilities().has(Feature::History) ? items : std::vector<ItemPtr>())
            QVERIFY(sameItem(must(b().history({state.info.id, item->key}).result()).at(0).entry->wanted, item));
    }

    void badItemsAreRefusedByName()
    {
        const ReleaseNumber first = release(a(), dev, "a=1").outcomes.at(0).release;
        const std::vector<std::pair<Item, QString>> cases{
            {{"nul", std::string("a\0b", 3)}, "\"nul\": The value holds a NUL"},
            {{"lone", toUtf8(QString(QChar(0xD800)))}, "\"lone\": The value is not valid UTF-8"},
            {{"big", std::string(limits::ValueBytes + 1, 'x')}, "\"big\": The value is larger"},
            {{std::string(1025, 'k'), ""}, "limit of 1024 characters"},
            {{"n", "4x", "", ValueType::Number}, "not a number"},
            {{"deep", std::string(101, '[') + std::string(101, ']'), "", ValueType::Json}, "100 deep"}};
        for (const auto &[item, message] : cases)
            QVERIFY_FAILS(a().submit(changeTo(a(), dev, Snapshot(std::vector{makeItem(item)}))).result(),
                          ErrorKind::Invalid, message);
        QCOMPARE(stateOf(a(), dev).info.release, first);
    }

    void twoValidEditsCannotMergeIntoAnInvalidItem()
    {
        if (keepsFiles())
            QSKIP("A properties file has no types");
        release(a(), dev, "n=1");
        const Change words = changeTo(b(), dev, "n=many");
        QVERIFY_OK(a().submit(changeTo(a(), dev, Snapshot(std::vector{makeItem({"n", "1", "", ValueType::Number})})))
                       .result());
        QVERIFY_FAILS(b().submit(words).result(), ErrorKind::Invalid, " number");
    }

    void documentsMergeAndMustParse()
    {
        const auto text = [this](const char *content) {
            return changeTo(a(), dev + "/db.yaml", Snapshot(std::vector{makeItem({"content", content})}));
        };
        QVERIFY_OK(a().submit(text("a: 1\nb: 2\n")).result());
        const Change mine = text("a: 1\nb: 3\n");
        QVERIFY_OK(a().submit(text("a: 0\nb: 2\n")).result());
        QVERIFY_OK(b().submit(mine).result());
        QCOMPARE(contentOf(a(), dev + "/db.yaml"), "content=a: 0\nb: 3\n");
        QVERIFY_FAILS(a().submit(text("a: [1\nb: 2\n")).result(), ErrorKind::Invalid, "column");
        const NamespaceState state = stateOf(a(), dev + "/db.yaml");
        QVERIFY_OK(
            a().submit(makeChange(catalogOf(a()), {editOf(state.info, {{nullptr, makeItem({"c.d", "x"})}})})).result());
        QCOMPARE(contentOf(b(), dev + "/db.yaml"), "content=a: 0\nb: 3\nc:\n  d: x\n");
    }

    void aChangeGoesOnlyWhereItWasMadeFor()
    {
        release(a(), dev, "a=1");
        release(a(), prod, "a=1");
        Change change = changeTo(a(), dev, "a=2");
        change.storeId = newId();
        QVERIFY_FAILS(a().submit(change).result(), ErrorKind::Invalid, "another store");
        Change disguised = changeTo(a(), prod, "a=2");
        disguised.sets[0].address = addressOf(dev);
        QVERIFY_FAILS(a().submit(disguised).result(), ErrorKind::NotFound, toQString(dev));
        QVERIFY_OK(a().submit(must(retarget(change, catalogOf(a())))).result());
        QCOMPARE(contentOf(a(), dev) + contentOf(a(), prod), "a=2a=1");
    }

    void namesMatchInAnyCaseAndKeepTheirSpelling()
    {
        const std::string spelt = countsReleases() ? "Billing/Dev" : dev;
        const std::string upper = toUtf8(toQString(spelt).toUpper());
        const Change again = changeTo(a(), upper + "/rates", "");
        release(a(), spelt + "/Rates", "a=1");
        QCOMPARE(release(a(), upper + "/more", "").outcomes.at(0).address.toString(), spelt + "/default/more");
        QCOMPARE(contentOf(a(), folded(spelt) + "/rates"), "a=1");
        QVERIFY_FAILS(a().submit(again).result(), ErrorKind::Conflict, "exists already");
    }

    void aDeletionIsGuardedAndCanBeUndone()
    {
        LETO_REQUIRE_FEATURE(Feature::Undeletion);
        release(a(), dev, "a=1");
        const Change stale = must(deletionOf(catalogOf(a()), scopeOf("shop")));
        release(b(), dev, "a=2");
        QVERIFY_FAILS(a().submit(stale).result(), ErrorKind::Conflict, "moved on");
        const Change edit = changeTo(b(), dev, "a=3");
        QVERIFY_OK(a().submit(must(deletionOf(catalogOf(a()), scopeOf("shop")))).result());
        QVERIFY_FAILS(catalogOf(b()).require(addressOf(dev)), ErrorKind::NotFound, "deleted");
        QVERIFY_FAILS(b().submit(edit).result(), ErrorKind::Conflict, "deleted");
        QVERIFY_OK(a().submit(must(restorationOf(catalogOf(a()), scopeOf("shop")))).result());
        QCOMPARE(must(b().submit(edit).result()).outcomes.at(0).release, 3);
    }

    void queuedSubmitsStandAndFallSeparately()
    {
        release(a(), dev, "n=0");
        std::vector<Change> changes;
        for (int i = 1; i <= 20; ++i) {
            changes.push_back(changeTo(a(), dev, "n=" + std::to_string(i)));
            changes.push_back(changeTo(a(), dev, "n=0 k" + std::to_string(i) + "=1"));
        }
        std::vector<Reply<Receipt>> replies;
        std::ranges::transform(changes, std::back_inserter(replies),
                               [this](const Change &change) { return a().submit(change); });
        QCOMPARE(std::ranges::count_if(replies, [](const auto &reply) { return reply.result().has_value(); }), 21);
        reopen();
        if (a().capabilities().has(Feature::History))
            QCOMPARE(stateOf(b(), dev).info.release, numberOf(dev, 22));
        QCOMPARE(stateOf(b(), dev).items.size(), 21U);
    }

    void theFeedTellsOfOthersWrites()
    {
        release(a(), dev, "a=1");
        QObject receiver;
        QString seen;
        QCOMPARE(contentOf(b(), dev), "a=1");
        connect(&b(), &Backend::changed, &receiver, [&] { seen = contentOf(b(), dev); });
        for (const char *pairs : {"a=2", "a=3"}) {
            release(a(), dev, pairs);
            QTRY_COMPARE_WITH_TIMEOUT(seen, pairs, 20'000);
        }
    }
};

LETO_TEST(SubmitTest)

} // namespace leto::test

#include "submit_test.moc"
