#pragma once

#include "core/model/items/snapshot.h"

#include <QTemporaryDir>
#include <QTest>

namespace leto::test {

#ifdef Q_OS_WIN
inline constexpr bool OnWindows = true;
#else
inline constexpr bool OnWindows = false;
#endif

/// Points the user's folders at a temporary one and fixes the seed of property tests, so that a test neither
/// reads nor writes the user's files. Child processes inherit it.
class Sandbox {
public:
    Sandbox();

private:
    QTemporaryDir m_home;
};

bool registerTest(const char *file, QObject *(*create)());
/// `PROGRAM [NAME [QT TEST ARGUMENTS]]` runs the class of NAME_test.cpp, or all of them.
int runTests(QStringList arguments);

/// A path inside the source tree.
QString sourcePath(const QString &relative);
/// A path inside the folder of public test files that lies beside the source tree, or in LETO_SHARED.
QString sharedPath(const QString &relative);
/// The path of a built program, such as "letoctl".
QString programPath(const QString &name);

/// Whether nobody but its owner may read or write the file.
bool isOwnerOnly(const QString &path);

/// These abort the test program if they fail.
std::string fileContents(const QString &path);
void putFile(const QString &path, std::string_view contents);

template<typename T>
T must(Result<T> result)
{
    if (!result)
        qFatal("Unexpected error: %s", qUtf8Printable(result.error().message));
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// The items of "a=1 b=2".
Snapshot snapshotOf(std::string_view pairs);
/// "a=1 b=2"
QString describe(const Snapshot &snapshot);
/// "+a=1 ~b=2 -c", with ">k" after an entry that is placed after k.
QString describe(std::span<const Entry> entries);

} // namespace leto::test

#define LETO_TEST(Class)                                                                                               \
    [[maybe_unused]] static const bool registered##Class =                                                             \
        ::leto::test::registerTest(__FILE__, []() -> QObject * { return new (Class); });

#define LETO_REQUIRE_SHARED(relative)                                                                                  \
    do {                                                                                                               \
        if (!QFile::exists(::leto::test::sharedPath(relative)))                                                        \
            QSKIP("The public test files are not beside the source tree (../shared)");                                 \
    } while (false)

/// `what` is something that Windows lacks, such as "a POSIX shell".
#define LETO_REQUIRE_POSIX(what)                                                                                       \
    do {                                                                                                               \
        if (::leto::test::OnWindows)                                                                                   \
            QSKIP("Not on Windows: it needs " what);                                                                   \
    } while (false)

#define QVERIFY_OK(...)                                                                                                \
    do {                                                                                                               \
        const auto &letoResult = (__VA_ARGS__);                                                                        \
        QVERIFY2(letoResult, letoResult ? "" : qUtf8Printable(letoResult.error().message));                            \
    } while (false)

/// The result is an error of that kind whose message holds the fragment.
#define QVERIFY_FAILS(result, errorKind, fragment)                                                                     \
    do {                                                                                                               \
        const auto &letoResult = (result);                                                                             \
        QVERIFY2(!letoResult, "It succeeded");                                                                         \
        QVERIFY2(letoResult.error().message.contains(fragment), qUtf8Printable(letoResult.error().message));           \
        QCOMPARE(letoResult.error().kind, errorKind);                                                                  \
    } while (false)
