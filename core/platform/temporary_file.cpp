#include "core/platform/temporary_file.h"

#include "core/platform/file_system.h"

#include <QFileInfo>
#include <QRandomGenerator>

#include <filesystem>

namespace leto::platform {

TemporaryFile::~TemporaryFile()
{
    if (m_exists)
        remove();
}

bool TemporaryFile::create()
{
    do {
        setFileName(m_prefix
                    + QString::number(QRandomGenerator::system()->generate64() | Q_UINT64_C(1) << 63U, 36)
                          .right(RandomCharacters));
        m_exists = open(QIODevice::ReadWrite | QIODevice::NewOnly, OwnerOnly);
    } while (!m_exists && exists());
    return m_exists;
}

std::error_code TemporaryFile::moveTo(const QString &path)
{
    close();
    std::error_code error;
    repeatWhileOpen([&] {
        std::filesystem::rename(QFileInfo(*this).filesystemAbsoluteFilePath(),
                                QFileInfo(path).filesystemAbsoluteFilePath(), error);
        return !error;
    });
    m_exists = static_cast<bool>(error);
    return error;
}

} // namespace leto::platform
