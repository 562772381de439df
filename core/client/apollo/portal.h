#pragma once

#include "core/client/apollo/link.h"
#include "core/client/apollo/settings.h"

#include <unordered_map>

namespace leto::portal {

/// A namespace, as a listing gives it.
struct Listed {
    Address address;
    /// It is a public namespace, or overrides one.
    bool isPublic = false;
    Time created{};
};

struct Listing {
    std::vector<Listed> namespaces{};
    /// The apps and clusters that the portal refused to show.
    std::vector<std::string> refused{};
    /// The apps of which it failed to list an environment, with what it said, and the clusters that have no namespace.
    std::vector<std::pair<std::string, std::string>> failed{};
    std::vector<std::string> empty{};
    /// What the listing cost.
    std::size_t calls = 0;
};

/// The items that everyone edits, and that the next release ships.
struct WorkingCopy {
    /// What the portal's own pages need to name an item.
    struct Handle {
        std::int64_t id = 0;
        std::int64_t line = 0;
    };

    /// With Apollo's types, which their values need not fit.
    Snapshot items{};
    std::size_t commentLines = 0;
    // These are known only with a login.
    /// Released items that have been deleted since.
    Snapshot retired{};
    std::unordered_map<std::string, Handle> handles{};
    std::int64_t namespaceId = 0;
    /// The app that defines the namespace.
    std::string owner{};
};

/// A release. Its number is Apollo's id, and 0 if there is none. It holds no comments or types.
struct Published {
    Release release{};
    Snapshot values{};
};

struct Content {
    WorkingCopy working{};
    Published published{};

    /// The released values, with the comments and types that the working copy has for their keys.
    Snapshot released() const;
    /// The working copy's item as Leto can hold it; null if absent.
    ItemPtr saved(std::string_view key) const;
};

/// Whether both are absent, or both have the same value.
bool agree(const ItemPtr &a, const ItemPtr &b);
/// The keys on which two snapshots do not agree().
std::vector<std::string> differingKeys(const Snapshot &a, const Snapshot &b);
/// The first few keys in quotation marks, and how many more there are.
QString nameKeys(const std::vector<std::string> &keys);

/// What can be read from a portal. Calls block, and any thread can make them. A login goes through the portal's own
/// pages, since the Open API takes a session only from Apollo 2.5 on.
class Portal {
public:
    Portal(Lifecycle &lifecycle, Settings settings);

    const Settings &settings() const { return m_settings; }
    Link &link() { return m_link; }
    std::string storeId() const;
    void setToken(const std::string &token);
    /// Who writes are recorded under.
    Result<std::string> user();

    /// The namespaces of these apps, or of all. It reads no item, and fails if `goOn` returns false.
    Result<Listing> list(const std::vector<std::string> &apps, const std::function<bool()> &goOn = {});
    Result<Content> read(const Address &address);
    Result<Published> latest(const Address &address);
    /// With a login. Newest first, without those that were rolled back.
    Result<std::vector<Published>> releases(const Address &address, int page, int size);
    /// The call behind latest(). toPublished() reads its reply.
    Call askForLatest(const Address &address) const;
    /// The path of a namespace for this credential.
    std::string pathOf(const Address &address) const;
    /// The path that lists the apps, or those with these ids.
    std::string appsPath(std::span<const std::string> apps = {}) const;
    /// Fails on Apollo before 2.1, whose Open API shows a deleted item as present until it is released.
    Result<> requireWritable(const Address &address, bool exists);

private:
    Result<bool> opensApiToSession();
    Result<std::vector<Address>> listClusters(const std::vector<std::string> &apps, Listing &listing,
                                              const std::function<bool()> &goOn);

    const Settings m_settings;
    std::mutex m_mutex;
    std::string m_user;
    std::optional<bool> m_opensApiToSession;
    std::atomic<bool> m_isWritable = false;
    Link m_link;
};

/// The path of the clusters of an app's environment in the Open API, and among the portal's own pages.
std::string clustersPath(const Address &address);
std::string clustersPagePath(const Address &address);
/// Likewise of a namespace.
std::string openPath(const Address &address);
std::string pagePath(const Address &address);

/// Reads a release of either API, the first of a list of them, or null for none.
Result<Published> toPublished(const Json &release);
/// What a release's comment carries, so that toPublished() gives the change's id, fingerprint, origin and title.
std::string releaseComment(const Release &release, std::size_t titleLimit);
/// At most that many UTF-16 code units.
std::string shortened(std::string_view text, std::size_t limit);

} // namespace leto::portal
