#pragma once

#include "app/desktop/document/line_marks.h"
#include "app/desktop/look/exact_text_edit.h"
#include "core/model/address.h"
#include "core/text/faults.h"

namespace leto {

class Highlighter;

/// The editor of a document: exact text with highlighting, line numbers, folds, and marks for changed lines and for a
/// fault.
class CodeEdit : public ExactTextEdit {
    Q_OBJECT

public:
    explicit CodeEdit(DocumentKind kind, QWidget *parent = nullptr);

    void setMarks(LineMarks marks);
    void setFault(const std::optional<SyntaxFault> &fault);
    const LineMarks &marks() const { return m_marks; }
    /// Goes to the start of the next or previous run of marked lines, round the ends.
    void goToChange(int direction);
    bool isAllSelected() const;
    bool hasComments() const;
    void toggleComment();
    /// Folds or unfolds the line with the cursor or, if no lines belong to that, the one that it belongs to.
    void toggleFold();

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
    void forVisibleLines(const std::function<void(const QTextBlock &block, const QRect &rect)> &visit) const;
    void breakLine();
    void toggleFoldOf(const QTextBlock &head);
    void setVisibleUpTo(const QTextBlock &first, const QTextBlock &last, bool visible);
    /// Shows the hidden lines around the block, if it is one.
    void unfoldAround(const QTextBlock &block);

    DocumentKind m_kind;
    QWidget *m_gutter;
    Highlighter *m_highlighter;
    LineMarks m_marks;
    int m_faultLine = -1;
};

} // namespace leto
