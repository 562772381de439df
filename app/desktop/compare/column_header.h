#pragma once

#include <QHeaderView>

namespace leto {

/// A header of two lines: an environment's badge and a title, over a description. Its model gives these roles.
class ColumnHeader : public QHeaderView {
    Q_OBJECT

public:
    enum Role {
        /// Empty for no badge.
        EnvironmentRole = Qt::UserRole,
        ProtectedRole,
        /// What follows the badge.
        TitleRole,
        DescriptionRole,
        ReadOnlyRole,
        /// The other columns are measured against it.
        BaselineRole,
        /// The EntryCounts of its draft.
        CountsRole,
    };

    explicit ColumnHeader(QWidget *parent);

    QSize sizeHint() const override;

protected:
    void paintSection(QPainter *painter, const QRect &rect, int section) const override;
    void paintEvent(QPaintEvent *event) override;
};

/// The background and the lines of a piece of a header.
void paintHeaderGround(QPainter &painter, const QRect &rect);

} // namespace leto
