#pragma once

#include "app/cli/applications/variables.h"

namespace leto::cli {

/// The file of "run --keep": the variables that last worked, for its owner only.
class KeptCopy {
public:
    /// `source` says what the variables are of, so that no other command's copy is taken for this one's.
    KeptCopy(QString path, std::string source) : m_path(std::move(path)), m_source(std::move(source)) {}

    const QString &path() const { return m_path; }
    /// Fails rather than replace a file that is no kept copy.
    Result<> save(const Variables &variables) const;
    Result<Variables> load() const;

private:
    QString m_path;
    std::string m_source;
};

} // namespace leto::cli
