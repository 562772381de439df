#pragma once

#include "app/cli/command.h"
#include "core/formats/desired_state.h"

namespace leto::cli {

/// How to read the files that a command is given.
struct FileOptions {
    std::string layout;
    std::optional<Format> format;
    std::string encoding;
    std::string section;
    std::optional<document::EnvDialect> dialect;
    std::optional<KeyStyle> keyStyle;

    /// `formatOption` is the name of the option for the files' format.
    void define(Syntax &syntax, std::string_view formatOption = "-f,--format");
    void defineLayout(Syntax &syntax);
    ReadOptions readOptions() const;
};

/// The arguments ADDRESS and FILE.
void defineDesiredState(Syntax &syntax, std::string &address, QString &path);

/// readDesiredState(), with the options.
Result<DesiredState> loadDesiredState(const Catalog &catalog, const std::string &address, const QString &path,
                                      const FileOptions &options);

/// Whether the file is a document's own text, and not some of its keys.
bool isDocumentText(std::optional<DocumentKind> kind, std::span<const SourceItem> items);

/// The refusal to empty a namespace on the word of a file that holds nothing.
Failure refuseEmptyFile(const DesiredNamespace &desired);

} // namespace leto::cli
