#pragma once

#include "core/formats/format.h"

#include <QComboBox>

namespace leto {

/// A choice among the file formats.
class FormatBox : public QComboBox {
    Q_OBJECT

public:
    explicit FormatBox(QWidget *parent = nullptr);

    /// A first line that stands for no format.
    void addDefault(const QString &text);
    /// All but the shell's, since a script in a folder is no namespace.
    void addFolderFormats();
    void addFormat(Format format);
    std::optional<Format> format() const;

    static QString titleOf(Format format);
};

} // namespace leto
