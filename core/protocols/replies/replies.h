#pragma once

#include "core/protocols/metrics.h"
#include "core/protocols/replies/reply_body.h"

#include <QCache>
#include <QDeadlineTimer>
#include <QThreadPool>

namespace leto {

struct ReplyKey {
    /// What is asked for. A new version takes the place of the last.
    std::string place;
    std::string version;

    auto operator<=>(const ReplyKey &) const = default;
};

struct Rendering {
    /// It takes about a millisecond at most, and gives a small body.
    bool isQuick = false;
    std::function<Result<std::string>()> render;
};

/// The bodies of applications' reads. Each is rendered when it is first asked for, once for each release, and shared by
/// all who ask. Thread-safe, and bounded: the least recently read go first.
class Replies {
public:
    using Done = std::function<void(const Result<ReplyBodyPtr> &)>;

    /// `capacity` is in bytes. It includes the large bodies that slow clients still hold.
    Replies(Metrics &metrics, std::size_t capacity);

    /// Null if it has yet to be rendered.
    ReplyBodyPtr find(const ReplyKey &key);
    /// Calls `done` at once if the work is quick, and otherwise later, on a thread of its own. It fails with
    /// ErrorKind::Busy while slow clients hold all the room.
    void render(const ReplyKey &key, Rendering rendering, Done done);
    void compress(ReplyBodyPtr body, std::function<void()> done);
    bool waitUntilIdle(QDeadlineTimer deadline);

private:
    struct Rendered {
        std::string version;
        ReplyBodyPtr body;
    };

    Result<ReplyBodyPtr> makeBody(const Rendering &rendering);
    bool makeRoomFor(const ReplyBodyPtr &large);
    void finish(const ReplyKey &key, const Result<ReplyBodyPtr> &body);

    Metrics &m_metrics;
    const std::size_t m_capacity;
    const std::shared_ptr<PiecePool> m_pool = std::make_shared<PiecePool>();
    std::mutex m_mutex;
    QCache<std::string, Rendered> m_rendered;
    std::map<ReplyKey, std::vector<Done>> m_waiting;
    /// The large bodies that were let in beyond the capacity.
    std::vector<std::weak_ptr<ReplyBody>> m_surplus;
    QThreadPool m_renderer;
};

} // namespace leto
