#pragma once

#include "core/model/change/gray.h"
#include "core/service/ledger.h"
#include "core/service/served/served_state.h"
#include "core/store/tables/delivery_tables.h"

#include <deque>
#include <set>
#include <unordered_set>

namespace leto {

struct Lookup {
    Supplies supplies{};
    /// If set, there is no answer until this namespace has been loaded and offered.
    std::optional<NamespaceInfo> missing{};
};

/// A name to look up in another environment than the reader's, or in another app's public namespaces.
struct Wanted {
    std::string_view env;
    std::string_view name;
    /// It is spring::SharedApp's, and gives nothing unless that has shared it.
    bool isOfSharedApp = false;
};

/// Who may read as one app in one environment.
struct Gate {
    /// Those that are not disabled, with their secrets in clear.
    std::vector<store::StoredKey> keys{};
    bool hasEnforced = false;
    /// Why a key is missing from `keys`, if its secret could not be opened.
    std::optional<Error> unopened{};
};

/// How new one name is to one reader.
struct Freshness {
    /// The last revision that can have changed what it gets; 0 if none has.
    Revision revision = 0;
    /// Whether there is anything to fetch.
    bool exists = false;
    /// The same for each namespace that it could be served from.
    std::vector<std::pair<Address, Revision>> sources{};
};

/// All that answering applications needs of the store, in memory, so that only a first read runs SQL. What it hands out
/// is immutable, and a revision appears all at once. Thread-safe: its one lock is held only to look up or to swap.
class DeliveryView {
public:
    using Environments = std::set<std::string, std::less<>>;

    struct Loaded {
        /// Null if the namespace has changed since it was missed.
        std::shared_ptr<const Servable> servable{};
        Revision generation = 0;
    };

    /// `capacity` bounds the bytes of the items that it keeps. The least recently read go first.
    explicit DeliveryView(std::size_t capacity);

    /// Is told of the namespaces of which the store has lost releases that were served, as by a restore or a failover.
    using LossListener = std::function<void(std::span<const Address>)>;
    /// A Core::Follower. It costs what has changed; on PostgreSQL, the first call loads as much as there is room for.
    std::function<void()> follow(Ledger &ledger, LossListener onLoss);
    /// Of a file, an app's namespaces are listed when it first asks. Until they are offered, ask nothing else for it.
    bool knowsApp(std::string_view app) const;
    static Result<std::vector<NamespaceInfo>> loadApp(Ledger &ledger, const std::string &app);
    void offerApp(std::string_view app, std::span<const NamespaceInfo> namespaces);
    /// Loads what a Lookup missed, for offer().
    static Result<Loaded> load(Ledger &ledger, const NamespaceInfo &info);
    /// Keeps those that are still current.
    void offer(std::span<const Loaded> loaded);
    /// Makes the next lookup miss them.
    void unload(const Supplies &supplies);
    /// Tries again on the access keys that could not be opened.
    Result<> reopenKeys(Ledger &ledger);

    /// Lets readers hear of everything up to the revision. Returns the prefixes of lineOf() that have news.
    std::vector<std::string> announce(Revision revision);
    Revision revision() const { return m_revision; }
    Revision announced() const { return m_announced; }

    /// As resolveAsApollo() does.
    std::string resolveEnvironment(std::string name) const;
    /// Never null.
    std::shared_ptr<const Gate> gateOf(std::string_view app, std::string_view env) const;
    /// Folded, and with those that have only access keys left. Never null.
    std::shared_ptr<const Environments> environments() const;
    Lookup find(const Reader &reader, std::string_view name) const;
    /// All at one revision. `take` gets each one's index, under the lock. Returns the first that has to be loaded.
    std::optional<NamespaceInfo> findEach(const Reader &reader, std::span<const Wanted> wanted,
                                          const std::function<void(std::size_t, Supplies)> &take) const;
    std::vector<Freshness> freshnessOf(const Reader &reader, std::span<const std::string> names) const;

private:
    /// One address. It outlives its namespace, so that its revision never goes back.
    struct Slot {
        NamespaceInfo info{};
        Revision revision = 0;
    };
    struct PublicName {
        /// Empty if the name is no longer public.
        std::string owner{};
        /// When it ceased to be.
        Revision withdrawn = 0;
    };
    struct Settings {
        std::unordered_map<std::string, std::shared_ptr<const Gate>> gates{};
        /// From the folded name.
        std::unordered_map<std::string, std::string> owners{};
        /// The folded names that stand for another environment, as in Apollo.
        std::set<std::string> aliased{};
        Environments environments{};
    };
    struct Update;

    Result<Settings> loadSettings(Ledger &ledger) const;
    Result<Update> prepare(Ledger &ledger);

    /// These two return the namespaces that have gone back.
    std::vector<Address> apply(Update &update);
    std::vector<Address> dropVanished(const Update &update);
    Slot &makeSlot(const Address &address);
    void applyNamespace(const NamespaceInfo &info, Revision revision);
    void applyApp(std::string_view app, std::span<const NamespaceInfo> namespaces);
    void applySettings(Settings settings, Revision revision);
    void noteNews(const Address &address, Revision revision);
    void keep(std::shared_ptr<const Servable> servable);

    std::span<const Slot> slotsOf(std::string_view name, std::string_view env, std::string_view app) const;
    Lookup lookUp(const Reader &reader, const Wanted &wanted) const;
    const Slot *findSlot(const Address &address) const;
    const PublicName *findPublic(std::string_view name) const;

    const std::size_t m_capacity;
    mutable std::mutex m_mutex;
    std::atomic<Revision> m_revision = -1;
    std::atomic<Revision> m_announced = -1;
    Revision m_generation = -1;
    /// Every namespace has its slot. If not, those of `m_knownApps` have, and any that has changed since the start.
    std::atomic<bool> m_knowsAll = false;
    /// Folded.
    std::unordered_set<std::string> m_knownApps;
    /// By lineOf().
    std::unordered_map<std::string, std::vector<Slot>> m_lines;
    std::unordered_map<std::string, PublicName> m_publicNames;
    std::unordered_map<std::string, std::shared_ptr<const Gate>> m_gates;
    std::set<std::string> m_aliased;
    std::shared_ptr<const Environments> m_environments = std::make_shared<const Environments>();
    /// By namespace id.
    mutable QCache<std::string, std::shared_ptr<const Servable>> m_servables;
    std::deque<std::pair<Revision, std::string>> m_unannounced;
};

} // namespace leto
