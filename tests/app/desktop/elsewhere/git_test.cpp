#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/office/office.h"
#include "tests/core/git/support/test_repository.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>

namespace leto::test {

class GitWindowTest : public QObject {
    Q_OBJECT

    static TestRepository::Files sampleFiles()
    {
        return {{"config/shop-dev.yml", "db:\n  host: d\n  pool: 4 # tuned\n"},
                {"config/shop-prod.yml", "db:\n  host: p\n  pool: 8\n"},
                {"config/bank-dev.properties", "rate=1\n"},
                {"config/vault-dev.yml", "n: 1\nsops:\n  mac: ENC[AES256_GCM,data:x]\n"},
                {"config/old notes.txt", "x"},
                {"compose.yml", "a: 1\n"}};
    }

private slots:
    void initTestCase() { LETO_REQUIRE_GIT(); }

    void aRepositoryIsAddedWithItsLayoutAndEdited()
    {
        const TestRepository repository(sampleFiles());
        Office office;
        office.desk.start();
        const QPointer local = &office.desk.window();
        photograph(office.desk, "git-welcome");
        office.user.click("Open a git repository…");
        office.type("location", repository.path("nowhere.git"), "Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "There is no repository");
        photograph(office.desk, "git-form");
        office.type("location", repository.path("host.git"), "Return");
        LETO_TRY_CONTAINS(office.desk.get<QLabel>("summary").text(), "spring in the folder config, 4 of 5");
        QVERIFY(office.rows("mapping").contains("config/shop-prod.yml|shop/prod/application.yml"));
        photograph(office.desk, "git-layout");
        office.desk.get<QComboBox>("layout").setEditText("{app}-{env}.yml");
        LETO_TRY_CONTAINS(office.desk.get<QLabel>("summary").text(), "3 of 5");
        office.desk.get<QComboBox>("layout").setEditText("spring");
        LETO_TRY_CONTAINS(office.desk.get<QLabel>("summary").text(), "4 of 5");
        office.user.click("Connect");
        office.awaitSuccessorOf(local);
        QCOMPARE(office.desk.workspace().backend().location(), repository.target("folder=config&layout=spring"));

        office.user.goTo("vault/dev");
        QVERIFY(office.desk.messages().contains("SOPS"));
        office.user.click(gridOf(office.desk), "n");
        office.user.press("Delete");
        office.user.fill("x", "Return");
        QCOMPARE(office.desk.draft("vault/dev/application.yml"), "");
        photograph(office.desk, "git-read-only");
        office.user.goTo("bank/dev");
        setValue(office.desk, office.user, "rate", "2");
        office.user.goTo("shop/dev");
        setValue(office.desk, office.user, "db.pool", "6");
        photograph(office.desk, "git-editor");
        office.user.press("Ctrl+S");
        photograph(office.desk, "git-review");
        submitReview(office.desk, office.user);
        QCOMPARE(repository.commitCount(), 2);
        QCOMPARE(repository.show("config/shop-dev.yml"), "db:\n  host: d\n  pool: 6 # tuned\n");
        QVERIFY(office.desk.workspace().openDrafts().empty());
        office.run("Activity");
        photograph(office.desk, "git-activity");
    }

    void aFailureOrAProtectedBranchKeepsTheDraft()
    {
        TestRepository repository(sampleFiles());
        repository.setHook("pre-receive",
                           "read old new ref\n[ $ref != refs/heads/main ] || { echo 'main is protected'; exit 1; }\n"
                           "echo https://example.com/new/${ref#refs/heads/}");
        Office office;
        office.desk.startOn(repository.httpTarget(), "bank/dev");
        setValue(office.desk, office.user, "rate", "2");
        office.user.press("Ctrl+S");
        repository.http().judgeBy(
            [](const QByteArray &call) { return Meddler::Verdict{call.contains("receive-pack") ? 401 : 0}; });
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "did not accept git's credential");
        photograph(office.desk, "git-refused");
        repository.http().judgeBy({});
        office.user.press("Ctrl+Return");
        LETO_TRY_CONTAINS(office.desk.messages(), "https://example.com/new/leto/change-rate-");
        QVERIFY(office.button("Open in browser"));
        photograph(office.desk, "git-protected");
        QCOMPARE(office.desk.draft("bank/dev"), "~rate=2");

        office.type("title", "Raise the rate");
        office.user.click("Propose");
        QVERIFY(office.desk.get<QLineEdit>("link").text().startsWith("https://example.com/new/leto/raise-the-rate-"));
        photograph(office.desk, "git-proposed");
        QCOMPARE(repository.commitCount(), 1);
    }

    void aColleaguesPushArrivesAndATagIsAColumn()
    {
        TestRepository repository(sampleFiles());
        repository.inHost({"tag", "v1", "main"});
        Office office;
        office.desk.startOn(repository.target(), "bank/dev");
        repository.commit({{"config/bank-dev.properties", "rate=7\n"}});
        QTRY_VERIFY_WITH_TIMEOUT(cellWith(gridOf(office.desk), "7").isValid(), 30'000);
        office.user.press("Ctrl+D");
        office.user.click("Columns");
        office.user.choose("Another branch or tag");
        office.user.fill("v1");
        photograph(office.desk, "git-column");
        office.user.press("Return");
        Office::awaitDialog();
        const auto &table = office.desk.get<QTableView>("comparison");
        QVERIFY(cellWith(table, "1").isValid() && cellWith(table, "7").isValid());
        photograph(office.desk, "git-compare");
    }

    void movingInIsReviewedAsOneChange()
    {
        const TestRepository repository(sampleFiles());
        Office office;
        office.desk.startOn(repository.target());
        const QPointer onGit = &office.desk.window();
        office.user.click(office.desk.get<QWidget>("connection"));
        office.user.choose("Local store");
        office.awaitSuccessorOf(onGit);
        office.run("Move in from");
        photograph(office.desk, "move-in");
        office.user.click("Review…");
        LETO_TRY_CONTAINS(office.desk.messages(), "old notes.txt: left out");
        photograph(office.desk, "move-in-review");
        submitReview(office.desk, office.user);
        Backend &store = office.desk.workspace().backend();
        QCOMPARE(catalogOf(store).namespaces.size(), 4U);
        QCOMPARE(contentOf(store, "shop/dev/application.yml"), "content=db:\n  host: d\n  pool: 4 # tuned\n");
    }
};

LETO_TEST(GitWindowTest)

} // namespace leto::test

#include "git_test.moc"
