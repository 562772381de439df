#pragma once

#include "core/client/apollo/planning.h"

namespace leto::portal {

/// Saves the edits in every working copy, and then releases and checks each namespace. After a failure it takes back
/// what it has saved and not released.
class Submission : public foreign::Submission {
public:
    /// Told of each release as it is made, also when the submit fails later.
    using ReleaseHandler = std::function<void(const Address &, const Published &)>;

    Submission(Portal &portal, const Change &change, bool isEmergency = false, ReleaseHandler onRelease = {});

private:
    Result<> merge() override;
    const foreign::Step &step(std::size_t index) const override { return m_steps[index]; }
    Result<std::vector<Finding>> findings() override;
    /// Also refuses what would ship the unreleased edits of others.
    Result<> checkClear() const override;
    Result<Landing> write() override;
    std::optional<QString> undo(std::size_t index) override;
    QStringList remarks(const Error &cause, bool isClean) const override;

    Writer writerOf(const Step &step) const { return {m_portal, step.info.address, m_user}; }
    Result<> save(std::size_t index);
    Result<> release(std::size_t index);
    /// Every change takes two people on such a portal, so taking the edits back would leave no way to make it.
    Failure leaveSaved(std::size_t refused) const;

    Portal &m_portal;
    const bool m_isEmergency;
    const ReleaseHandler m_onRelease;
    std::string m_user;
    std::vector<Step> m_steps;
    /// How many steps may have saved something.
    std::size_t m_begun = 0;
    std::optional<std::size_t> m_inDoubt;
    QStringList m_made;
};

} // namespace leto::portal
