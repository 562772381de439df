#pragma once

#include "core/client/backend.h"
#include "core/compare/promotion.h"

/// Fetches what comparison and promotion need. Constructors start the calls and return at once. wait() blocks and no
/// longer uses the backend, so the window can leave it to another thread.
namespace leto {

/// None, on a backend that keeps no marks.
Reply<std::vector<Mark>> marksOf(Backend &backend, const std::string &app);
/// request::ListSecretKeys, with no call to a store that has never had a secret.
Reply<std::vector<std::string>> secretKeysAt(Backend &backend, const Catalog &catalog, const Address &address);

class PendingMatches {
public:
    PendingMatches(Backend &backend, SecretQuestions questions);
    SecretMatches wait() const { return m_questions.answers(m_reply.result()); }

private:
    SecretQuestions m_questions;
    Reply<std::vector<std::string>> m_reply;
};

struct PromotionRequest {
    Address source;
    std::vector<Address> targets{};
    /// Every namespace of the source's environment goes to the environments of the targets.
    bool wholeApp = false;
    /// If set, only what that release changed.
    std::optional<ReleaseNumber> release{};
    PromotionOptions options{};
    /// If set, the source is the whole of that release.
    std::optional<ReleaseNumber> asOfRelease{};
};

/// What promote() takes.
struct PromotionInput {
    std::vector<PromotionRoute> routes{};
    std::vector<Mark> marks{};
};

/// A store, with its catalog.
struct Connected {
    Backend &backend;
    const Catalog &catalog;
};

class PendingPromotionInput {
public:
    /// The marks of both stores count.
    PendingPromotionInput(const Connected &from, const Connected &to, const PromotionRequest &request);
    Result<PromotionInput> wait() const;

private:
    struct Source {
        Reply<NamespaceState> state;
        std::optional<Reply<ItemChangeSet>> changes{};
    };
    struct Route {
        Source source;
        Address to;
        Reply<std::vector<std::string>> secretKeys;
        std::optional<Reply<NamespaceState>> target{};
    };

    Result<> start(const Connected &sources, const Connected &targets, const PromotionRequest &request);

    std::vector<Route> m_routes;
    const bool m_isFromOtherStore;
    /// By store and folded app.
    std::map<std::pair<const Backend *, std::string>, Reply<std::vector<Mark>>> m_marks;
    Result<> m_started;
};

} // namespace leto
