#include "app/desktop/look/labels.h"

#include "app/desktop/look/theme.h"

#include <QDateTime>
#include <QHelpEvent>
#include <QLocale>
#include <QStyle>
#include <QStylePainter>
#include <QToolButton>
#include <QToolTip>

namespace leto {
namespace {

QDateTime localTimeOf(Time time)
{
    return QDateTime::fromSecsSinceEpoch(std::chrono::floor<std::chrono::seconds>(time.time_since_epoch()).count());
}

} // namespace

QLabel *plainLabel(const QString &text, QWidget *parent)
{
    auto *label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel *mutedLabel(const QString &text, QWidget *parent)
{
    QLabel *label = plainLabel(text, parent);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel *headingLabel(const QString &text, QWidget *parent)
{
    QLabel *label = plainLabel(text, parent);
    label->setFont(headingFont());
    return label;
}

QToolButton *toggleButton(const QString &name, const QString &text, const QString &tip)
{
    auto *button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(tip);
    button->setCheckable(true);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QWidget *separatorLine()
{
    auto *line = new QWidget;
    line->setFixedHeight(1);
    line->setBackgroundRole(QPalette::Mid);
    line->setAutoFillBackground(true);
    return line;
}

QString plainToolTip(const QString &text)
{
    constexpr qsizetype MostCharacters = 1500;
    constexpr qsizetype MostLines = 24;
    if (text.isEmpty())
        return {};
    QString shown = text.left(MostCharacters).section(u'\n', 0, MostLines - 1);
    if (shown.size() < text.size()) {
        shown.chop(text[shown.size()].isLowSurrogate() ? 1 : 0);
        shown += u'…';
    }
    // Qt wraps rich text to a narrow column, which suits only long lines.
    const bool wraps = std::ranges::any_of(shown.split(u'\n'), [](const QString &line) { return line.size() > 100; });
    return fill(QStringLiteral("<p style=\"white-space:%1\">%2</p>"), QString(wraps ? "pre-wrap" : "pre"),
                shown.toHtmlEscaped());
}

QString withoutMnemonics(QString text)
{
    return text.replace(u'&', QStringLiteral("&&"));
}

QString elidedAddress(const QString &text, const QFontMetrics &metrics, int width)
{
    const qsizetype first = text.indexOf(u'/');
    const qsizetype second = text.indexOf(u'/', first + 1);
    if (second < 0 || metrics.horizontalAdvance(text) <= width)
        return metrics.elidedText(text, Qt::ElideMiddle, width + 1);
    const QString head = text.first(first);
    const QString environment = text.sliced(first, second + 1 - first);
    const QString tail = text.sliced(second + 1);
    const auto cut = [&metrics](const QString &part, int room) {
        const QString shown =
            metrics.horizontalAdvance(part) <= room ? part : metrics.elidedText(part, Qt::ElideMiddle, room);
        return shown.isEmpty() ? QStringLiteral("…") : shown;
    };
    const int room = width - metrics.horizontalAdvance(environment);
    const QString start = cut(head, std::max(room / 2, room - metrics.horizontalAdvance(tail)));
    return start + environment + cut(tail, room - metrics.horizontalAdvance(start));
}

QString relativeTime(Time time, Time now)
{
    using namespace std::chrono;
    const auto age = now - time;
    if (age < -minutes(1) || age >= days(7))
        return localTimeOf(time).date().toString(Qt::ISODate);
    if (age < minutes(1))
        return QObject::tr("just now");
    if (age < hours(1))
        return fill(QObject::tr("%1 min ago"), floor<minutes>(age).count());
    if (age < days(2))
        return fill(QObject::tr("%1 h ago"), floor<hours>(age).count());
    return fill(QObject::tr("%1 days ago"), floor<days>(age).count());
}

QString absoluteTime(Time time)
{
    return localTimeOf(time).toString(QStringLiteral("yyyy-MM-dd HH:mm:ss"));
}

ElidedLabel::ElidedLabel(const QString &text, QWidget *parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setText(text);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {0, QLabel::minimumSizeHint().height()};
}

bool ElidedLabel::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip || !toolTip().isEmpty() || sizeHint().width() <= width())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent *>(event)->globalPos(), plainToolTip(text()), this);
    return true;
}

void ElidedLabel::paintEvent(QPaintEvent * /*event*/)
{
    const QRect room = contentsRect();
    const QString shown =
        sizeHint().width() <= width() ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, room.width());
    QStylePainter(this).drawItemText(room, static_cast<int>(alignment()) | Qt::TextSingleLine, palette(), isEnabled(),
                                     shown, foregroundRole());
}

} // namespace leto
