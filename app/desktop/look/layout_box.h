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
    /// Or a pattern.
    void setLayoutName(std::string_view name);
    /// Leaves out the layouts that have folders.
    void offerOnlyDataIds();
};

} // namespace leto
