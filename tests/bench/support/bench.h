#pragma once

#include "tests/support/testing.h"

#include <functional>

/// Each folder beside this one is a program with its own main(), which prints one line for each figure. Benchmarks
/// report; they never fail on a time.
namespace leto::bench {

double milliseconds(const std::function<void()> &work);
double median(std::vector<double> samples);
/// The median time of several runs.
double medianMilliseconds(int runs, const std::function<void()> &work);
/// What all the threads of a process have used so far; 0 stands for this one.
double cpuMilliseconds(qint64 processId = 0);
/// What this thread has used so far.
double threadMilliseconds();
/// The most memory that a process has held so far; 0 stands for this one.
double peakMegabytes(qint64 processId = 0);

/// The floor of a commit: the median time to overwrite that many bytes and flush them, each time after a pause.
double timeBareCommit(const QString &path, qsizetype bytes, std::chrono::milliseconds pause = {});

void heading(const QString &text);
/// Prints a figure and, if there is a goal for it, whether it stays within that.
void report(const QString &name, double value, const QString &unit, std::optional<double> goal = {});

/// Items like those of a real namespace: dotted keys, values of mixed length, a comment on every fifth.
std::vector<ItemPtr> sampleItems(std::size_t count, unsigned seed = 1);

} // namespace leto::bench
