#include "tests/bench/support/bench.h"

#include <QRegularExpression>

#include <cstdio>
#include <ctime>
#include <random>

#include <thread>
#include <unistd.h>

namespace leto::bench {

double milliseconds(const std::function<void()> &work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

namespace {

double millisecondsOf(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

} // namespace

double cpuMilliseconds(qint64 processId)
{
    clockid_t clock = CLOCK_PROCESS_CPUTIME_ID;
    clock_getcpuclockid(static_cast<pid_t>(processId), &clock);
    return millisecondsOf(clock);
}

double threadMilliseconds()
{
    return millisecondsOf(CLOCK_THREAD_CPUTIME_ID);
}

double median(std::vector<double> samples)
{
    std::ranges::sort(samples);
    return samples.at(samples.size() / 2);
}

double medianMilliseconds(int runs, const std::function<void()> &work)
{
    std::vector<double> samples(runs);
    std::ranges::generate(samples, [&] { return milliseconds(work); });
    return median(std::move(samples));
}

double peakMegabytes(qint64 processId)
{
    const QString status = toQString(test::fileContents(
        QStringLiteral("/proc/%1/status").arg(processId == 0 ? "self" : QString::number(processId))));
    return QRegularExpression(R"(VmHWM:\s*(\d+))").match(status).captured(1).toDouble() / 1024;
}

double timeBareCommit(const QString &path, qsizetype bytes, std::chrono::milliseconds pause)
{
    const QByteArray pages(bytes, 'x');
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        qFatal("Cannot write %s", qUtf8Printable(path));
    std::vector<double> samples(500);
    for (double &sample : samples) {
        std::this_thread::sleep_for(pause);
        sample = milliseconds([&] {
            file.seek(0);
            file.write(pages);
            fdatasync(file.handle());
        });
    }
    return median(std::move(samples));
}

void heading(const QString &text)
{
    std::printf("\n%s\n", qUtf8Printable(text));
}

void report(const QString &name, double value, const QString &unit, std::optional<double> goal)
{
    std::printf("  %-66s %10.2f %-4s", qUtf8Printable(name), value, qUtf8Printable(unit));
    if (goal)
        std::printf("  goal %-6g %s", *goal, value <= *goal ? "met" : "MISSED");
    std::printf("\n");
    std::fflush(stdout);
}

std::vector<ItemPtr> sampleItems(std::size_t count, unsigned seed)
{
    static const std::array<std::string, 12> words{"billing", "cache", "database", "gateway", "http",  "kafka",
                                                   "limit",   "pool",  "retry",    "search",  "queue", "timeout"};
    std::mt19937 random(seed);
    const auto word = [&] { return words.at(random() % words.size()); };
    std::vector<ItemPtr> items;
    items.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        Item item{word() + '.' + word() + ".option" + std::to_string(i), std::to_string(random() % 100000)};
        if (i % 3 != 0)
            item.value = "https://" + word() + '-' + item.value.shown() + ".example.com/" + word() + "?mode=" + word();
        if (i % 5 == 0)
            item.comment = "Tunes the " + word() + " of the " + word() + " service";
        items.push_back(makeItem(std::move(item)));
    }
    return items;
}

} // namespace leto::bench
