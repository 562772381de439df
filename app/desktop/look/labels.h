#pragma once

#include "core/model/clock.h"

#include <QLabel>

class QToolButton;

/// Qt takes text that looks like HTML for HTML, and "&" for a shortcut. Users' text goes through these to stay text.
namespace leto {

QLabel *plainLabel(const QString &text = {}, QWidget *parent = nullptr);
/// In the theme's muted colour.
QLabel *mutedLabel(const QString &text = {}, QWidget *parent = nullptr);
/// Bold and a little larger.
QLabel *headingLabel(const QString &text = {}, QWidget *parent = nullptr);

/// A flat button for a page's header that stays down.
QToolButton *toggleButton(const QString &name, const QString &text, const QString &tip);

/// A thin line between the strips of a page.
QWidget *separatorLine();

/// For setToolTip() and Qt::ToolTipRole. Keeps line breaks and shortens long text. Empty for empty text.
QString plainToolTip(const QString &text);
/// For the text of a tab, menu item or button.
QString withoutMnemonics(QString text);
/// Fits a text that holds an address into the width. It keeps the environment, which is what stands between the first
/// two slashes, and cuts what comes before and after.
QString elidedAddress(const QString &text, const QFontMetrics &metrics, int width);

/// "just now", "5 min ago", "2 h ago", "3 days ago", and the date after that.
QString relativeTime(Time time, Time now = currentTime());
/// The local date and time, to the second.
QString absoluteTime(Time time);

/// One line of plain text that gives way when room is short, and then shows the whole in its tooltip.
class ElidedLabel : public QLabel {
    Q_OBJECT

public:
    explicit ElidedLabel(const QString &text = {}, QWidget *parent = nullptr);

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
};

} // namespace leto
