#include "core/formats/files.h"
#include "core/formats/folder.h"
#include "tests/core/formats/samples.h"

#include <QDir>

using namespace leto;
using namespace leto::test;

class FilesTest : public QObject {
    Q_OBJECT

    QString path(const QString &name) const { return m_folder->filePath(name); }

    void put(const QString &name, std::string_view text) const
    {
        QDir().mkpath(QFileInfo(path(name)).path());
        putFile(path(name), text);
    }

    static QString shownFolder(const Folder &folder)
    {
        QStringList lines;
        for (const FolderFile &file : folder.files)
            lines.append(fill("%1 %2 %3", file.path, file.address.toShortString(), shown(file.items)));
        return lines.join(u'\n');
    }

    std::optional<QTemporaryDir> m_folder;
    const Scope m_app{{"shop"}};
    const Scope m_environment{{"shop", "dev"}};

private slots:
    void init() { m_folder.emplace(); }

    void readingIsLimited()
    {
        put("a", "12345");
        QCOMPARE(must(readFile(path("a"), 5)), "12345");
        QVERIFY_FAILS(readFile(path("a"), 4), ErrorKind::Invalid, "larger than the limit");
        if (!OnWindows)
            QVERIFY_FAILS(readFile("/dev/zero", limits::MiB), ErrorKind::Invalid, "limit of 1 MiB");
        QVERIFY_FAILS(readFile(path("none")), ErrorKind::Invalid, "Cannot read " + path("none"));
        QVERIFY_FAILS(readFile(m_folder->path()), ErrorKind::Invalid, "Cannot read");
    }

    void writingReplacesTheFileBehindALink()
    {
        LETO_REQUIRE_POSIX("symbolic links");
        put("real", "old");
        QVERIFY(QFile::link(path("real"), path("link")));
        QVERIFY_OK(writeFile(path("link"), "new", FileAccess::OwnerOnly));
        QCOMPARE(fileContents(path("real")), "new");
        QVERIFY(isOwnerOnly(path("real")));
        QCOMPARE(QDir(m_folder->path()).entryList(QDir::Files), (QStringList{"link", "real"}));
        QVERIFY_FAILS(writeFile(path("no/folder"), "x"), ErrorKind::Invalid, "Cannot write");
    }

    void aRedirectedDescriptorIsWrittenInPlace()
    {
        LETO_REQUIRE_POSIX("/dev/fd");
        put("log", "one ");
        QFile log(path("log"));
        QVERIFY(log.open(QIODevice::Append));
        QVERIFY_OK(writeFile(fill("/dev/fd/%1", log.handle()), "two"));
        QCOMPARE(fileContents(path("log")), "one two");
    }

    void anAppGoesToAFolderAndBack()
    {
        const std::vector<NamespaceItems> namespaces{
            {{"shop", "dev"}, {makeItem({"a.b", "1"})}},
            {{"shop", "dev", "default", "application.yaml"}, {makeItem({"content", "x:  1"})}},
            {{"shop", "prod", "east", "db"}, {}},
        };
        QCOMPARE(must(writeFolder(m_folder->path(), *must(Layout::ofScope(m_app)), namespaces, Format::Yaml)),
                 QStringList());
        QCOMPARE(shownFolder(must(readFolder(m_folder->path(), *must(Layout::ofScope(m_app))))),
                 "dev/application.flat.yaml shop/dev/application a.b=1\n"
                 "dev/application.yaml shop/dev/application.yaml content=x:  1\n"
                 "prod/east/db.flat.yaml shop/prod/east/db ");
        QCOMPARE(shownFolder(must(readFolder(path("prod"), *must(Layout::ofScope(m_environment))))),
                 "east/db.flat.yaml shop/dev/east/db ");

        QVERIFY_HAS(must(writeFolder(m_folder->path(), *must(Layout::ofScope(m_app)), namespaces)).join(u' '),
                    "dev/application.flat.yaml is not");
        QVERIFY_FAILS(readFolder(m_folder->path(), *must(Layout::ofScope(m_app))), ErrorKind::Invalid,
                      "both files for shop/dev/default/application");
    }

    void aRefusedExportWritesNothing()
    {
        const NamespaceItems fine{{"shop", "dev"}, {}};
        const auto write = [&](const NamespaceItems &other) {
            return writeFolder(path("out"), *must(Layout::ofScope(m_environment)), std::vector{fine, other},
                               Format::Env);
        };
        QVERIFY_FAILS(write({{"shop", "dev", "default", "db"}, {makeItem({"a.b", "1"})}}), ErrorKind::Invalid,
                      "\"a.b\"");
        QVERIFY_FAILS(write({{"shop", "dev", "default", "x.flat.json"}, {}}), ErrorKind::Invalid,
                      "would not be read back");
        QVERIFY(!QFile::exists(path("out")));
    }

    void nothingIsSkippedSilently()
    {
        for (const char *name : {"db.env", ".git/config", ".idea/misc.xml", "README.md", "east/old/db.env"})
            put(name, "A=1");
        const Folder folder = must(readFolder(m_folder->path(), *must(Layout::ofScope(m_environment))));
        QCOMPARE(shownFolder(folder), "db.env shop/dev/db A=1");
        QCOMPARE(
            folder.notices,
            (QStringList{".idea was left out: it is hidden", "east/old was left out: the layout has no folder there",
                         "README.md was left out: unknown file type"}));
        QVERIFY_FAILS(readFolder(m_folder->path(), *must(Layout::ofScope(m_app))), ErrorKind::Invalid,
                      "db.env: In an app's folder");
        QVERIFY_FAILS(readFolder(path("none"), *must(Layout::ofScope(m_app))), ErrorKind::Invalid,
                      "Cannot read the folder");
    }

    void aDocumentBesideANamespaceOfItsNameIsAmbiguous()
    {
        put("application.yml", "a: 1");
        QVERIFY_FAILS(readFolder(m_folder->path(), *must(Layout::ofScope(m_environment)),
                                 Catalog{.namespaces = {{"id", {"shop", "dev"}}}}),
                      ErrorKind::Invalid, "rename it to application.flat.yml");
    }
};

LETO_TEST(FilesTest)
#include "files_test.moc"
