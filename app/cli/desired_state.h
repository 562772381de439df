#pragma once

#include "app/cli/command.h"
#include "core/formats/format.h"

namespace leto::cli {

/// How to read the files that a command is given.
struct FileOptions {
    std::optional<Format> format;
    std::string encoding;
    std::int64_t yamlDocument = 0;

    /// `formatOption` is the name of the option for the files' format.
    void define(Syntax &syntax, std::string_view formatOption = "-f,--format");
    ReadOptions readOptions() const;
};

/// What one file says that one namespace should hold.
struct DesiredNamespace {
    Address address;
    QString path;
    std::vector<SourceItem> items;

    /// No key, or a document with no text: what a failed download or a cut-off write leaves behind.
    bool isEmpty() const { return items.empty() || (address.documentKind() && items.front().value.empty()); }
};

struct DesiredState {
    std::vector<DesiredNamespace> namespaces{};
    /// For a folder, the namespaces in its scope that it has no file for.
    std::vector<Address> withoutFile{};
    QStringList notices{};
    bool isFolder = false;
};

/// The arguments ADDRESS and FILE.
void defineDesiredState(Syntax &syntax, std::string &address, QString &path);

/// Reads a file for an address, or a folder for an app or an environment.
Result<DesiredState> loadDesiredState(const Catalog &catalog, const std::string &address, const QString &path,
                                      const FileOptions &options);

/// The refusal to empty a namespace on the word of a file that holds nothing.
Failure refuseEmptyFile(const DesiredNamespace &desired);

} // namespace leto::cli
