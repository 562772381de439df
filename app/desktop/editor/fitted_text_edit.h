#pragma once

#include "app/desktop/look/exact_text_edit.h"

namespace leto {

/// An editor that always has room for its first few lines, and takes spare room only while it has more to show.
class FittedTextEdit : public ExactTextEdit {
public:
    explicit FittedTextEdit(QWidget *parent = nullptr);

    /// It follows its text by itself. This is for a new placeholder, and to have the size at once.
    void fit();
    QSize sizeHint() const override { return minimumSize(); }
};

} // namespace leto
