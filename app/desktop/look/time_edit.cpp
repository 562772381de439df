#include "app/desktop/look/time_edit.h"

namespace leto {

TimeEdit::TimeEdit(Time start)
    : QDateTimeEdit(QDateTime::fromSecsSinceEpoch(
        std::chrono::seconds(std::chrono::floor<std::chrono::minutes>(start).time_since_epoch()).count()))
{
    setDisplayFormat(QStringLiteral("yyyy-MM-dd HH:mm"));
    setCalendarPopup(true);
}

Time TimeEdit::chosen()
{
    interpretText();
    return Time(std::chrono::seconds(dateTime().toSecsSinceEpoch()));
}

Time fullHourAfter(std::chrono::minutes delay)
{
    QDateTime time = QDateTime::currentDateTime().addSecs(std::chrono::seconds(delay + std::chrono::hours(1)).count());
    time.setTime(QTime(time.time().hour(), 0));
    return Time(std::chrono::seconds(time.toSecsSinceEpoch()));
}

} // namespace leto
