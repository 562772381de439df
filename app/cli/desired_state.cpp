#include "app/cli/desired_state.h"

#include "core/formats/files.h"

#include <QFileInfo>

namespace leto::cli {

void FileOptions::define(Syntax &syntax, std::string_view formatOption)
{
    syntax.option(formatOption, "FORMAT", format, QObject::tr("The file's format, if its extension is unknown"));

    syntax.option("--encoding", "NAME", encoding, QObject::tr("The file's encoding, if it is not UTF-8"));
    syntax.option(
        "--section", "NAME", section,
        QObject::tr("Which section of a YAML or properties file to read: a Spring profile, a number, or default"));
    syntax.option("--document", "N", section, QObject::tr("The same as --section"));
    syntax.option("--dialect", "NAME", dialect,
                  QObject::tr("Read a .env file as a shell does, or as Node's dotenv does"));
    syntax.option("--key-style", "STYLE", keyStyle,
                  QObject::tr("Names nested keys a.b[0] or a:b:0; the latter is the default for appsettings*.json"));
}

void FileOptions::defineLayout(Syntax &syntax)
{
    syntax.option(
        "--layout", "LAYOUT", layout,
        QObject::tr("For a folder of several apps: spring, helm, tree, or a pattern such as {env}/{app}.yml"));
}

ReadOptions FileOptions::readOptions() const
{
    return {.encoding = encoding, .section = section, .dialect = dialect, .keyStyle = keyStyle};
}

void defineDesiredState(Syntax &syntax, std::string &address, QString &path)
{
    syntax.argument("ADDRESS", address, QObject::tr("The namespace; for a folder, APP, APP/ENV or *"));
    syntax.argument("FILE", path, QObject::tr("A file, a folder, or - for standard input"));
}

Result<DesiredState> loadDesiredState(const Catalog &catalog, const std::string &address, const QString &path,
                                      const FileOptions &options)
{
    if (options.format && path != u'-' && QFileInfo(path).isDir())
        return fail(ErrorKind::Invalid,
                    QObject::tr("--format cannot be used with a folder: each file's extension decides"));
    return readDesiredState(catalog, address, path, options.format, options.readOptions(), options.layout);
}

bool isDocumentText(std::optional<DocumentKind> kind, std::span<const SourceItem> items)
{
    return kind && items.size() == 1 && items.front().key == DocumentKey;
}

Failure refuseEmptyFile(const DesiredNamespace &desired)
{
    return fail(ErrorKind::Invalid,
                QObject::tr("%1 holds nothing, so this would empty %2. If that is what you want, add --allow-empty."),
                displayPath(desired.path), desired.address.toShortString());
}

} // namespace leto::cli
