#pragma once

#include <QComboBox>

namespace leto {

/// Offers the layouts that have names, and takes a pattern.
class LayoutBox : public QComboBox {
    Q_OBJECT

public:
    explicit LayoutBox(QWidget *parent = nullptr);

    /// For Layout::parse().
    std::string layoutText() const;
    void setLayoutName(std::string_view name);
};

} // namespace leto
