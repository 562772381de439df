#pragma once

#include "core/model/palette.h"

#include <QListWidget>

#include <functional>

namespace leto {

/// A few captioned values, each on two lines.
class ValueList : public QListWidget {
    Q_OBJECT

public:
    struct Line {
        QString caption;
        /// Null for a key that is absent.
        ItemPtr item{};
        std::optional<Tone> tone{};
        /// At the right of the caption.
        QString remark{};
        /// Of the caption, in the theme at the time of painting; muted if not set.
        std::function<QColor()> colour{};
    };

    /// It shows more than `alwaysShown` values where its layout has room to spare.
    ValueList(const QString &accessibleName, int alwaysShown, QWidget *parent = nullptr);

    void setLines(std::vector<Line> lines);
    const std::vector<Line> &lines() const { return m_lines; }
    QSize sizeHint() const override { return minimumSize(); }

private:
    const int m_alwaysShown;
    std::vector<Line> m_lines;
};

} // namespace leto
