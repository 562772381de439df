#include "core/document/document.h"
#include "core/model/change/compose.h"
#include "core/model/change/merge.h"
#include "tests/core/apollo/support/meddler.h"
#include "tests/core/apollo/support/test_portal.h"

namespace leto::test {

/// What the Apollo backend does beyond the contract: about the shared working copy, and about failures.
class EditingTest : public QObject {
    Q_OBJECT

    using Verdict = Meddler::Verdict;

    static bool isItemWrite(const QByteArray &call) { return !call.startsWith("GET") && call.contains("/item"); }
    static bool isRelease(const QByteArray &call) { return call.startsWith("POST") && call.endsWith("/releases"); }

    Backend &backend() { return *m_backend; }
    QString released(const std::string &address) { return sortedContent(stateOf(backend(), address).items); }
    Result<Receipt> submit(const Change &change) { return backend().submit(change).result(); }
    Change changeOf(std::initializer_list<Item> items)
    {
        Snapshot wanted;
        for (const Item &item : items)
            wanted.put({makeItem(item), nullptr});
        return changeTo(backend(), m_at, wanted);
    }

    std::unique_ptr<TestPortal> m_portal;
    std::unique_ptr<Meddler> m_meddler;
    Backend *m_backend = nullptr;
    std::string m_at;

private slots:
    void initTestCase_data() // NOLINT(readability-identifier-naming): Qt Test's name.
    {
        QTest::addColumn<int>("kind");
        TestPortal::addRows(QTest::newRow);
    }

    void init()
    {
        QFETCH_GLOBAL(int, kind);
        m_portal = std::make_unique<TestPortal>(static_cast<PortalKind>(kind));
        m_meddler = std::make_unique<Meddler>(m_portal->url());
        m_backend = &m_portal->connect(m_meddler->url());
        m_at = m_portal->place(0);
        release(backend(), m_at, "a=1 b=1 c=1");
    }

    void cleanup()
    {
        m_meddler.reset();
        m_portal.reset();
    }

    void unreleasedEditsAreShownAndShipOnlyOnceIncluded()
    {
        m_portal->otherSaves(m_at, "b", "2");
        m_portal->otherSaves(m_at, "c", {});
        m_portal->otherSaves(m_at, "debug", "true", "Just for today", ValueType::Boolean);
        QCOMPARE(released(m_at), "a=1 b=1 c=1");
        const Change mine = changeTo(backend(), m_at, "a=2 b=1 c=1");
        const Preview preview = must(backend().preview(mine).result());
        QCOMPARE(describe(preview.findings.at(0).remedy), "~b=2 +debug=true -c");
        QVERIFY_FAILS(submit(mine), ErrorKind::Conflict, "\"debug\"");
        QCOMPARE(m_portal->saved(m_at), "a=1 b=2 debug=true");

        const Change read = withRemedy(mine, preview.findings.at(0));
        m_portal->otherSaves(m_at, "b", "3");
        QVERIFY_FAILS(submit(read), ErrorKind::Conflict, "not released");
        m_portal->otherSaves(m_at, "b", "2");
        QVERIFY_OK(submit(read));
        QCOMPARE(released(m_at), "a=2 b=2 debug=true");
        QCOMPARE(*stateOf(backend(), m_at).items.find("debug"),
                 (Item{"debug", "true", "Just for today", ValueType::Boolean}));
    }

    void aClustersFirstReleaseNeedsConsentToLoseKeys()
    {
        const std::string east = m_at + "/east/application";
        const Change change = changeTo(backend(), east, "a=2");
        const std::vector<Finding> findings = must(backend().preview(change).result()).findings;
        QCOMPARE(describe(findings.at(0).remedy), "+b=1 +c=1");
        const Result<Receipt> refused = submit(change);
        QVERIFY_FAILS(refused, ErrorKind::Invalid, "lost-keys");
        QCOMPARE(refused.error().findings->at(0).keys, findings.at(0).keys);
        QVERIFY(!catalogOf(backend()).find(addressOf(east)));

        const Receipt receipt = must(ask(backend(), request::Submit{change, {}, Consent::to(findings)}));
        QCOMPARE(receipt.findings.at(0).kind, FindingKind::LostKeys);
        QCOMPARE(released(east), "a=2");
        QCOMPARE(must(submit(changeOf({{"a", "2 "}}))).findings.at(0).kind, FindingKind::StraySpace);
    }

    void anUnreleasedEditOfMyKeyIsAConflictThatICanOverrule()
    {
        m_portal->otherSaves(m_at, "a", "theirs");
        Change mine = changeTo(backend(), m_at, "a=mine b=1 c=1");
        const Result<Receipt> refused = submit(mine);
        QVERIFY_FAILS(refused, ErrorKind::Conflict, "\"a\"");
        const Conflict conflict = refused.error().conflicts->at(0);
        QCOMPARE(conflict.theirs->value.shown(), "theirs");
        mine.sets[0].entries[0] = *overrule(mine.sets[0].entries[0], conflict.theirs);
        QVERIFY_OK(submit(mine));
        QCOMPARE(released(m_at), "a=mine b=1 c=1");
    }

    void aDocumentIsMergedByKeyAndSentAsText()
    {
        const std::string at = m_at + "/db.yaml";
        const auto text = [&] { return *stateOf(backend(), at).items.find(DocumentKey)->value.plain(); };
        const auto setting = [&](const char *key, const char *value) {
            const NamespaceState state = stateOf(backend(), at);
            const ItemPtr base = keysOf(state).find(key);
            return makeChange(must(backend().catalog().result()),
                              {editOf(state.info, {{base, withValue(*base, value)}})});
        };
        QVERIFY_OK(submit(
            changeTo(backend(), at, Snapshot(std::array{makeItem({"content", "db: {a: x, b: x} # kept\nc: x\n"})}))));
        const Change first = setting("db.a", "one");
        const Change second = setting("db.b", "two");
        const Change late = setting("db.a", "late");
        QVERIFY_OK(submit(first));
        QVERIFY_OK(submit(second));
        QCOMPARE(text(), "db: {a: one, b: two} # kept\nc: x\n");
        QVERIFY_FAILS(submit(late), ErrorKind::Conflict, "has changed \"db.a\"");

        m_portal->otherSaves(at, "content", "db: {a: one, b: two} # kept\nc: theirs\n");
        QVERIFY_FAILS(submit(setting("c", "mine")), ErrorKind::Conflict, "not released");
        const Change mine = setting("db.a", "three");
        QVERIFY_FAILS(submit(mine), ErrorKind::Conflict, "\"c\"");
        QVERIFY_OK(submit(withRemedy(mine, must(backend().preview(mine).result()).findings.at(0))));
        QCOMPARE(text(), "db: {a: three, b: two} # kept\nc: theirs\n");
    }

    void commentsAndTypesAreKeptAndCanBeChanged()
    {
        const Item limit{"rate/limit", "5", "Each second", ValueType::Number};
        QVERIFY_OK(submit(changeOf({{"a", "1", "A first comment"}, {"b", "1", "", ValueType::Number}, limit})));
        const Change stale = changeOf({{"a", "2", "A first comment"},
                                       {"b", "2", "", ValueType::Number},
                                       {limit.key, " C:\\new\n", "", ValueType::String}});
        m_portal->otherSaves(m_at, "b", "1", "Theirs", ValueType::Number);
        m_portal->otherReleases(m_at);
        QVERIFY_OK(submit(stale));
        const Snapshot items = stateOf(backend(), m_at).items;
        QCOMPARE(*items.find("a"), (Item{"a", "2", "A first comment"}));
        QCOMPARE(*items.find("b"), (Item{"b", "2", "Theirs", ValueType::Number}));
        QCOMPARE(*items.find(limit.key), (Item{limit.key, " C:\\new\n"}));
    }

    void limitsAreEnforcedBeforeAnyWrite()
    {
        QVERIFY_FAILS(submit(changeOf({{"a", std::string(20'001, 'x')}})), ErrorKind::Invalid, "20000 characters");
        QVERIFY_FAILS(submit(changeOf({{std::string(129, 'k'), ""}})), ErrorKind::Invalid, "128 characters");
        QVERIFY_FAILS(submit(changeOf({{"a", "1"}, {"A", "2"}})), ErrorKind::Invalid, "the same");
        QCOMPARE(m_portal->saved(m_at), "a=1 b=1 c=1");

        Change renaming = changeOf({{"A", "1"}, {"100%;", "1"}});
        renaming.title = std::string(100, 't');
        QVERIFY_OK(submit(renaming));
        QCOMPARE(stateOf(backend(), m_at).release.title, renaming.title);
        const Result<Receipt> odd = submit(changeOf({{"A", "1"}, {"100%;", "2"}}));
        if (backend().capabilities().has(Feature::History))
            QCOMPARE(released(m_at), "100%;=2 A=1");
        else
            QVERIFY_FAILS(odd, ErrorKind::Invalid, "takes a login");
    }

    void whatIsMissingIsRefusedWithItsReason()
    {
        const Capabilities capabilities = backend().capabilities();
        QVERIFY_FAILS(ask(backend(), request::Propose{changeOf({})}), ErrorKind::Invalid,
                      capabilities.whyNot(Feature::Proposals));
        QVERIFY_FAILS(ask(backend(), request::ListUsers{}), ErrorKind::Invalid, capabilities.whyNot(Feature::Accounts));
        QVERIFY_FAILS(submit(must(deletionOf(catalogOf(backend()), scopeOf(m_at)))), ErrorKind::Invalid,
                      capabilities.whyNot(Feature::Deletion));
        Clients clients;
        QVERIFY_FAILS(clients.connect(m_portal->target(), "wrong").catalog().result(), ErrorKind::Unauthenticated,
                      "token");
        Lifecycle lifecycle;
        QVERIFY_FAILS(connectBackend(lifecycle, {"apollo+http://portal.invalid"}), ErrorKind::Invalid, "unencrypted");
        QVERIFY_FAILS(connectBackend(lifecycle, {m_portal->target() + "&ap=x"}), ErrorKind::Invalid, "\"ap\"");
    }

    void listingReadsNoItem()
    {
        QByteArrayList calls;
        m_meddler->judgeBy([&](const QByteArray &call) { return calls.append(call), Verdict(); });
        QCOMPARE(catalogOf(m_portal->connect(m_meddler->url())).namespaces.size(), 1U);
        m_meddler->judgeBy({});
        calls.removeIf([](const QByteArray &call) { return !call.contains("/namespaces"); });
        QCOMPARE(calls.size(), 1);
        // Before 2.5 a login lists through the portal's pages, which cannot leave the items out.
        QCOMPARE(calls[0].endsWith("fillItemDetail=false"), Tape::version() >= "2.5" || calls[0].contains("/openapi/"));
    }

    void aWriteThatFailsIsUndone()
    {
        if (m_portal->isReplayed())
            QSKIP("Which of two deletes fails differs from run to run, so this cannot be recorded");
        QVERIFY_OK(submit(changeOf({{"a", "1"}, {"b", "1", "Kept", ValueType::Number}, {"c", "1"}})));
        const Snapshot before = stateOf(backend(), m_at).items;
        const Change change = changeTo(backend(), m_at, "a=2 d=1 e=1");
        for (int failing = 1; failing <= 3; ++failing) {
            m_meddler->judgeBy([failing, writes = 0](const QByteArray &call) mutable {
                return isItemWrite(call) && ++writes == failing ? Verdict{500, failing == 2} : Verdict();
            });
            QVERIFY_FAILS(submit(change), ErrorKind::Unavailable, "no edit of this change remains");
            QCOMPARE(m_portal->saved(m_at), "a=1 b=1 c=1");
            QCOMPARE(*stateOf(backend(), m_at).items.find("b"), *before.find("b"));
        }
        m_meddler->judgeBy([](const QByteArray &call) { return Verdict{isRelease(call) ? 403 : 0}; });
        QVERIFY_FAILS(submit(change), ErrorKind::Forbidden, "no edit of this change remains");
        QCOMPARE(m_portal->saved(m_at), "a=1 b=1 c=1");
    }

    void whatCannotBeUndoneIsNamedAndASecondSubmitFinishes()
    {
        if (m_portal->isReplayed())
            QSKIP("Which of two deletes fails differs from run to run, so this cannot be recorded");
        QVERIFY_OK(submit(changeOf({{"a", "1"}, {"b", "1", "Goes with its key"}, {"c", "1"}})));
        const Change change = changeTo(backend(), m_at, "a=1 d=1");
        m_meddler->judgeBy([deletes = 0](const QByteArray &call) mutable {
            deletes += call.startsWith("DELETE") ? 1 : 0;
            return Verdict{isItemWrite(call) && deletes > 1 ? 500 : 0};
        });
        const Result<Receipt> failed = submit(change);
        QVERIFY_FAILS(failed, ErrorKind::OutcomeUnknown, "unreleased: \"d\", ");
        const bool isBGone = m_portal->saved(m_at) == "a=1 c=1 d=1";
        QVERIFY(failed.error().message.contains(isBGone ? "\"d\", \"b\"." : "\"d\", \"c\"."));
        m_meddler->judgeBy({});
        QCOMPARE(released(m_at), "a=1 b=1 c=1");
        QVERIFY_OK(submit(change));
        QCOMPARE(released(m_at), "a=1 d=1");
    }

    void aLostReplyToTheReleaseIsLookedUp()
    {
        m_meddler->judgeBy([](const QByteArray &call) { return Verdict{isRelease(call) ? 504 : 0, true}; });
        const Receipt receipt = must(submit(changeTo(backend(), m_at, "a=2")));
        QCOMPARE(receipt.outcomes.at(0).release, stateOf(backend(), m_at).info.release);
        QCOMPARE(released(m_at), "a=2");
    }

    void ofTwoNamespacesTheReleasedOneIsNamed()
    {
        const std::string second = m_portal->place(1);
        release(backend(), second, "x=1");
        Change both = changeTo(backend(), m_at, "a=2");
        both.sets.push_back(changeTo(backend(), second, "x=2").sets.at(0));
        m_meddler->judgeBy([releases = 0](const QByteArray &call) mutable {
            return Verdict{isRelease(call) && ++releases == 2 ? 400 : 0};
        });
        QVERIFY_FAILS(submit(both), ErrorKind::Invalid, toQString(m_at) + "/default/application has been released");
        QCOMPARE(m_portal->saved(second), "x=1");
        const ReleaseNumber first = stateOf(backend(), m_at).info.release;
        QCOMPARE(must(submit(both)).outcomes.at(0).release, first);
        QCOMPARE(released(m_at) + released(second), "a=2x=2");
    }

    void anEditDuringTheWritesStopsTheRelease()
    {
        m_meddler->judgeBy([this, done = false](const QByteArray &call) mutable {
            if (isItemWrite(call) && !std::exchange(done, true))
                m_portal->otherSaves(m_at, "b", "late");
            return Verdict();
        });
        QVERIFY_FAILS(submit(changeTo(backend(), m_at, "a=2 b=1 c=1")), ErrorKind::Conflict, "just edited \"b\"");
        QCOMPARE(released(m_at), "a=1 b=1 c=1");
        QCOMPARE(m_portal->saved(m_at), "a=1 b=late c=1");
    }

    void anEditAtTheMomentOfTheReleaseIsReported()
    {
        m_meddler->judgeBy([this](const QByteArray &call) {
            if (isRelease(call))
                m_portal->otherSaves(m_at, "b", "late");
            return Verdict();
        });
        QVERIFY_FAILS(submit(changeTo(backend(), m_at, "a=2 b=1 c=1")), ErrorKind::Conflict, "\"b\" at the moment");
        QCOMPARE(released(m_at), "a=2 b=late c=1");
    }

    void callsThatTheRateLimitTurnsAwayGoAgain()
    {
        m_meddler->judgeBy(
            [calls = 0](const QByteArray & /*call*/) mutable { return Verdict{++calls % 5 == 0 ? 429 : 0}; });
        QVERIFY_OK(submit(changeTo(backend(), m_at, "a=2 d=1 e=1")));
        QCOMPARE(released(m_at), "a=2 d=1 e=1");
    }
};

LETO_TEST(EditingTest)

} // namespace leto::test

#include "editing_test.moc"
