#include "tests/support/testing.h"

#include <QDir>
#include <QFileInfo>

#include <map>

namespace leto::test {
namespace {

std::map<QString, QObject *(*)()> &testClasses()
{
    static std::map<QString, QObject *(*)()> classes;
    return classes;
}

QDir buildFolder()
{
    return {QCoreApplication::applicationDirPath() + "/../.."};
}

} // namespace

Sandbox::Sandbox()
{
    if (qEnvironmentVariableIsEmpty("XAUTHORITY"))
        qputenv("XAUTHORITY", QFile::encodeName(QDir::home().filePath(".Xauthority")));
    for (const char *name : {"HOME", "LOCALAPPDATA"})
        qputenv(name, QFile::encodeName(m_home.path()));
    for (const char *name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "LETO_CONNECT",
                             "LETO_TOKEN", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"})
        qunsetenv(name);
    // On Windows, Qt would print to the debugger if there is no console.
    qputenv("QT_FORCE_STDERR_LOGGING", "1");
    qputenv("XDG_RUNTIME_DIR", QFile::encodeName(m_home.path()));
    if (qEnvironmentVariableIsEmpty("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=20270102");
}

bool registerTest(const char *file, QObject *(*create)())
{
    return testClasses().emplace(QFileInfo(file).fileName().remove("_test.cpp"), create).second;
}

int runTests(QStringList arguments)
{
    const QString only = arguments.size() > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
    if (!only.isEmpty() && !testClasses().contains(only)) {
        qCritical("%s_test.cpp registers no test", qUtf8Printable(only));
        return 2;
    }
    bool failed = false;
    for (const auto &[name, create] : testClasses()) {
        if (only.isEmpty() || name == only) {
            const std::unique_ptr<QObject> test(create());
            failed = QTest::qExec(test.get(), arguments) != 0 || failed;
        }
    }
    return failed ? 1 : 0;
}

QString sourcePath(const QString &relative)
{
    // Under Wine, this adds the drive.
    return QFileInfo(QStringLiteral(LETO_SOURCE_DIR "/") + relative).absoluteFilePath();
}

QString sharedPath(const QString &relative)
{
    return QDir(qEnvironmentVariable("LETO_SHARED", sourcePath("../shared"))).filePath(relative);
}

QString programPath(const QString &name)
{
    return QDir::cleanPath(buildFolder().filePath("bin/" + name + (OnWindows ? ".exe" : "")));
}

std::string fileContents(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("Cannot read %s", qUtf8Printable(path));
    return file.readAll().toStdString();
}

void putFile(const QString &path, std::string_view contents)
{
    QFile file(path);
    if (!QFileInfo(path).dir().mkpath(".") || !file.open(QIODevice::WriteOnly)
        || file.write(contents.data(), std::ssize(contents)) != std::ssize(contents))
        qFatal("Cannot write %s", qUtf8Printable(path));
}

Snapshot snapshotOf(std::string_view pairs)
{
    Snapshot snapshot;
    for (const QString &pair : toQString(pairs).split(' ', Qt::SkipEmptyParts))
        snapshot.put({makeItem({toUtf8(pair.section('=', 0, 0)), toUtf8(pair.section('=', 1))}), nullptr});
    return snapshot;
}

QString describe(const Snapshot &snapshot)
{
    QStringList pairs;
    for (const Row &row : snapshot)
        pairs.append(toQString(row.item->key + '=' + row.item->value.shown()));
    return pairs.join(' ');
}

QString describe(std::span<const Entry> entries)
{
    QStringList parts;
    for (const Entry &entry : entries) {
        std::string text = "+~-"[static_cast<int>(entry.kind())] + entry.key();
        if (entry.wanted)
            text += '=' + entry.wanted->value.shown();
        if (entry.after)
            text += '>' + *entry.after;
        parts.append(toQString(text));
    }
    return parts.join(' ');
}

} // namespace leto::test
