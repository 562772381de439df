#include "app/cli/release_time.h"

#include "app/cli/syntax.h"

#include <QDateTime>
#include <QRegularExpression>

#include <set>

namespace leto::cli {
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

} // namespace

Result<Time> parseReleaseTime(const std::string &text, Time now)
{
    if (text.starts_with('+')) {
        Duration delay{};
        LETO_CHECK(readValue(text.substr(1), delay));
        return now + std::min<Duration>(delay, std::chrono::years(1000));
    }
    static const QRegularExpression form(
        QStringLiteral(R"(\A(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?\z)"));
    const QRegularExpressionMatch parts = form.match(toQString(text));
    const QString zone = parts.captured(3);
    const QDateTime written = QDateTime::fromString(
        parts.captured(1) + u'T' + parts.captured(2) + (zone.isEmpty() ? QStringLiteral("Z") : zone), Qt::ISODate);
    if (!parts.hasMatch() || !written.isValid())
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 is not a time. Write one like \"2027-03-01 08:00\", 2027-03-01T08:00Z or +90m"),
                    inQuotes(text));
    const std::set<qint64> moments =
        zone.isEmpty() ? momentsOfLocalTime(written) : std::set{written.toSecsSinceEpoch()};
    if (moments.size() != 1)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The clocks change then, so %1 comes twice or never. Add an offset, such as +01:00"),
                    inQuotes(text));
    return Time(std::chrono::seconds(*moments.begin()));
}

} // namespace leto::cli
