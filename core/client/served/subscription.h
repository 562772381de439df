#pragma once

#include "core/client/served/served_copy.h"
#include "core/model/records/delivery.h"

#include <QObject>

namespace leto {

/// Reads what an application is served of some namespaces, and can follow their releases. Its signals may come on any
/// thread.
class Subscription : public QObject {
    Q_OBJECT

public:
    /// Leads to served() or failed(). If it `follows`, it goes on, and tries again by itself after any failure.
    virtual void start(bool follows) = 0;
    /// Tells the server that these have been applied or, with a failure, that the earlier ones still are. Leads to
    /// reported(), also if the server cannot be told now.
    virtual void report(const ServedCopies &copies, std::optional<ApplyFailure> failure) = 0;

signals:
    /// At first, after a change, and after a failure has ended.
    void served(const leto::ServedCopies &copies);
    void failed(const leto::Error &error);
    void reported();
};

/// How long to wait after that many failures in a row. It varies, so that many instances do not come back at once.
std::chrono::milliseconds pauseAfterFailures(int count);

} // namespace leto
