#pragma once

#include "core/model/records/delivery.h"
#include "core/store/database.h"

/// Access keys, and what each server has seen of the applications.
namespace leto::store {

struct StoredKey {
    AccessKey key;
    Revision appEpoch = 0;
    /// Checking a signature takes the secret itself, so it is sealed and not hashed: see core/secrets/credential.h.
    std::string secret{};
};

/// An app that has enforced a key in an environment, now or in the past. The names are folded.
struct SignedApp {
    std::string app;
    std::string env;
    Revision appEpoch = 0;
};

struct AccessKeys {
    /// Oldest first.
    std::vector<StoredKey> keys;
    std::vector<SignedApp> signedApps;

    static Result<AccessKeys> load(Database &database);
};

Result<> saveSignedApp(Database &database, const SignedApp &app);
/// Adds the key or changes its mode. An enforced key makes its app a SignedApp.
Result<> saveAccessKey(Database &database, const StoredKey &stored);
Result<> deleteAccessKey(Database &database, std::int64_t id);

/// One app's readers of one name in one environment. The names are folded.
struct SightingsKey {
    std::string env;
    std::string name;
    std::string app;

    /// As a filter, an empty name stands for any.
    bool matches(const SightingsKey &other) const;
};

struct SightingsRow {
    SightingsKey key;
    std::string content;
};

Result<> saveSightings(Database &database, const std::string &node, Time now, const SightingsRow &row);
/// The rows of every node that match the filter and were saved since then.
Result<std::vector<SightingsRow>> loadSightings(Database &database, const SightingsKey &filter, Time since);
Result<> deleteSightings(Database &database, Time savedBefore);

} // namespace leto::store
