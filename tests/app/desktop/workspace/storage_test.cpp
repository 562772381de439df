#include "core/model/change/digest.h"
#include "tests/app/desktop/workspace/support/session.h"

#include <QDir>
#include <QProcess>

using namespace leto;
using namespace leto::test;

namespace {

std::optional<DraftInfo> listed(const Session &session, DraftInfo::State state)
{
    const std::vector<DraftInfo> drafts = session.workspace.drafts();
    const auto found = std::ranges::find(drafts, state, &DraftInfo::state);
    return found == drafts.end() ? std::nullopt : std::optional(*found);
}

DraftInfo awaitListed(const Session &session, DraftInfo::State state)
{
    waitUntil([&] { return listed(session, state).has_value(); });
    return *listed(session, state);
}

DraftFile fullDraftFile()
{
    const ItemPtr old = makeItem({"pool", "4", "why", ValueType::Number});
    const ItemPtr gone = makeItem({"old", "x"});
    return {.location = "/srv/leto.db",
            .storeId = "store",
            .namespaceId = "space",
            .address = testAddress(),
            .saved = Time(std::chrono::seconds(1'800'000'000)),
            .origin = Origin::Import,
            .attempt = {"id", "print"},
            .text = {"a=1\n", "a=\\u12"},
            .rows = {{{old, makeItem({"size", "\xEF\xBB\xBF八\r\n"})}, true},
                     {{gone, gone, true}},
                     {{nullptr, makeItem({"", "keyless"})}}}};
}

} // namespace

class StorageTest : public QObject {
    Q_OBJECT

private slots:
    void savesByItselfForItsOwnerOnly()
    {
        Site site;
        site.release("a=1");
        Session session(site.path());
        setValue(*session.loadedDraft(), "a", "2");
        waitUntil([&] { return site.draftFiles().size() == 1; });
        QFileInfoList files = QDir(site.path() + "/drafts").entryInfoList(QDir::Files);
        files.append(QFileInfo(site.path() + "/drafts"));
        for (const QFileInfo &file : files)
            QVERIFY(isOwnerOnly(file.filePath()));
    }

    void survivesBeingKilled()
    {
        Site site;
        site.release("a=1");
        QProcess typist;
        typist.start(QCoreApplication::applicationDirPath() + "/draft_typist", {site.path()});
        QByteArray output;
        waitUntil([&] { return (output += typist.readAll()).count('\n') > 5; });
        Session onlooker(site.path());
        QCOMPARE(awaitListed(onlooker, DraftInfo::State::InOtherWindow).counts.creates, 1U);
        typist.kill();
        QVERIFY(typist.waitForFinished());
        const int acknowledged = (output + typist.readAll()).trimmed().split('\n').last().toInt();

        awaitListed(onlooker, DraftInfo::State::Waiting);
        Session session(site.path());
        QVERIFY(std::stoi(session.loadedDraft()->edited().find("n")->value.shown()) >= acknowledged);
    }

    void twoWindowsKeepTwoDrafts()
    {
        Site site;
        site.release("a=1");
        {
            Session first(site.path());
            Session second(site.path());
            setValue(*first.loadedDraft(), "a", "first");
            setValue(*second.loadedDraft(), "a", "second");
        }
        QCOMPARE(site.draftFiles().size(), 2);

        Session session(site.path());
        const DraftPtr draft = session.loadedDraft();
        QCOMPARE(changesOf(*draft), "~a=first");
        session.workspace.resume(awaitListed(session, DraftInfo::State::Waiting));
        session.catchUp();
        QCOMPARE(changesOf(*draft), "~a=second");
        QVERIFY_OK(session.submitAll());
        session.workspace.resume(awaitListed(session, DraftInfo::State::Waiting));
        session.catchUp();
        QCOMPARE(draft->table().conflicts().at(0).mine->value.shown(), "first");
        QTRY_COMPARE(site.draftFiles().size(), 1);
    }

    void fullDiskIsShownAndLosesNothing()
    {
        LETO_REQUIRE_POSIX("a limit on file size");
        Site site;
        site.release("a=1");
        Session session(site.path());
        const DraftPtr draft = session.loadedDraft();
        setValue(*draft, "a", "2");
        QVERIFY_OK(awaited(session.workspace.saveDrafts()));
        const std::string saved = fileContents(site.draftFiles().at(0));
        {
            const FullDisk disk(900'000);
            setValue(*draft, "big", std::string(1'000'000, 'x'));
            waitUntil([&] { return !draft->saveError().isEmpty(); });
            QCOMPARE(session.workspace.drafts().at(0).problem, draft->saveError());
            QVERIFY_FAILS(session.submitAll(), ErrorKind::Unavailable, "Nothing was submitted");
            QCOMPARE(fileContents(site.draftFiles().at(0)), saved);
            QCOMPARE(draft->counts().total(), 2U);
        }
        waitUntil([&] { return draft->saveError().isEmpty(); });
        QVERIFY(QFileInfo(site.draftFiles().at(0)).size() > 1'000'000);
    }

    void closingReportsADraftThatCannotBeSaved()
    {
        LETO_REQUIRE_POSIX("a limit on file size");
        Site site;
        Session session(site.path());
        setValue(*session.loadedDraft(), "big", std::string(1'000'000, 'x'));
        const FullDisk disk(900'000);
        QVERIFY(session.lifecycle.close().failures.join(' ').contains("Drafts"));
    }

    void anyBitThatFlipsIsNamed()
    {
        const QByteArray whole = encodeDraft(fullDraftFile());
        for (qsizetype bit = 0; bit < whole.size() * 8; ++bit) {
            QByteArray bytes = whole;
            bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
            QVERIFY_FAILS(decodeDraft(bytes), ErrorKind::Invalid, bit / 8 < 10 ? "not a draft" : "damaged");
        }
    }

    void strangeFilesAreListedAndLeftAlone()
    {
        Site site;
        site.release("a=1");
        const std::string other = encodeDraft(fullDraftFile()).toStdString();
        std::string newer = other;
        newer.at(13) = 99;
        newer.resize(newer.size() - 32);
        newer += digest(newer);
        const std::map<QString, std::string> files{{"cut", other.substr(0, 90)}, {"newer", newer}, {"other", other}};
        QVERIFY(QDir(site.path()).mkdir("drafts"));
        for (const auto &[name, bytes] : files)
            putFile(site.path() + "/drafts/" + name + ".draft", bytes);
        {
            Session session(site.path());
            QCOMPARE(awaitListed(session, DraftInfo::State::OtherStore).location, "/srv/leto.db");
            QString problems;
            for (const DraftInfo &info : session.workspace.drafts())
                problems += info.problem;
            QVERIFY(problems.contains("cut.draft: The draft is damaged") && problems.contains("newer Leto"));
            setValue(*session.loadedDraft(), "a", "2");
        }
        for (const auto &[name, bytes] : files)
            QCOMPARE(fileContents(site.path() + "/drafts/" + name + ".draft"), bytes);
    }

    void everyTruncationIsRefused()
    {
        const QByteArray bytes = encodeDraft(fullDraftFile());
        for (qsizetype size = 0; size < bytes.size(); ++size)
            QVERIFY(!decodeDraft(bytes.first(size)));
    }

    void readsFormatOne()
    {
        const std::string bytes = fileContents(sourcePath("tests/app/desktop/workspace/format_1.draft"));
        QVERIFY(must(decodeDraft(QByteArray::fromStdString(bytes))) == fullDraftFile());
    }

    void format2StaysReadable()
    {
        const std::string bytes = fileContents(sourcePath("tests/app/desktop/workspace/format_2.draft"));
        const auto secret = [](const char *value) { return makeItem({"pw", Value::decode(value, true)}); };
        const SavedRow row{{secret("sealed base"), secret("sealed value")}, false, "Too short", 7};
        const DraftFile file = must(decodeDraft(QByteArray::fromStdString(bytes)));
        QVERIFY(file.rows == std::vector{row});
        QVERIFY(must(decodeDraft(encodeDraft(file))) == file);
    }
};

LETO_TEST(StorageTest)
#include "storage_test.moc"
