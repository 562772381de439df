#include "core/model/change/digest.h"
#include "tests/app/desktop/workspace/support/session.h"

#include <QPointer>
#include <QUndoStack>

using namespace leto;
using namespace leto::test;

class WorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void followsOthersReleasesByItself()
    {
        Site site;
        site.release("pool=4");
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft();
        setValue(*draft, "pool", "8");
        site.release("pool=4 ttl=30");
        waitUntil([&] { return draft->released().release.number == 2; });
        QCOMPARE(describe(draft->edited()), "pool=8 ttl=30");
        QVERIFY_OK(session.submitAll());
        QCOMPARE(describe(site.current().items), "pool=8 ttl=30");
        QVERIFY(draft->isEmpty() && !draft->undoStack()->canUndo());
        QTRY_VERIFY(site.draftFiles().isEmpty());
    }

    void conflictKeepsTheDraft_data()
    {
        QTest::addColumn<QString>("theirs");
        QTest::addColumn<bool>("deletes");
        QTest::newRow("both change") << "pool=5 x=1" << false;
        QTest::newRow("they delete") << "x=1" << false;
        QTest::newRow("I delete") << "pool=5 x=1" << true;
    }

    void conflictKeepsTheDraft()
    {
        QFETCH(QString, theirs);
        QFETCH(bool, deletes);
        Site site;
        site.release("pool=4 x=1");
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft();
        draft->set("Set", "pool", deletes ? nullptr : makeItem({"pool", "8"}));
        const Change change = must(session.workspace.change());
        site.release(toUtf8(theirs));
        QVERIFY_FAILS(awaited(session.workspace.submitDrafts(change)), ErrorKind::Conflict, "");
        QCOMPARE(describe(site.current().items), theirs);
        QCOMPARE(draft->table().conflicts().at(0).base->value.shown(), "4");
        QVERIFY_FAILS(session.submitAll(), ErrorKind::Conflict, "");

        draft->resolve("pool", Resolution::TakeTheirs);
        QVERIFY(draft->isEmpty());
        draft->undoStack()->undo();
        draft->resolve("pool", makeItem({"pool", "6"}));
        QCOMPARE(draft->edited().find("pool")->value.shown(), "6");
        draft->undoStack()->undo();
        QCOMPARE(draft->table().conflictCount(), 1U);
        draft->resolve("pool", Resolution::KeepMine);
        QVERIFY_OK(session.submitAll());
        QCOMPARE(describe(site.current().items), deletes ? "x=1" : "pool=8 x=1");
    }

    void oneChangeSpansDraftsAndCreatesATarget()
    {
        Site site;
        site.release("a=1 b=2");
        Session session(site.path());
        const Address prod = testAddress("shop/prod");
        session.workspace.draft(testAddress())->take("Set", std::vector<SourceItem>{{"a", "7"}, {"b", "8"}});
        setValue(*session.workspace.draft(prod), "c", "3");
        session.catchUp();
        Change change = must(session.workspace.change());
        QCOMPARE(change.sets.at(1).action(), NamespaceAction::Create);
        change.sets[0].entries = selectEntries(change.sets[0].entries, {true, false});
        QVERIFY_OK(awaited(session.workspace.submitDrafts(change)));
        QCOMPARE(describe(site.current(prod).items), "c=3");
        QCOMPARE(session.workspace.openDrafts().size(), 1U);
        QCOMPARE(changesOf(*session.workspace.openDrafts().front()), "~b=8");
    }

    void draftOfAStoreThatDoesNotExistYetSurvives()
    {
        Site site;
        setValue(*Session(site.path()).loadedDraft(), "gone", "1");
        QCOMPARE(site.draftFiles().size(), 1);
        site.release("a=1");
        Session session(site.path());
        QCOMPARE(describe(session.loadedDraft()->edited()), "a=1 gone=1");
        QVERIFY_OK(session.submitAll());
    }

    void draftsAreSharedAndUnloadedWhenUnused()
    {
        Site site;
        site.release("a=1");
        Session session(site.path());
        DraftPtr draft = session.loadedDraft();
        QCOMPARE(session.workspace.draft(testAddress("SHOP/dev")), draft);
        setValue(*draft, "a", "2");
        const QPointer watched(draft.get());
        draft.reset();
        QCOMPARE(session.workspace.drafts().at(0).counts.updates, 1U);
        watched->discard();
        QTRY_VERIFY(!watched);
        QVERIFY(session.workspace.drafts().empty() && site.draftFiles().isEmpty());
    }

    void draftOutlivesItsNamespace()
    {
        Site site;
        site.release("a=1");
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft();
        setValue(*draft, "a", "2");
        site.deleteNamespace();
        session.catchUp();
        QVERIFY(session.workspace.drafts().at(0).namespaceDeleted);
        QVERIFY(must(session.workspace.change()).sets.empty());
        QVERIFY_OK(awaited(session.workspace.submitDrafts(must(session.workspace.change({draft})))));
        QCOMPARE(describe(site.current().items), "a=2");
        QVERIFY(draft->isEmpty() && !draft->released().info.deleted);
    }

    void invalidRowBlocksTheChange()
    {
        Site site;
        Session session(site.path());
        session.loadedDraft()->set("Set", "n", makeItem({"n", "x", "", ValueType::Number}));
        QVERIFY_FAILS(session.workspace.change(), ErrorKind::Invalid, "not a number");
    }

    void idIsSavedFirstAndReusedOnlyForTheSameContent()
    {
        Site site;
        site.release("a=1");
        const auto savedAttempt = [&] {
            return must(decodeDraft(QByteArray::fromStdString(fileContents(site.draftFiles().at(0))))).attempt;
        };
        // A title that is too long is refused, and is no part of the content.
        const auto failToSubmit = [&](Session &session) {
            Change change = must(session.workspace.change());
            change.title.assign(2000, 'x');
            QVERIFY(!awaited(session.workspace.submitDrafts(change)));
            QCOMPARE(savedAttempt().fingerprint, fingerprint(change));
        };
        Attempt attempt;
        {
            Session session(site.path());
            setValue(*session.loadedDraft(), "a", "2");
            failToSubmit(session);
            const Attempt first = savedAttempt();
            setValue(*session.loadedDraft(), "a", "3");
            failToSubmit(session);
            attempt = savedAttempt();
            QVERIFY(attempt.changeId != first.changeId);
        }
        Session session(site.path());
        QCOMPARE(must(session.submitAll()).changeId, attempt.changeId);

        site.release("a=1");
        session.catchUp();
        setValue(*session.loadedDraft(), "a", "3");
        QVERIFY(!must(session.submitAll()).repeated);
        QCOMPARE(describe(site.current().items), "a=3");
    }

    void storeThatCannotBeReadIsReported()
    {
        const QTemporaryDir folder;
        putFile(folder.filePath("store.db"), "This is not a store, but it is long enough to be taken for one.");
        Session session(folder.path());
        QVERIFY(session.workspace.catalogError());
        QVERIFY(session.workspace.draft(testAddress())->loadError());
    }
};

LETO_TEST(WorkspaceTest)
#include "workspace_test.moc"
