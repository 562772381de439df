#pragma once

#include "core/client/apollo/portal.h"

namespace leto::portal {

/// What is known of a portal's namespaces. A listing tells only their names; each one's release is learnt when it is
/// read, and followed from then on. Until then its revision is 0. Thread-safe.
class Directory {
public:
    /// Orders what is learnt by when it was asked for, so that a slow reply cannot replace a newer one.
    using Ticket = std::uint64_t;

    Directory(Portal &portal, std::function<void()> onChange) : m_portal(portal), m_onChange(std::move(onChange)) {}

    Result<Catalog> catalog();
    Result<Address> addressOf(const std::string &id);
    /// The next catalog lists the portal again.
    void expire() { m_isExpired = true; }

    Ticket ticket() { return ++m_tickets; }
    NamespaceInfo note(const Address &address, const Published &published, Ticket asked, bool isWanted = true);
    Revision revision();

    /// One round of the feed: a few calls, however large the portal is.
    Result<> poll();

private:
    using Clock = std::chrono::steady_clock;

    struct Known {
        NamespaceInfo info;
        /// When its release was last asked for, and when a caller last wanted it.
        Ticket checked = 0;
        Ticket wanted = 0;
    };

    /// Lists the portal unless the last listing is younger than `rest`. Returns whether anything came or went.
    Result<bool> refresh(const std::function<Clock::duration(std::size_t calls)> &rest);
    std::vector<Address> dueForCheck();
    Result<> checkSome();
    Revision nextRevision();

    Portal &m_portal;
    const std::function<void()> m_onChange;
    std::atomic<Ticket> m_tickets = 0;
    std::atomic<bool> m_isExpired = true;
    /// Held during a listing, and guards the next two.
    std::mutex m_listing;
    Clock::time_point m_listed;
    std::size_t m_listingCalls = 0;
    std::mutex m_mutex;
    std::unordered_map<std::string, Known> m_known;
    Revision m_revision = 0;
};

} // namespace leto::portal
