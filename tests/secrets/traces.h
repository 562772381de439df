#pragma once

#include "tests/support/testing.h"

#include <QDirIterator>
#include <QProcess>

namespace leto::test {

/// The files under the folder that hold the ASCII text, as it is or in UTF-16.
inline QStringList filesHolding(const QString &folder, std::string_view text)
{
    std::string wide;
    for (const char c : text)
        wide.append({c, '\0'});
    QStringList found;
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();) {
        // Closing a store's file in a process that has it open would drop SQLite's locks on it, so another reads it.
        QProcess reader;
        reader.start("cat", {files.next()});
        reader.waitForFinished(-1);
        const std::string bytes = reader.readAllStandardOutput().toStdString();
        if (bytes.find(text) != std::string::npos || bytes.find(wide) != std::string::npos)
            found.append(files.fileName());
    }
    return found;
}

} // namespace leto::test
