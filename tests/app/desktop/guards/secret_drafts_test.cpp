#include "app/desktop/look/exact_text_edit.h"
#include "app/desktop/workspace/draft_folder.h"
#include "core/model/change/compose.h"
#include "tests/app/desktop/guards/secret_steps.h"
#include "tests/app/desktop/office/office.h"

#include <QClipboard>

using namespace leto;
using namespace leto::test;

namespace {

/// Gives the key a secret value, whether or not the namespace has it.
void putSecret(Backend &backend, const char *text, const Item &clear)
{
    const Address address = must(Address::parse(text));
    const std::string key = must(ask(backend, request::MakeSecretKey{})).publicKey;
    const Catalog catalog = catalogOf(backend);
    const NamespaceState state = must(backend.read(catalog.find(address)->id).result());
    const Entry entry{state.items.find(clear.key), must(sealItem(clear, key, address))};
    must(ask(backend, request::Submit{makeChange(catalog, {editOf(state.info, {entry})})}));
}

void renameAndMark(const Desk &desk, Admin &admin)
{
    admin.click(gridOf(desk), "old.pw");
    admin.fill("new.pw", "Tab");
    admin.press("Ctrl+L");
    waitUntil("the mark", [&] { return gridRows(desk).contains("~new.pw=••••••••"); });
}

void proposeDraft(const Desk &desk, Admin &admin)
{
    admin.press("Ctrl+S");
    admin.press("Ctrl+Shift+Return");
    waitUntil("the proposal", [&] { return desk.messages().contains("still applies"); });
}

/// Whether the key has a history, and no plain value in it.
bool isSealedThroughout(Backend &backend, const std::string &key)
{
    const std::string id = catalogOf(backend).find(must(Address::parse("shop/dev")))->id;
    const std::vector<HistoryRecord> records = must(backend.history({.namespaceId = id, .key = key}).result());
    const auto isSealed = [](const ItemPtr &item) { return !item || item->isSecret(); };
    return !records.empty() && std::ranges::all_of(records, [&](const HistoryRecord &record) {
        return isSealed(record.entry->base) && isSealed(record.entry->wanted);
    });
}

} // namespace

class SecretDraftsTest : public QObject {
    Q_OBJECT

private slots:
    void anOverrideOfAnInheritedSecretIsSealed()
    {
        Desk desk;
        releaseSecret(desk, "platform/dev/db", {"db.auth", "theirs"});
        must(ask(desk.colleague(),
                 request::Submit{must(sharingOf(desk.catalog(), "platform", "db", true)), {}, Consent::automatic()}));
        const ItemChangeSet link =
            creationOf(must(Address::parse("shop/dev/db")), {{nullptr, makeItem({"pool", "4"})}});
        must(ask(desk.colleague(), request::Submit{makeChange(desk.catalog(), {link}), {}, Consent::automatic()}));
        desk.start("shop/dev/db");
        Admin admin(desk);
        setValue(desk, admin, "db.auth", Marker);
        QCOMPARE(gridRows(desk), "pool=4 +db.auth=••••••••");
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        reviewAndSubmit(desk, admin);
        QCOMPARE(releasedSecret(desk, "shop/dev/db", "db.auth"), Marker);
        QCOMPARE(filesWithMarker(desk), QStringList());
    }

    void aNewKeyThatTheStoreListsIsSealed_data()
    {
        QTest::addColumn<QString>("secretIn");
        QTest::newRow("before its deletion") << "shop/dev";
        QTest::newRow("in another environment") << "shop/prod";
    }

    void aNewKeyThatTheStoreListsIsSealed()
    {
        QFETCH(QString, secretIn);
        Desk desk;
        releaseSecret(desk, qPrintable(secretIn), {"pw", "old"}, "a=1");
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+T");
        admin.press("Ctrl+End");
        admin.fill(QString("pw=") + Marker);
        desk.page()->commitEdits();
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        admin.press("Ctrl+T");
        admin.press("Ctrl+Z");
        QCOMPARE(gridRows(desk), "a=1");

        admin.click(gridOf(desk), "a");
        QApplication::clipboard()->setText(QString("pw=") + Marker);
        admin.press("Ctrl+V");
        QCOMPARE(gridRows(desk), "a=1 +pw=••••••••");
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        admin.press("Ctrl+L");
        reviewAndSubmit(desk, admin);
        QCOMPARE(desk.released("shop/dev"), QString("a=1 pw=") + Marker);
    }

    void theSecretKeysAreKnownOffline()
    {
        Office office;
        Desk &desk = office.desk;
        putSecret(office.server.admin(), "shop/prod", {"pw", "live"});
        const std::string token = office.hire("mei", Role::Release);
        office.startWith(token, "shop/dev");
        desk.quit();
        office.server.stop();
        office.startWith(token, "shop/dev");
        LETO_TRY_COMPARE(gridRows(desk), "pool=4 host=d");
        QApplication::clipboard()->setText(QString("pw=") + Marker);
        office.user.press("Ctrl+V");
        QCOMPARE(gridRows(desk), "pool=4 host=d +pw=••••••••");
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
    }

    void aKeyThatBecomesSecretElsewhereIsSealedAndUndoKeepsItSo()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        QApplication::clipboard()->setText(QString("pw=") + Marker);
        admin.press("Ctrl+V");
        setValue(desk, admin, "pw", QString(Marker) + "2");
        QCOMPARE(savedFilesWithMarker(desk).size(), 1);
        releaseSecret(desk, "shop/prod", {"pw", "live"});
        catchUp(desk);
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        admin.press("Ctrl+Z");
        QCOMPARE(gridRows(desk), "a=1 +pw=••••••••");
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        reviewAndSubmit(desk, admin);
        QCOMPARE(releasedSecret(desk, "shop/dev"), Marker);
    }

    void aRenamedAndMarkedKeyIsSealedThroughout_data()
    {
        QTest::addColumn<QString>("way");
        for (const char *way : {"revise", "restart", "rebase", "undo", "untick", "plan", "reuse"})
            QTest::newRow(way) << way;
    }

    void aRenamedAndMarkedKeyIsSealedThroughout()
    {
        QFETCH(QString, way);
        Desk desk;
        const std::string pairs = std::string("a=1 old.pw=") + Marker + " z=1";
        desk.release("shop/dev", pairs);
        desk.start("shop/dev");
        Admin admin(desk);
        const auto restart = [&] {
            desk.quit();
            desk.start("shop/dev");
        };
        renameAndMark(desk, admin);
        if (way == "restart")
            restart();
        proposeDraft(desk, admin);
        QCOMPARE(desk.draft("shop/dev"), "");
        if (way == "rebase") {
            desk.release("shop/dev", pairs + " late=1");
            catchUp(desk);
        }
        admin.click("Revise…");
        if (way == "restart")
            restart();
        if (way == "undo") {
            admin.press("Ctrl+Z");
            QCOMPARE(desk.draft("shop/dev"), "");
            admin.press("Ctrl+Shift+Z");
        }
        QCOMPARE(gridRows(desk).remove(" late=1"), "a=1 ~new.pw=•••••••• z=1");
        const Change revised = must(desk.workspace().change());
        QCOMPARE(revised.sets.at(0).entries.at(0).renamedFrom, "old.pw");
        if (way == "reuse") {
            QApplication::clipboard()->setText("old.pw=other");
            admin.click(gridOf(desk), "a");
            admin.press("Ctrl+V");
        }
        savedFilesWithMarker(desk);
        QCOMPARE(filesWithMarker(desk, false), QStringList());

        if (way == "revise" || way == "rebase") {
            proposeDraft(desk, admin);
            admin.click("Release");
            waitUntil("the release", [&] { return desk.catalog().proposals.empty(); });
        } else if (way == "plan") {
            admin.press("Ctrl+Shift+S");
            admin.chooseFile(desk.path("x.letoplan"));
            waitUntil("the plan", [&] { return QFile::exists(desk.path("x.letoplan")); });
            QCOMPARE(filesWithMarker(desk, false), QStringList());
            admin.drop(desk.path("x.letoplan"), gridOf(desk));
            submitReview(desk, admin);
        } else {
            if (way == "untick")
                setValue(desk, admin, "a", "2");
            desk.workspace().setRevising({});
            admin.press("Ctrl+S");
            if (way == "untick")
                admin.press("Space");
            submitReview(desk, admin);
            QCOMPARE(desk.draft("shop/dev"), way == "untick" ? "~a=2" : "");
        }
        QCOMPARE(releasedSecret(desk, "shop/dev", "new.pw"), Marker);
        QVERIFY(isSealedThroughout(desk.colleague(), "old.pw"));
        QVERIFY(isSealedThroughout(desk.colleague(), "new.pw"));
    }

    void revisingAMarkIsAConflictOnlyIfTheValueHasChanged()
    {
        Desk desk;
        desk.release("shop/dev", "one=1 two=2");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+A");
        admin.press("Ctrl+L");
        LETO_TRY_COMPARE(gridRows(desk), "~one=•••••••• ~two=••••••••");
        proposeDraft(desk, admin);
        desk.release("shop/dev", "one=1 two=3");
        catchUp(desk);
        admin.click("Revise…");
        QCOMPARE(gridRows(desk), "~one=•••••••• !two=••••••••");
    }

    void someoneElsesMarkClearsTheDraftAndTheOfflineCopy_data()
    {
        QTest::addColumn<int>("column");
        QTest::addColumn<QString>("shown");
        QTest::newRow("renamed") << int(GridModel::KeyColumn) << "pool=4 !x=••••••••";
        QTest::newRow("commented") << int(GridModel::CommentColumn) << "pool=4 ~pw=••••••••";
        QTest::newRow("deleted") << int(GridModel::SignColumn) << "pool=4 !pw=••••••••";
    }

    void someoneElsesMarkClearsTheDraftAndTheOfflineCopy()
    {
        QFETCH(int, column);
        QFETCH(QString, shown);
        Office office;
        Desk &desk = office.desk;
        release(office.server.admin(), "shop/dev", std::string("pool=4 pw=") + Marker);
        office.startWith(office.hire("mei", Role::Release), "shop/dev");
        office.user.click(gridOf(desk), "pw", column);
        if (column == GridModel::SignColumn)
            office.user.press("Del");
        else
            office.user.fill("x", "Return");
        QCOMPARE(savedFilesWithMarker(desk).size(), 2);
        putSecret(office.server.admin(), "shop/dev", {"pw", Marker});
        LETO_TRY_COMPARE(gridRows(desk), shown);
        LETO_TRY_COMPARE(filesWithMarker(desk), QStringList());
    }

    void aProposalThatIsRevisedToASecretLeavesNoPlainCopy()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        Backend &author = desk.colleague();
        Change change = changeTo(author, "shop/dev", std::string("a=1 pw=") + Marker);
        const Proposal proposal = must(ask(author, request::Propose{change}));
        desk.start("shop/dev");
        desk.workspace().copyToDrafts(change);
        savedFilesWithMarker(desk);
        QCOMPARE(filesWithMarker(desk, false).size(), 1);

        const std::string key = must(ask(author, request::MakeSecretKey{})).publicKey;
        ItemPtr &wanted = change.sets.at(0).entries.at(0).wanted;
        wanted = must(sealItem(*wanted, key, change.sets.at(0).address));
        change.id = newId();
        const Proposal revised = must(ask(author, request::ReviseProposal{proposal.id, change}));
        must(ask(author, request::ReleaseProposal{revised.id, revised.fingerprint}));
        LETO_TRY_COMPARE(gridRows(desk), "a=1 !pw=••••••••");
        LETO_TRY_COMPARE(filesWithMarker(desk), QStringList());
    }

    void aClosedDraftLosesThePlainValuesOfANewSecret()
    {
        Desk desk;
        desk.release("shop/dev", std::string("pw=") + Marker + " a=1 b=2");
        desk.start("shop/dev");
        Admin admin(desk);
        setValue(desk, admin, "b", "3");
        savedFilesWithMarker(desk);
        const QString path = desk.path("drafts/closed.draft");
        const ItemPtr pw = makeItem({"pw", Marker});
        const QString text = QString("pw=%1\na=1\n").arg(Marker);
        const DraftFile closed{.storeId = desk.catalog().storeId,
                               .namespaceId = desk.state("shop/dev").info.id,
                               .address = must(Address::parse("shop/dev")),
                               .text = {text, QString("pw = x\\\n  %1\na=typed\\u12\n").arg(Marker)},
                               .rows = {{{pw, makeItem({"pw", Marker, "why"})}}}};
        putFile(path, encodeDraft(closed).toStdString());
        putSecret(desk.colleague(), "shop/dev", {"pw", Marker});
        catchUp(desk);
        LETO_TRY_COMPARE(filesWithMarker(desk, false), QStringList());
        QCOMPARE(must(loadDraft(path)).text.after, "pw=<leto:secret>?\na=typed\\u12\n");

        admin.click("Switch to it");
        LETO_TRY_CONTAINS(desk.get<ExactTextEdit>("text").text(), "a=typed");
        const DraftTable &table = desk.workspace().draft(closed.address)->table();
        QCOMPARE(table.conflictCount(), 0U);
        QCOMPARE(table.find("pw")->comment, "why");
    }
};

LETO_TEST(SecretDraftsTest)
#include "secret_drafts_test.moc"
