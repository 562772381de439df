#pragma once

#include "core/client/nacos/link.h"
#include "core/client/nacos/settings.h"
#include "core/model/clock.h"

#include <QVersionNumber>

namespace leto::nacos {

inline constexpr std::string_view PublicSpace = "public";

struct Space {
    /// PublicSpace for the default one, in every version.
    std::string id;
    std::string name;
};

struct ConfigKey {
    std::string space;
    std::string group;
    std::string dataId;

    auto operator<=>(const ConfigKey &) const = default;
};

struct Listed {
    ConfigKey key;
    std::string type;
    /// Changes with its content.
    std::string tag;
};

struct Listing {
    std::vector<Space> spaces{};
    /// Sorted by key.
    std::vector<Listed> configs{};
    /// The ids of the spaces that the user may not read.
    std::vector<std::string> forbidden{};
};

struct Config {
    std::string content{};
    /// What a write to it must give as its guard.
    std::string md5{};
    /// As in Listed.
    std::string tag{};
    Time modified{};
    /// Its type, description, tags and so on, by the names under which a write gives them. A write clears any that it
    /// does not give.
    std::map<std::string, std::string> details{};

    bool operator==(const Config &) const = default;
};

/// A row of a config's history. An update's and a deletion's hold the content from before them.
struct HistoryRow {
    enum class Kind { Creation, Update, Deletion };
    std::int64_t id = 0;
    Kind kind = Kind::Update;
    std::string author{};
    Time time{};
};

struct ConfigWrite {
    ConfigKey key;
    /// With the md5 that it has now, or none if it must not exist. Unset, the config is deleted, which has no guard.
    std::optional<Config> config;
};

/// The routes of Nacos 2 and 3. Calls block, and any thread can make them. Those for several configs go in parallel.
class Server {
public:
    using Progress = std::function<void(std::size_t done, std::size_t total)>;

    Server(Lifecycle &lifecycle, Settings settings);

    const Settings &settings() const { return m_settings; }
    Link &link() { return m_link; }
    const Link &link() const { return m_link; }
    std::string storeId() const;
    /// Whom writes are recorded under.
    std::string user() const;
    Result<std::string> signIn(const std::string &user, const std::string &password);
    /// Fails for a version whose guard does not work.
    Result<> requireWritable();

    Result<Listing> list(const Progress &progress);
    /// Nothing for one that does not exist.
    Result<std::vector<std::optional<Config>>> read(std::span<const ConfigKey> keys);
    /// Newest first, without the rows of beta releases. This gives each config's last few.
    Result<std::vector<std::vector<HistoryRow>>> recentHistory(std::span<const ConfigKey> keys);
    Result<std::vector<HistoryRow>> wholeHistory(const ConfigKey &key);
    Result<std::vector<std::string>> contentsOf(const ConfigKey &key, std::span<const std::int64_t> rows);
    /// The results are in order, and end soon after the first failure. Later writes have not been sent.
    std::vector<Result<>> write(std::span<const ConfigWrite> writes);

private:
    struct Dialect;

    Result<QVersionNumber> version();
    Result<const Dialect *> dialect();
    Result<std::vector<Space>> listSpaces(const Dialect &dialect);
    Result<std::vector<foreign::Json>> askEach(const std::vector<foreign::Call> &calls);

    const Settings m_settings;
    std::mutex m_mutex;
    QVersionNumber m_version;
    Link m_link;
};

} // namespace leto::nacos
