#pragma once

#include "core/document/syntax.h"
#include "core/model/items/item.h"
#include "core/model/result.h"

#include <span>

namespace leto {

enum class Format { Properties, Yaml, Json, Env, Shell, Csv, Tsv, Toml, Ini };

template<>
struct EnumNames<Format> {
    static constexpr std::array<std::string_view, 9> values{"properties", "yaml", "json", "env", "shell",
                                                            "csv",        "tsv",  "toml", "ini"};
};

/// How nested keys are named: `Hosts[0].Name`, or `Hosts:0:Name`.
enum class KeyStyle { Spring, DotNet };

template<>
struct EnumNames<KeyStyle> {
    static constexpr std::array<std::string_view, 2> values{"spring", "dotnet"};
};

template<>
struct EnumNames<document::EnvDialect> {
    static constexpr std::array<std::string_view, 2> values{"shell", "node"};
};

/// By name or extension ("yml"), in any letter case. The error lists the names.
Result<Format> formatNamed(std::string_view name);
/// By a file's name, in any letter case: "a/app.YML", ".env.local", "app.properties.example".
std::optional<Format> formatOfFile(const QString &path);
/// Without the dot.
std::string_view extensionOf(Format format);
/// Nothing for a format that no document has.
std::optional<DocumentKind> syntaxOfFormat(Format format);

struct ReadOptions {
    /// See decodeText(). Empty for UTF-8, or what a byte order mark says.
    std::string encoding{};
    /// Of a YAML or properties file: a Spring profile, a number from 1, or "default" for all that have no profile. If
    /// empty, the sections are merged, unless one has a profile: then the file is refused.
    std::string section{};
    /// The sections with no profile count as well, as they do for an application that has `section` as its profile.
    bool withCommonSections = false;
    /// If unset, a .env file that the two dialects read differently is refused.
    std::optional<document::EnvDialect> dialect{};
    /// If unset: DotNet for a file named appsettings*.json, and otherwise Spring.
    std::optional<KeyStyle> keyStyle{};
};

/// A remark about a source. The message is a whole sentence that names the line itself.
struct Notice {
    /// From 1; 0 if it concerns no line.
    int line = 0;
    QString message;

    bool operator==(const Notice &) const = default;
};

/// What a file or a paste holds.
struct Source {
    /// In the source's order, with unique keys.
    std::vector<SourceItem> items{};
    /// What the user should be told, such as a key that appears twice or a row that was left out.
    std::vector<Notice> notices{};
};

/// Every item is valid and within the limits. An error names the line.
Result<Source> readItems(std::string_view bytes, Format format, const ReadOptions &options = {});

/// How properties are written. Java reads a file as Latin-1 unless it is told otherwise, so only escapes mean the same
/// to every reader.
enum class NonAscii { Escaped, Raw };

/// UTF-8 that readItems() turns back into the same keys and values, or an error naming a key that the format cannot
/// hold. YAML and JSON are one flat map of strings, in the items' order.
Result<std::string> writeItems(std::span<const ItemPtr> items, Format format, NonAscii nonAscii = NonAscii::Escaped);

} // namespace leto
