#pragma once

#include "tests/support/testing.h"

#include <QDirIterator>
#include <QProcess>

namespace leto::test {

inline std::string bytesOfOpenFile(const QString &path)
{
    if (OnWindows) {
        // A temporary file that is just being written cannot be opened. It is read once it has its name.
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
    }
    // Closing a store's file in a process that has it open would drop SQLite's locks on it, so another reads it.
    QProcess reader;
    reader.start("cat", {path});
    reader.waitForFinished(-1);
    return reader.readAllStandardOutput().toStdString();
}

/// The files under the folder that hold the ASCII text, as it is or in UTF-16.
inline QStringList filesHolding(const QString &folder, std::string_view text)
{
    std::string wide;
    for (const char c : text)
        wide.append({c, '\0'});
    QStringList found;
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();) {
        const std::string bytes = bytesOfOpenFile(files.next());
        if (bytes.find(text) != std::string::npos || bytes.find(wide) != std::string::npos)
            found.append(files.fileName());
    }
    return found;
}

} // namespace leto::test
