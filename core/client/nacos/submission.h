#pragma once

#include "core/client/foreign/text_namespace.h"
#include "core/client/nacos/directory.h"

namespace leto::nacos {

/// A guarded write for each config. Each is live at once, so what has been written stays after a failure.
///
/// The guard does not stop a write to a config that has just been deleted, and a deletion has none. The history shows
/// afterwards if either has met someone else's write, and it is then taken back.
class Submission : public foreign::Submission {
public:
    Submission(Server &server, Directory &directory, const Change &change, Capabilities capabilities);

private:
    struct Step : foreign::TextStep {
        Found found{};
        /// What abandon() is to say of it, if it is not written.
        std::optional<QString> remains{};
    };

    Result<> merge() override;
    const foreign::Step &step(std::size_t index) const override { return m_steps[index]; }
    Result<std::vector<Finding>> findings() override;
    Result<Landing> write() override;
    std::optional<QString> undo(std::size_t index) override { return m_steps[index].remains; }

    Result<> mergeSet(std::size_t index, Found found);
    /// Whether a write that has failed is there all the same, as after a reply that was lost.
    bool hasLanded(std::size_t index, const Error &error);
    Result<> verify(std::size_t index, std::span<const HistoryRow> rows);
    Failure takeBack(std::size_t index, const ConfigWrite &write, const QString &cause);

    Server &m_server;
    Directory &m_directory;
    std::vector<Step> m_steps;
};

} // namespace leto::nacos
