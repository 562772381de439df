#pragma once

#include "tests/bench/peers/peers.h"

#include <memory>

namespace leto::bench {

/// The load tool, which drives letod and etcd alike. `server` is "letod" or "etcd". A letod must take the token
/// test::AdminToken and, for all but batches(), let loopback read unsigned. It writes in the app "bench".
class Load {
public:
    struct Batches {
        double medianMilliseconds;
        double perSecond;
    };

    /// Builds the tool.
    Load();

    /// The standard batch, `count` times from each writer.
    Batches batches(const char *server, quint16 port, int keys, int writers, int count) const;
    /// The median milliseconds from sending a one-key write to one port until a client that waits on the other wakes.
    double wake(const char *server, quint16 writePort, quint16 readPort, int rounds = 500) const;

    struct Herd {
        /// From sending the write until the last client has woken, and until the last has fetched the release.
        double wokenMilliseconds;
        double fetchedMilliseconds;
    };
    /// Wakes that many of a letod's clients with one release. When all are awake, all fetch it.
    Herd herd(quint16 writePort, quint16 readPort, int clients) const;
    /// The median milliseconds from sending a one-key write until "letoctl sync" has put the new file in place.
    double sync(quint16 port, int keys) const;
    /// Makes `apps` times `clients` instances of the public namespace bench/dev/NAME fetch it.
    void fetchAsFleet(quint16 port, const QString &name, int apps, int clients) const;
    /// Holds that many long polls on a letod for as long as the result lives.
    std::shared_ptr<QProcess> hold(quint16 port, int clients) const;

private:
    QList<double> run(const QStringList &arguments) const;

    QTemporaryDir m_folder;
    QString m_program;
};

/// What wrk gets on 64 connections to loopback. Aborts if any reply is not a success.
double readsPerSecond(quint16 port, const QString &target, const QStringList &headers = {}, int seconds = 5);
/// The same with 16 requests in flight on each connection, which costs wrk less than it does the server.
double pipelinedReadsPerSecond(quint16 port, const QString &target);

} // namespace leto::bench
