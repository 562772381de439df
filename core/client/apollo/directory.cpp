#include "core/client/apollo/directory.h"
#include "core/client/foreign/submission.h"

namespace leto::portal {
namespace {

/// A portal that takes no more calls than this is listed for every catalog.
constexpr std::size_t CheapListing = 30;
/// A round checks this many of the namespaces that were wanted last, and as many of the others, in turn.
constexpr std::size_t ChecksOfEachKind = 4;

} // namespace

Revision Directory::nextRevision()
{
    return m_revision = std::max<Revision>(m_revision + 1, currentTime().time_since_epoch().count());
}

Revision Directory::revision()
{
    const std::scoped_lock lock(m_mutex);
    return m_revision;
}

Result<bool> Directory::refresh(const std::function<Clock::duration(std::size_t)> &rest)
{
    const std::scoped_lock listingLock(m_listing);
    if (!m_isExpired.exchange(false) && Clock::now() - m_listed < rest(m_listingCalls))
        return false;
    const Result<Listing> listing = m_portal.list(m_portal.settings().apps);
    if (!listing) {
        m_isExpired = true;
        return Failure(listing.error());
    }
    m_listed = Clock::now();
    m_listingCalls = listing->calls;

    const std::scoped_lock lock(m_mutex);
    std::unordered_map<std::string, Known> known;
    bool differs = listing->namespaces.size() != m_known.size();
    for (const Listed &listed : listing->namespaces) {
        const std::string id = foreign::idOf(listed.address);
        const auto earlier = m_known.find(id);
        differs |= earlier == m_known.end();
        Known &entry = known[id] = earlier == m_known.end() ? Known() : earlier->second;
        entry.info.id = id;
        entry.info.address = listed.address;
    }
    m_known = std::move(known);
    if (differs)
        nextRevision();
    return differs;
}

Result<Catalog> Directory::catalog()
{
    LETO_TRY(user, m_portal.user());
    LETO_CHECK(refresh([](std::size_t calls) { return std::chrono::seconds(calls <= CheapListing ? 0 : calls); }));
    Catalog catalog{m_portal.storeId(), user};
    {
        const std::scoped_lock lock(m_mutex);
        catalog.revision = m_revision;
        for (const auto &[id, known] : m_known)
            catalog.namespaces.push_back(known.info);
    }
    catalog.arrange();
    return catalog;
}

Result<Address> Directory::addressOf(const std::string &id)
{
    for (const bool hasListed : {false, true}) {
        if (const std::scoped_lock lock(m_mutex); m_known.contains(id))
            return m_known.at(id).info.address;
        if (!hasListed)
            LETO_CHECK(catalog());
    }
    return fail(ErrorKind::NotFound, QObject::tr("The portal does not have this namespace"));
}

NamespaceInfo Directory::note(const Address &address, const Published &published, Ticket asked, bool isWanted)
{
    NamespaceInfo info{foreign::idOf(address), address, published.release.number, published.values.size()};
    std::unique_lock lock(m_mutex);
    Known &known = m_known.try_emplace(info.id, Known{info}).first->second;
    info.address = known.info.address;
    known.wanted = isWanted ? std::max(known.wanted, asked) : known.wanted;
    const bool isFirst = known.info.revision == 0;
    const bool differs = isFirst || known.info.release != info.release;
    // A reply that has been overtaken gets an older revision, which makes its reader ask again.
    if (asked < known.checked) {
        info.revision = known.info.revision - (differs ? 1 : 0);
        return info;
    }
    info.revision = differs ? nextRevision() : known.info.revision;
    known.info = info;
    known.checked = asked;
    lock.unlock();
    if (differs && !isFirst)
        m_onChange();
    return info;
}

std::vector<Address> Directory::dueForCheck()
{
    const std::scoped_lock lock(m_mutex);
    std::vector<const Known *> followed;
    for (const auto &[id, known] : m_known) {
        if (known.info.revision != 0)
            followed.push_back(&known);
    }
    if (followed.size() > 2 * ChecksOfEachKind) {
        const auto others = followed.begin() + ChecksOfEachKind;
        std::ranges::nth_element(followed, others, std::greater(), &Known::wanted);
        std::ranges::nth_element(others, others + ChecksOfEachKind, followed.end(), {}, &Known::checked);
        followed.resize(2 * ChecksOfEachKind);
    }
    std::vector<Address> due;
    due.reserve(followed.size());
    for (const Known *known : followed)
        due.push_back(known->info.address);
    return due;
}

Result<> Directory::poll()
{
    Result<> checked = checkSome();
    if (!checked && checked.error().kind == ErrorKind::Unauthenticated)
        expire();
    return checked;
}

Result<> Directory::checkSome()
{
    if (!m_portal.link().isOnline())
        LETO_CHECK(m_portal.link().ask({"GET", m_portal.appsPath() + "?appIds=-"}));
    for (const Address &address : dueForCheck()) {
        const Ticket asked = ticket();
        const Result<Published> latest = m_portal.latest(address);
        if (latest)
            note(address, *latest, asked, false);
        else if (!m_portal.link().isOnline() || latest.error().kind == ErrorKind::Unauthenticated)
            return Failure(latest.error());
    }
    LETO_TRY(differs,
             refresh([](std::size_t calls) { return std::chrono::seconds(std::max<std::size_t>(60, 2 * calls)); }));
    if (differs)
        m_onChange();
    return {};
}

} // namespace leto::portal
