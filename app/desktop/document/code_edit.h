#pragma once

#include "app/desktop/document/line_marks.h"
#include "app/desktop/look/exact_text_edit.h"
#include "core/formats/document.h"

namespace leto {

class Highlighter;

/// The editor of a document: exact text with highlighting, line numbers, and marks for changed lines and for a fault.
class CodeEdit : public ExactTextEdit {
    Q_OBJECT

public:
    explicit CodeEdit(DocumentKind kind, QWidget *parent = nullptr);

    void setMarks(LineMarks marks, const std::optional<SyntaxFault> &fault);
    const LineMarks &marks() const { return m_marks; }
    /// Goes to the start of the next or previous run of marked lines, round the ends.
    void goToChange(int direction);

protected:
    bool canInsertFromMimeData(const QMimeData *source) const override;
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    class Gutter;

    void placeGutter();
    void paintGutter();
    void forVisibleLines(const std::function<void(int line, const QRect &rect)> &visit) const;
    void breakLine();
    void shiftLines(int direction);

    DocumentKind m_kind;
    QWidget *m_gutter;
    Highlighter *m_highlighter;
    LineMarks m_marks;
    int m_faultLine = -1;
};

} // namespace leto
