#include "core/model/time_text.h"

#include <QDateTime>
#include <QRegularExpression>

#include <charconv>
#include <map>
#include <set>

namespace leto {
namespace {

/// Every moment at which the local clock shows what `wallClock` shows in UTC.
std::set<qint64> momentsOfLocalTime(const QDateTime &wallClock)
{
    std::set<qint64> moments;
    for (const int days : {-1, 1}) {
        const int offset = wallClock.addDays(days).toLocalTime().offsetFromUtc();
        if (const QDateTime moment = wallClock.addSecs(-offset); moment.toLocalTime().offsetFromUtc() == offset)
            moments.insert(moment.toSecsSinceEpoch());
    }
    return moments;
}

Result<Time> parseClockTime(std::string_view text, std::string_view relativeExample)
{
    static const QRegularExpression form(QStringLiteral(
        R"(\A(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:(?<=:\d\d:\d\d)[.,](\d+))? ?(Z|[+-]\d\d(?::?\d\d)?)?\z)"));
    const QRegularExpressionMatch parts = form.match(toQString(text));
    const QString zone = parts.captured(4);
    const QDateTime written = QDateTime::fromString(
        parts.captured(1) + u'T' + parts.captured(2) + (zone.isEmpty() ? QStringLiteral("Z") : zone), Qt::ISODate);
    if (!parts.hasMatch() || !written.isValid())
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 is not a time. Write one like \"2027-03-01 08:00\", 2027-03-01T08:00Z or %2"),
                    inQuotes(text), relativeExample);
    const std::set<qint64> moments =
        zone.isEmpty() ? momentsOfLocalTime(written) : std::set{written.toSecsSinceEpoch()};
    if (moments.size() != 1)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The clocks change then, so %1 comes twice or never. Add an offset, such as +01:00"),
                    inQuotes(text));
    return Time(std::chrono::seconds(*moments.begin()))
        + std::chrono::microseconds(parts.captured(3).leftJustified(6, u'0', true).toInt());
}

} // namespace

Result<Duration> parseDuration(std::string_view text)
{
    using namespace std::chrono_literals;
    const std::map<std::string_view, Duration> units{{"", 1s},  {"ms", 1ms}, {"s", 1s},     {"m", 1min},
                                                     {"h", 1h}, {"d", 24h},  {"w", 7 * 24h}};
    constexpr Duration Longest = 3650 * 24h;
    std::uint32_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    const auto unit = units.find(text.substr(end - text.data()));
    if (error != std::errc() || unit == units.end() || count * unit->second > Longest)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a duration such as 30s, 5m or 1h"), inQuotes(text));
    return count * unit->second;
}

Result<Time> parseFutureTime(std::string_view text, Time now)
{
    if (!text.starts_with('+'))
        return parseClockTime(text, "+90m");
    LETO_TRY(delay, parseDuration(text.substr(1)));
    return now + delay;
}

Result<Time> parsePastTime(std::string_view text, Time now)
{
    // A bare number could be a year or a release.
    if (const Result<Duration> age = parseDuration(text); age && text.back() > '9')
        return now - *age;
    if (const QDate day = QDate::fromString(toQString(text), QStringLiteral("yyyy-MM-dd")); day.isValid())
        return Time(std::chrono::seconds(day.startOfDay().toSecsSinceEpoch()));
    return parseClockTime(text, "2h");
}

} // namespace leto
