#pragma once

#include "core/model/palette.h"

#include <QListWidget>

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
        /// Of the caption; muted if not valid.
        QColor colour{};
    };

    ValueList(const QString &accessibleName, int mostShown, QWidget *parent = nullptr);

    void setLines(std::vector<Line> lines);
    const std::vector<Line> &lines() const { return m_lines; }

private:
    const int m_mostShown;
    std::vector<Line> m_lines;
};

} // namespace leto
