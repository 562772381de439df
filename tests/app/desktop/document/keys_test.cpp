#include "app/desktop/document/code_edit.h"
#include "app/desktop/review/review_page.h"
#include "core/model/change/compose.h"
#include "core/model/requests/served_requests.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/guards/secret_steps.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>

using namespace leto;
using namespace leto::test;

namespace {

constexpr const char *App = "shop/dev/app.yaml";

void releaseYaml(const Desk &desk, const std::string &text, const char *address = App)
{
    desk.release(address, Snapshot(std::array{makeItem({std::string(DocumentKey), text})}));
}

QString storedText(const Desk &desk, const char *address = App)
{
    return toQString(desk.state(address).items.find(DocumentKey)->value.shown());
}

QString shownKeys(const Desk &desk)
{
    const GridModel &model = gridOf(desk).gridModel();
    QStringList keys;
    for (int row = 0; row < model.addRow(); ++row)
        keys += (model.headingAt(row) ? ">" : "") + model.index(row, GridModel::KeyColumn).data().toString();
    return keys.join(' ');
}

} // namespace

class DocumentKeysTest : public QObject {
    Q_OBJECT

private slots:
    void theTableAndTheTextAreOneDraft()
    {
        Desk desk;
        releaseYaml(desk, "db:\n  host: h\n  pool: 4 # tuned\nmode: fast\n");
        desk.start(App);
        Admin admin(desk);
        QCOMPARE(gridRows(desk), "db.host=h db.pool=4 mode=fast");
        admin.press("Ctrl+Shift+T");
        const CodeEdit &edit = desk.get<CodeEdit>();
        setValue(desk, admin, "db.pool", "8");
        QTRY_COMPARE(edit.text(), "db:\n  host: h\n  pool: 8 # tuned\nmode: fast\n");
        QTRY_COMPARE(edit.cursorPlace().line, 4);

        admin.press("Ctrl+T");
        admin.press("Ctrl+Home");
        admin.press("Down");
        QCOMPARE(gridOf(desk).currentIndex().row(), 0);
        QCOMPARE(desk.get<QLabel>("keyPath").text(), "db.host");
        admin.press("End");
        admin.fill("2");
        QTRY_COMPARE(gridRows(desk), "~db.host=h2 ~db.pool=8 mode=fast");
        admin.press("Ctrl+Z");
        admin.press("Ctrl+Z");
        QCOMPARE(gridRows(desk), "db.host=h db.pool=4 mode=fast");
        QCOMPARE(edit.text(), storedText(desk));
        admin.press("Ctrl+Shift+Z");
        reviewAndSubmit(desk, admin);
        QCOMPARE(storedText(desk), "db:\n  host: h\n  pool: 8 # tuned\nmode: fast\n");
    }

    void pastedYamlSetsKeys_data()
    {
        QTest::addColumn<QString>("pasted");
        QTest::newRow("YAML") << "mail:\n  host: m\n  port: 25\n";
        QTest::newRow("indented") << "  mail:\n    host: m\n    port: 25";
        QTest::newRow("JSON") << "{\n\t\"mail\": {\"host\": \"m\", \"port\": 25}\n}";
    }

    void pastedYamlSetsKeys()
    {
        QFETCH(QString, pasted);
        Desk desk;
        releaseYaml(desk, "a: 1\nb: 2\nc: 3\n");
        desk.release("shop/dev", "a=1 b=2 c=3");
        desk.start(App);
        Admin admin(desk);
        for (const char *address : {App, "shop/dev"}) {
            desk.window().openNamespace(must(Address::parse(address)));
            desk.settle();
            admin.click(gridOf(desk), "a");
            QApplication::clipboard()->setText("mail:\n  host: [m\n  port: 25\n");
            admin.press("Ctrl+V");
            QVERIFY(desk.messages().contains("Nothing was pasted. Line"));
            QApplication::clipboard()->setText(pasted);
            admin.press("Ctrl+V");
            QCOMPARE(desk.draft(address), "+mail.host=m +mail.port=25");
        }
        reviewAndSubmit(desk, admin);
        QCOMPARE(storedText(desk), "a: 1\nb: 2\nc: 3\nmail:\n  host: m\n  port: 25\n");
    }

    void insertsListElements()
    {
        Desk desk;
        releaseYaml(desk, "hosts:\n  - a\n  - b\nusers:\n  - name: u\n    id: 1\nnone: []\n");
        desk.start(App);
        Admin admin(desk);
        admin.click(gridOf(desk), "hosts[0]");
        for (const char *value : {"x", "z"}) {
            admin.press("Ctrl+Alt+N");
            admin.fill(value, "Tab");
        }
        admin.click(gridOf(desk), "users[0].id");
        admin.chooseFromMenu(gridOf(desk), "users[0].id", "Insert a list element above");
        admin.fill("v", "Return");
        admin.fill("2", "Return");
        admin.click(gridOf(desk), "none");
        admin.press("Ctrl+Alt+N");
        admin.fill("first", "Return");
        reviewAndSubmit(desk, admin);
        QCOMPARE(storedText(desk),
                 "hosts:\n  - a\n  - x\n  - z\n  - b\nusers:\n  - name: v\n    id: 2\n  - name: u\n    id: 1\nnone:\n"
                 "  - first\n");
    }

    void groupsFoldsAndSections()
    {
        Desk desk;
        releaseYaml(desk, "a:\n  b:\n    x: 1\n    y: 2\nc: 3\n---\nspring.profiles: prod\nc: 4\n");
        desk.start(App);
        Admin admin(desk);
        admin.press("Ctrl+B");
        QCOMPARE(shownKeys(desk), ">a.b a.b.x a.b.y c >[prod] [prod] spring.profiles [prod] c");
        admin.click(gridOf(desk), "a.b");
        QCOMPARE(shownKeys(desk), ">a.b c >[prod] [prod] spring.profiles [prod] c");
        admin.press("Del");
        QCOMPARE(desk.draft(App), "-a.b.x -a.b.y");
        admin.press("Ctrl+Z");
        admin.press("Ctrl+B");
        desk.get<QComboBox>("sections").setCurrentText("prod");
        QCOMPARE(shownKeys(desk), "[prod] spring.profiles [prod] c");
        admin.press("Ctrl+N");
        admin.fill("d", "Tab");
        admin.fill("5", "Return");
        reviewAndSubmit(desk, admin);
        QVERIFY2(storedText(desk).endsWith("c: 3\n---\nspring.profiles: prod\nc: 4\nd: 5\n"),
                 qPrintable(storedText(desk)));
    }

    void aRefusedEditOffersTheText()
    {
        Desk desk;
        releaseYaml(desk, "base: &b\n  x: 1\n  y: 2\ndev:\n  <<: *b\n");
        desk.start(App);
        Admin admin(desk);
        admin.click(gridOf(desk), "dev.x");
        admin.press("Del");
        admin.press("Ctrl+S");
        QVERIFY2(desk.messages().contains("dev.x"), qPrintable(desk.messages()));
        photograph(desk, "refused");
        admin.click("Edit the text");
        QTRY_COMPARE(desk.get<CodeEdit>().cursorPlace().line, 5);
        admin.press("Ctrl+End");
        admin.press("Shift+Up");
        admin.fill("  y: 2");
        reviewAndSubmit(desk, admin);
        QCOMPARE(storedText(desk), "base: &b\n  x: 1\n  y: 2\ndev:\n  y: 2");
    }

    void aSecretTypedIntoTheTextIsSealed()
    {
        Desk desk;
        releaseYaml(desk, "a: 1\npassword: old\n");
        desk.start(App);
        Admin admin(desk);
        admin.click(gridOf(desk), "password");
        admin.press("Ctrl+L");
        QTRY_VERIFY(desk.page()->isModified());
        reviewAndSubmit(desk, admin);
        admin.press("Ctrl+T");
        const CodeEdit &edit = desk.get<CodeEdit>();
        QTRY_COMPARE(edit.cursorPlace().column, 11);
        admin.press("Shift+End");
        admin.fill(Marker);
        QTRY_COMPARE(desk.page()->isModified(), true);
        admin.fill("2");
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
        admin.press("Up");
        QTRY_COMPARE(edit.text(), "a: 1\npassword: <leto:secret>\n");
        reviewAndSubmit(desk, admin);
        QCOMPARE(releasedSecret(desk, App, "password"), QString(Marker) + '2');
        QCOMPARE(savedFilesWithMarker(desk), QStringList());
    }

    void anOverrideInheritsByKeyOnceItIsConverted()
    {
        const char *own = "shop/dev/log.yaml";
        Desk desk;
        releaseYaml(desk, "level: info\nformat: json\nto:\n- a\n- b\n", "platform/dev/log.yaml");
        must(desk.colleague().call(request::SetPublic{"platform", "log.yaml"}).result());
        ItemChangeSet link =
            creationOf(must(Address::parse(own)), {{nullptr, makeItem({"content", "level: debug\n"})}});
        link.form.layersByKey = false;
        must(desk.colleague()
                 .call(request::Submit{makeChange(desk.catalog(), {link}), {}, Consent::automatic()})
                 .result());
        desk.start(own);
        Admin admin(desk);
        QCOMPARE(gridRows(desk), "level=debug");
        photograph(desk, "whole-override");
        admin.click("Override by key…");
        // Its clients gain keys, which needs consent.
        QTRY_VERIFY(desk.get<ReviewPage>().supports(Command::Submit));
        admin.press("Ctrl+Return");
        admin.press("Space");
        submitReview(desk, admin);
        desk.window().openNamespace(link.address);
        QTRY_COMPARE(gridRows(desk), "level=debug ^format=json ^to[0]=a ^to[1]=b");
        QCOMPARE(desk.messages(), "");
        // A list is replaced whole, so its other elements come along.
        setValue(desk, admin, "to[1]", "c");
        QVERIFY_OK(gridOf(desk).draft().check());
        reviewAndSubmit(desk, admin);
        QCOMPARE(Document(DocumentKind::Yaml, desk.state(own).items).keys().size(), 3U);
        QCOMPARE(gridRows(desk), "level=debug to[0]=a to[1]=c ^format=json");
    }

    void realFilesOpenAsTables_data()
    {
        QTest::addColumn<QString>("path");
        for (const char *path : {"yaml/webpacker.yml", "documents/petclinic/application.yml", "documents/frps.toml",
                                 "documents/frpc-legacy.ini"})
            QTest::newRow(path) << path;
    }

    void realFilesOpenAsTables()
    {
        QFETCH(QString, path);
        LETO_REQUIRE_SHARED("corpus/" + path);
        const std::string text = fileContents(sharedPath("corpus/" + path));
        const QString name = QFileInfo(path).fileName();
        const std::string address = "shop/dev/" + toUtf8(name);
        Desk desk;
        must(desk.colleague()
                 .submit(makeChange(
                     desk.catalog(),
                     {creationOf(must(Address::parse(address)), {{nullptr, makeItem({"content", text})}}, true)}))
                 .result());
        desk.start(address);
        Admin admin(desk);
        admin.press("Down");
        admin.press("Right");
        admin.fill("changed", "Return");
        photograph(desk, name + "-table");
        admin.press("Ctrl+B");
        admin.press("Ctrl+Shift+T");
        QTRY_COMPARE(desk.get<CodeEdit>().marks().size(), 1U);
        photograph(desk, name + "-both");
        admin.press("Ctrl+Z");
        QCOMPARE(toUtf8(desk.get<CodeEdit>().text()), text);
    }
};

LETO_TEST(DocumentKeysTest)
#include "keys_test.moc"
