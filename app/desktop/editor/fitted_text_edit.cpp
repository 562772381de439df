#include "app/desktop/editor/fitted_text_edit.h"

#include <QAbstractTextDocumentLayout>
#include <QtMath>

namespace leto {

FittedTextEdit::FittedTextEdit(QWidget *parent) : ExactTextEdit(parent)
{
    // Queued, since the size changes while the text is being laid out or painted.
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, &FittedTextEdit::fit,
            Qt::QueuedConnection);
    fit();
}

void FittedTextEdit::fit()
{
    constexpr int AlwaysShown = 5;
    constexpr int MostShown = 200;
    constexpr int PlaceholderLines = 2;
    // A plain text's layout gives its height in lines.
    const int lines = document()->isEmpty() && !placeholderText().isEmpty()
        ? PlaceholderLines
        : std::clamp(static_cast<int>(document()->size().height()), 1, MostShown);
    const auto heightOf = [this](int count) {
        const qreal text = count * (QFontMetricsF(font()).lineSpacing() + 1);
        return qCeil(text + 2 * document()->documentMargin()) + 2 * frameWidth() + 2;
    };
    setMinimumHeight(heightOf(std::min(lines, AlwaysShown)));
    setMaximumHeight(heightOf(lines));
}

} // namespace leto
