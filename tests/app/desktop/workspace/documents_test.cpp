#include "app/desktop/workspace/draft_edits.h"
#include "app/desktop/workspace/list_elements.h"
#include "core/document/difference.h"
#include "core/model/requests/secret_requests.h"
#include "tests/app/desktop/workspace/support/session.h"

#include <QUndoStack>

using namespace leto;
using namespace leto::test;

namespace {

constexpr const char *Marker = "zq7marker";

Address yamlAddress()
{
    return testAddress("shop/dev/app.yaml");
}

void releaseText(Site &site, const std::string &text, const Address &address = yamlAddress())
{
    site.release(std::array{makeItem({std::string(DocumentKey), text})}, address);
}

QString releasedText(const Site &site, const Address &address = yamlAddress())
{
    return toQString(site.current(address).items.find(DocumentKey)->value.shown());
}

QString textOf(const Draft &draft)
{
    return toQString(must(draft.document()).text());
}

void setText(Draft &draft, const std::string &text)
{
    setValue(draft, std::string(DocumentKey), text);
}

void typeInto(Draft &draft, const std::string &key, Field field, const std::string &text)
{
    const Cell cell{draft.table().seenRowOf(key), field};
    draft.edit("Edit", filling(draft.table(), {&cell, 1}, [&](Field) { return text; }));
}

void insertAbove(Draft &draft, const std::string &key)
{
    draft.edit("Insert", [&](DraftTable &table) { return insertingElement(table, table.rowOf(key), Direction::Up); });
}

bool savesMarker(Site &site, Session &session)
{
    must(awaited(session.workspace.saveDrafts()));
    return std::ranges::any_of(site.draftFiles(), [](const QString &path) {
        return QByteArray::fromStdString(fileContents(path)).replace('\0', "").contains(Marker);
    });
}

void markSecret(Site &site, Session &session, Draft &draft, const std::string &key)
{
    must(site.backend().call(request::MakeSecretKey{}).result());
    session.catchUp();
    must(draft.setSecret(std::array{draft.table().rowOf(key)}, true));
}

} // namespace

class DocumentDraftTest : public QObject {
    Q_OBJECT

private slots:
    void theRowsAreTheKeys()
    {
        Site site;
        releaseText(site, "db:\n  pool: 4 # tuned\n  host: 'h'\nflag: true\n");
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft(yamlAddress());
        typeInto(*draft, "db.pool", Field::Value, "8");
        typeInto(*draft, "flag", Field::Value, "no");
        typeInto(*draft, "db.host", Field::Key, "db.server");
        setValue(*draft, "db.port", "5432");
        QCOMPARE(draft->edited().find("db.port")->type, ValueType::Number);
        QCOMPARE(draft->edited().find("flag")->type, ValueType::String);
        QCOMPARE(draft->changeSet().entries.size(), 5U);
        const QString edited = textOf(*draft);
        QVERIFY2(edited.startsWith("db:\n  pool: 8 # tuned\n  server: ") && edited.contains("\n  port: 5432\nflag: "),
                 qPrintable(edited));
        must(session.submitAll());
        QCOMPARE(releasedText(site), edited);
        QVERIFY(draft->isEmpty());
    }

    void aTextComesBackExactly_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("layout") << "a.yaml"
                                << "a: 1\nb:\n  c: 2\n"
                                << "# top\n\na:   1\nn: new\nb:\n    c: 3\n";
        QTest::newRow("order") << "a.yaml"
                               << "a: 1\nb: 2\nc: 3\n"
                               << "c: 3\na: 1\nb: 2\n";
        QTest::newRow("lists") << "a.yaml"
                               << "l:\n- a\n- b\n- c\n"
                               << "l:\n- x\n- y\n- a\n- c\n- z\n";
        QTest::newRow("alias") << "a.yaml"
                               << "a: &x 1\nb: *x\n"
                               << "a: &x 2\nb: *x\n";
        QTest::newRow("shape") << "a.yaml"
                               << "a: 1\nb:\n  c: 2\n"
                               << "a:\n  d: [1, 2]\nb: null\n";
        QTest::newRow("sections") << "a.yaml"
                                  << "a: 1\n"
                                  << "a: 1\n---\nspring.profiles: prod\na: 2\n";
        QTest::newRow("scalar") << "a.yaml"
                                << "a: 1\n"
                                << "words\n";
        QTest::newRow("JSON") << "a.json"
                              << R"({"a":1,"b":[1]})"
                              << "{\n  \"a\": 2,\n  \"b\": [0, 1]\n}\n";
        QTest::newRow("XML") << "a.xml"
                             << "<a>\n<b/>\n<c/>\n</a>\n"
                             << "<a>\n<x/>\n<b/>\n</a>\n";
    }

    void aTextComesBackExactly()
    {
        QFETCH(QString, name);
        QFETCH(QString, before);
        QFETCH(QString, after);
        const Address address = testAddress("shop/dev/" + toUtf8(name));
        Site site;
        releaseText(site, toUtf8(before), address);
        {
            Session session(site.path());
            const DraftPtr draft = session.loadedDraft(address);
            setText(*draft, toUtf8(after));
            QCOMPARE(textOf(*draft), after);
            draft->undoStack()->undo();
            QVERIFY(draft->isEmpty());
            draft->undoStack()->redo();
            must(awaited(session.workspace.saveDrafts()));
        }
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft(address);
        QCOMPARE(textOf(*draft), after);
        must(session.submitAll());
        QCOMPARE(releasedText(site, address), after);
        QVERIFY(draft->isEmpty());
    }

    void editsFollowAListThatShifts_data()
    {
        QTest::addColumn<bool>("restarts");
        QTest::newRow("open") << false;
        QTest::newRow("saved") << true;
    }

    void editsFollowAListThatShifts()
    {
        QFETCH(bool, restarts);
        Site site;
        releaseText(site, "s:\n- name: a\n  port: 1\n- name: b\n  port: 1\nh:\n- x\n- y\n");
        std::optional<Session> session(site.path());
        DraftPtr draft = session->loadedDraft(yamlAddress());
        typeInto(*draft, "s[1].port", Field::Value, "2");
        insertAbove(*draft, "h[1]");
        typeInto(*draft, "h[+1]", Field::Value, "mine");
        if (restarts) {
            must(awaited(session->workspace.saveDrafts()));
            draft.reset();
            session.reset();
        }
        releaseText(site, "s:\n- name: z\n  port: 1\n- name: a\n  port: 1\n- name: b\n  port: 1\nh:\n- w\n- x\n- y\n");
        if (restarts)
            session.emplace(site.path());
        session->catchUp();
        draft = session->loadedDraft(yamlAddress());
        QCOMPARE(changesOf(*draft), "~s[2].port=2 +h[+2]=mine");
        QCOMPARE(textOf(*draft),
                 "s:\n- name: z\n  port: 1\n- name: a\n  port: 1\n- name: b\n  port: 2\nh:\n- w\n- x\n- mine\n- y\n");
    }

    void keepingMineRevertsNothingElse_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("pattern");
        QTest::newRow("keys") << "a.yaml"
                              << "%1a: %2\nb: 2\nc: 3\nd: 4\ne: %3\n";
        QTest::newRow("list") << "a.yaml"
                              << "l:\n- name: z\n%1- name: a\n  v: %2\ne: %3\n";
        QTest::newRow("lines") << "a.txt"
                               << "top\n%1one\ntwo\nthree\na %2\nb\nc\nd\ne %3\n";
    }

    void keepingMineRevertsNothingElse()
    {
        QFETCH(QString, name);
        QFETCH(QString, pattern);
        const QString added = pattern.startsWith("l:") ? "- name: new\n" : "new: x\n";
        const Address address = testAddress("shop/dev/" + toUtf8(name));
        Site site;
        releaseText(site, toUtf8(pattern.arg("", "old", "old")), address);
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft(address);
        setText(*draft, toUtf8(pattern.arg("", "mine", "old")));
        releaseText(site, toUtf8(pattern.arg(added, "theirs", "theirs")), address);
        session.catchUp();
        QCOMPARE(draft->table().conflictCount(), 1U);
        // A further release, and more typing, leave the conflict for the user to settle.
        releaseText(site, toUtf8(pattern.arg(added, "theirs", "later")), address);
        session.catchUp();
        QCOMPARE(draft->table().conflictCount(), 1U);
        setText(*draft, toUtf8(pattern.arg(added, "my own", "later")));
        QCOMPARE(draft->table().conflictCount(), 1U);
        draft->resolve(draft->table().conflicts().front().key, Resolution::KeepMine);
        must(session.submitAll());
        QCOMPARE(releasedText(site, address), pattern.arg(added, "my own", "later"));
    }

    void aFirstTextKeepsItsLayoutThroughEditsOfItsRows()
    {
        Site site;
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft(yamlAddress());
        setText(*draft, "# Shop\n\ndb:\n    pool:   8\n    gone: x\n    old: 'v'\n\nl: [a, b]\n");
        QCOMPARE(draft->counts(), (EntryCounts{5, 0, 0}));
        draft->set("Delete", "db.gone", nullptr);
        typeInto(*draft, "db.old", Field::Key, "db.new");
        typeInto(*draft, "db.pool", Field::Value, "9");
        draft->set("Add", "db.more", makeItem({"db.more", "m"}));
        QVERIFY_OK(draft->check());
        must(session.submitAll());
        QCOMPARE(releasedText(site), "# Shop\n\ndb:\n    pool:   9\n    new: 'v'\n    more: 'm'\n\nl: [a, b]\n");
        QVERIFY(draft->isEmpty());
    }

    void aKeyComesAndGoesAmongLinesThatWereLaidOutAnew()
    {
        Site site;
        releaseText(site, "db:\n  a: 1\n  b: 2\n  c: 3\nz: 1\n");
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft(yamlAddress());
        setText(*draft, "db:\n    a: 1\n    b: 2\n    c: 3\nz: 1\n");
        draft->set("Delete", "db.b", nullptr);
        draft->set("Add", "db.d", makeItem({"db.d", "x"}));
        QCOMPARE(textOf(*draft), "db:\n    a: 1\n    c: 3\n    d: x\nz: 1\n");
        draft->undoStack()->undo();
        must(session.submitAll());
        QCOMPARE(releasedText(site), "db:\n    a: 1\n    c: 3\nz: 1\n");
    }

    void aPartOfTheDraftIsReleasedOnce()
    {
        Site site;
        releaseText(site, "l:\n- a\n- b\n");
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft(yamlAddress());
        setText(*draft, "l:\n- x\n- a\n- y\n- b\n\n# end\n");
        Change change = must(session.workspace.change());
        change.sets[0].entries.resize(1);
        must(awaited(session.workspace.submitDrafts(change)));
        QCOMPARE(releasedText(site), "l:\n- x\n- a\n- b\n");
        QCOMPARE(textOf(*draft), "l:\n- x\n- a\n- y\n- b\n\n# end\n");
    }

    void anOlderLetosDraftOpensWhole_data()
    {
        QTest::addColumn<QString>("mine");
        QTest::newRow("valid") << "a: 5\n\n# note\n\nb: 2\nc: 3\n";
        QTest::newRow("not valid") << "a: 5: x\nb: 2\nc: 3\n";
    }

    void anOlderLetosDraftOpensWhole()
    {
        QFETCH(QString, mine);
        Site site;
        releaseText(site, "a: 1\nb: 2\nc: 3\n");
        const NamespaceState seen = site.current(yamlAddress());
        const DraftFile file{.storeId = must(site.backend().catalog().result()).storeId,
                             .namespaceId = seen.info.id,
                             .address = yamlAddress(),
                             .rows = {{{seen.items.find(DocumentKey), makeItem({"content", toUtf8(mine)})}}}};
        // Format 2 ends before the form and the checksum.
        QByteArray bytes = encodeDraft(file).chopped(1 + 32);
        bytes[13] = 2;
        QDir().mkpath(site.path() + "/drafts");
        putFile(site.path() + "/drafts/old.draft", bytes.toStdString());
        releaseText(site, "a: 1\nb: 2\nc: theirs\n");
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft(yamlAddress());
        mine.replace("c: 3", "c: theirs");
        if (mine.contains(": x")) {
            QCOMPARE(draft->typedText().after, mine);
            QVERIFY(draft->check().error().message.contains("Line 1"));
        } else {
            QCOMPARE(textOf(*draft), mine);
            QVERIFY(changesOf(*draft).startsWith("~a=5 "));
        }
    }

    void anEditThatCannotBeMadeStaysAtItsRow()
    {
        Site site;
        releaseText(site, "a: 1\nb: 2\n");
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft(testAddress("shop/dev/app.yaml"));
        setValue(*draft, "b", "3");
        setValue(*draft, "list[4]", "x");
        setValue(*draft, "list.name", "y");
        waitUntil([&] { return draft->table().firstFault().has_value(); });
        const std::string refused = draft->table().row(draft->table().firstFault()->first).item->key;
        QVERIFY(refused.starts_with("list"));
        QVERIFY(!session.workspace.change());
        setText(*draft, "a: 5\nb: 3\n");
        QVERIFY(draft->table().find(refused));
        draft->revert({"list[4]", "list.name"});
        must(session.submitAll());
        QCOMPARE(releasedText(site), "a: 5\nb: 3\n");
    }

    void noFileHoldsASecret()
    {
        Site site;
        releaseText(site, std::string("db:\n  password: ") + Marker + "\n  host: h\nx: 1\ny: 2\n");
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft(yamlAddress());
        setText(*draft, std::string("db:\n    password: ") + Marker + "\n    host: h\nx: 1\ny: 2\n");
        markSecret(site, session, *draft, "db.password");
        QVERIFY(!savesMarker(site, session));
        for (const Entry &entry : draft->changeSet().entries)
            QVERIFY(!describe(std::array{entry}).contains(Marker)
                    && !toQString(entry.base->value.plainOrEmpty()).contains(Marker));
        must(session.submitAll());
        const std::string stored = "db:\n    password: <leto:secret>\n    host: h\n";
        QCOMPARE(releasedText(site), toQString(stored + "x: 1\ny: 2\n"));

        const std::string typed = std::string("db:\n    password: ") + Marker + "2\n    host: h\n";
        setText(*draft, typed + "x: 1\ny: 2\n");
        QVERIFY(draft->table().find("db.password")->isSecret());
        QVERIFY(!savesMarker(site, session));
        setText(*draft, typed + "x: [\n");
        QVERIFY(draft->keepsTextOffDisk());
        QVERIFY(!savesMarker(site, session));
        // What is typed well away from the secret is kept.
        setText(*draft, stored + "x: 1\ny: [\n");
        QVERIFY(!draft->typedText().isEmpty() && !draft->keepsTextOffDisk());
        setText(*draft, stored + "x: 1\ny: 3\n");
        must(session.submitAll());
        const ItemPtr secret = site.current(yamlAddress()).items.find("db.password");
        QCOMPARE(must(site.backend().call(request::RevealSecret{*secret}).result()).value.shown(),
                 std::string(Marker) + '2');
    }

    void aWaitingDraftLosesWhatBecomesSecret()
    {
        const std::string text = std::string("key: |\n  ") + Marker + "\nlist: [1]\n";
        const ItemPtr hunk = makeItem({"content@1", text});
        const DraftFile file{.address = yamlAddress(),
                             .text = {toQString(text), toQString(text + "broken: [")},
                             .rows = {{{hunk, withValue(*hunk, "# note\n" + text)}}}};
        const DraftFile sealed = withSecretsSealed(file, {.secretKeys = {"key"}}).value();
        QVERIFY(!encodeDraft(sealed).replace('\0', "").contains(Marker));
        QCOMPARE(sealed.text.after, "key: <leto:secret>\nlist: [1]\nbroken: [");
    }

    void aFileMakesADocumentOfANewName()
    {
        const Address address = testAddress("shop/dev/app.toml");
        Site site;
        {
            Session session(site.path());
            setText(*session.loadedDraft(address), "# mine\n[db]\nport = 1\n");
            must(awaited(session.workspace.saveDrafts()));
        }
        Session session(site.path());
        QVERIFY(session.loadedDraft(address)->edited().find("db.port"));
        must(session.submitAll());
        QCOMPARE(releasedText(site, address), "# mine\n[db]\nport = 1\n");
        QVERIFY(session.loadedDraft(testAddress("shop/prod/app.toml"))->isDocument());
    }
};

LETO_TEST(DocumentDraftTest)
#include "documents_test.moc"
