#pragma once

#include "core/model/clock.h"

#include <QDateTimeEdit>

namespace leto {

/// A local date and time, to the minute.
class TimeEdit : public QDateTimeEdit {
public:
    explicit TimeEdit(Time start);

    /// With what is still being typed.
    Time chosen();
};

/// The first full hour, by the local clock, that is at least that far away.
Time fullHourAfter(std::chrono::minutes delay);

} // namespace leto
