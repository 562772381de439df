#pragma once

#include "app/desktop/page/command.h"

#include <QWidget>

namespace leto {

/// The text of a draft, on the page that also has its table.
class TextPane : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// The text is only kept up to date while it is active.
    virtual void setActive(bool active) = 0;
    /// Puts the text into the rows. If it cannot be read, shows why, goes to the line and returns false.
    virtual bool finish() = 0;
    /// Whether it has its own way to run the command.
    virtual bool supports(Command /*command*/) const { return false; }
    virtual void run(Command /*command*/) {}
};

} // namespace leto
