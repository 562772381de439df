#pragma once

#include "core/model/records/catalog.h"
#include "core/model/requests/secret_requests.h"

#include <map>

/// Whether a secret equals another value is known only to the service, which tells only those who may reveal it. So
/// whatever compares values collects its SecretQuestions, has them answered in one call, and goes by the SecretMatches.
namespace leto {

enum class Match { Same, Different, NotCompared };

/// The service's answers. They are about values, so they hold for an item's copy under another key too.
class SecretMatches {
public:
    /// Plain values need no answer, nor does a secret against itself.
    Match of(const ItemPtr &a, const ItemPtr &b) const;
    bool isEmpty() const { return m_isSame.empty(); }
    /// Keeps the earlier answers, and takes over the error.
    void add(SecretMatches newer);
    /// Why the last questions got no answer, such as a missing key file.
    const std::optional<Error> &error() const { return m_error; }

private:
    friend class SecretQuestions;

    using Pair = std::pair<ItemPtr, ItemPtr>;
    /// Takes the two values of a pair in either order.
    struct ByValues {
        bool operator()(const Pair &a, const Pair &b) const;
    };

    std::map<Pair, bool, ByValues> m_isSame;
    std::optional<Error> m_error;
};

class SecretQuestions {
public:
    /// An item and where it is. A secret that has no address in this store cannot be asked about.
    struct Side {
        ItemPtr item;
        std::optional<Address> address;
    };

    explicit SecretQuestions(const Catalog &catalog);

    /// For two items that are Match::NotCompared. Does nothing unless the user may reveal the secrets among them.
    void add(const Side &a, const Side &b);
    bool isEmpty() const { return m_pairs.empty(); }
    const request::MatchSecrets &request() const { return m_request; }
    SecretMatches answers(const request::ResultOf<request::MatchSecrets> &reply) const;

private:
    /// Only the grants and the public key.
    Catalog m_catalog;
    std::vector<std::pair<ItemPtr, ItemPtr>> m_pairs;
    request::MatchSecrets m_request{};
};

/// Why something is Match::NotCompared, as a sentence.
QString whyNotCompared();

} // namespace leto
