#pragma once

#include <QFile>

#include <system_error>

namespace leto::platform {

/// A new file that only its owner can read, and that is removed unless it has been moved. QTemporaryFile would inherit
/// its folder's access list on Windows, and cannot be closed to be moved.
class TemporaryFile : public QFile {
public:
    /// Its name is the prefix and this many more characters.
    static constexpr int RandomCharacters = 6;

    explicit TemporaryFile(QString prefix) : m_prefix(std::move(prefix)) {}
    ~TemporaryFile() override;
    Q_DISABLE_COPY_MOVE(TemporaryFile)

    bool create();
    /// Closes it, and replaces any file at that path in one step.
    std::error_code moveTo(const QString &path);

private:
    QString m_prefix;
    bool m_exists = false;
};

} // namespace leto::platform
