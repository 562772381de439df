#pragma once

#include "app/desktop/review/text_outcome.h"

#include <QWidget>

namespace leto {

class ElidedLabel;
class LineDiffView;

/// A document's text as it is, beside what the ticked entries make of it.
class TextDiffPane : public QWidget {
    Q_OBJECT

public:
    explicit TextDiffPane(QWidget *parent = nullptr);

    /// The outcome is null until it has been worked out.
    void setOutcome(const Address &address, const TextOutcome *outcome);
    LineDiffView &diff() const { return *m_diff; }

private:
    ElidedLabel *m_heading;
    LineDiffView *m_diff;
};

} // namespace leto
