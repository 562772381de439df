#include "app/desktop/transfer/format_box.h"

namespace leto {

FormatBox::FormatBox(QWidget *parent) : QComboBox(parent)
{
    setObjectName("format");
    setSizeAdjustPolicy(AdjustToContents);
}

void FormatBox::addDefault(const QString &text)
{
    addItem(text);
}

void FormatBox::addFolderFormats()
{
    using enum Format;
    for (const Format format : {Properties, Yaml, Json, Toml, Ini, Env, Csv, Tsv})
        addFormat(format);
}

void FormatBox::addFormat(Format format)
{
    addItem(titleOf(format), static_cast<int>(format));
}

std::optional<Format> FormatBox::format() const
{
    return currentData().isValid() ? std::optional(static_cast<Format>(currentData().toInt())) : std::nullopt;
}

QString FormatBox::titleOf(Format format)
{
    return QStringList{tr("Properties"), "YAML", "JSON", ".env", tr("Shell script"), "CSV", "TSV", "TOML", "INI"}.at(
        static_cast<int>(format));
}

} // namespace leto
