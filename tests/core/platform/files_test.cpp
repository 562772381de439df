#include "core/formats/files.h"
#include "core/platform/file_system.h"
#include "core/platform/temporary_file.h"
#include "tests/support/testing.h"

#include <QDir>

#include <latch>
#include <thread>

namespace leto::test {

class PlatformFilesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;

    QString path(const QString &name) const { return m_folder->filePath(name); }
    QStringList names() const { return QDir(m_folder->path()).entryList(QDir::Files); }

private slots:
    void init() { m_folder = std::make_unique<QTemporaryDir>(QDir::temp().filePath("配置 and spaces-XXXXXX")); }

    void aLockExcludesOtherLocksButNoReader()
    {
        using enum platform::LockKind;
        QFile first(path("lock"));
        QFile second(path("lock"));
        QVERIFY(first.open(QIODevice::ReadWrite | QIODevice::Unbuffered) && second.open(QIODevice::ReadOnly));
        QVERIFY(!platform::tryLock(first, Exclusive));
        first.write("holder");
        QCOMPARE(second.readAll(), "holder");
        QVERIFY(platform::tryLock(second, Shared) == std::errc::operation_would_block);
        platform::unlock(first);
        QVERIFY(!platform::tryLock(second, Shared));
        QVERIFY(platform::tryLock(first, Exclusive) == std::errc::operation_would_block);
        second.close();
        QVERIFY(!platform::tryLock(first, Exclusive));
    }

    void aFileIsReplacedWhileAnotherProgramReadsIt()
    {
        putFile(path("a"), "old");
        std::latch opened(1);
        const std::jthread scanner([&] {
            QFile file(path("a"));
            file.open(QIODevice::ReadOnly);
            opened.count_down();
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        });
        opened.wait();
        QVERIFY_OK(writeFile(path("a"), "new\r\n\n\x1a"));
        QCOMPARE(fileContents(path("a")), "new\r\n\n\x1a");
        QCOMPARE(names(), QStringList{"a"});
    }

    void aPrivateFileStaysPrivateWhenItIsReplaced()
    {
        QVERIFY_OK(writeFile(path("open"), "1"));
        QVERIFY(!isOwnerOnly(path("open")));
        QVERIFY_OK(writeFile(path("open"), "2", FileAccess::OwnerOnly));
        QVERIFY(isOwnerOnly(path("open")));
        QVERIFY_OK(writeFile(path("open"), "3"));
        QVERIFY(isOwnerOnly(path("open")));
    }

    void aPrivateFolderIsMadeWithItsParents()
    {
        QVERIFY(platform::makePrivateFolder(path("a/b/")));
        QVERIFY(isOwnerOnly(path("a/b")));
        QVERIFY(platform::makePrivateFolder(path("a/b")));
        putFile(path("file"), "");
        QVERIFY(!platform::makePrivateFolder(path("file/b")));
    }

    void aTemporaryFileIsPrivateAndGoesUnlessItIsMoved()
    {
        putFile(path("target"), "old");
        {
            platform::TemporaryFile dropped(path("new-"));
            platform::TemporaryFile moved(path("new-"));
            QVERIFY(dropped.create() && moved.create());
            QCOMPARE(names().first().size(), 4 + platform::TemporaryFile::RandomCharacters);
            moved.write("new");
            QVERIFY(!moved.moveTo(path("target")));
        }
        QCOMPARE(names(), QStringList{"target"});
        QCOMPARE(fileContents(path("target")), "new");
        QVERIFY(isOwnerOnly(path("target")));
        QVERIFY(!platform::TemporaryFile(path("no/folder")).create());
    }
};

LETO_TEST(PlatformFilesTest)

} // namespace leto::test

#include "files_test.moc"
