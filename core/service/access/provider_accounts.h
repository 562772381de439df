#pragma once

#include "core/service/call.h"
#include "core/store/tables/token_tables.h"

namespace leto {

/// A person as the identity provider reports them.
struct ProviderPerson {
    /// Names the provider too. It never changes, and is never given to anyone else.
    std::string id;
    /// What they could be called here, best first.
    std::vector<std::string> names{};
    std::vector<std::string> groups{};
    /// What it takes to ask about them again.
    std::string secret{};
};

} // namespace leto

/// The accounts of people from the identity provider. Its word on a person counts for three intervals, and is asked for
/// again after one, so an outage shorter than two goes unnoticed and a longer one locks them out.
namespace leto::service {

/// Finds or makes the person's account, and opens a session.
Result<IssuedToken> signInThroughProvider(Call &call, const ProviderPerson &person, std::chrono::seconds interval);

/// A check that this node has leased, so that no other uses the same refresh token.
struct Recheck {
    store::ProviderCheck lease;
    /// Its secret is replaced if the provider has issued another, even when no answer followed.
    ProviderPerson known;
    /// Nobody if the provider has removed the person; an error if it has not answered.
    Result<std::optional<ProviderPerson>> answer = Failure(Error{});
};

Result<bool> isRecheckDue(Call &call);
/// Only for people who have a token, or a part in an open proposal or access key. The others are asked for at their
/// next sign-in.
Result<std::vector<Recheck>> takeRechecks(Call &call, std::chrono::seconds interval);
Result<> recordRechecks(Call &call, std::span<const Recheck> rechecks, std::chrono::seconds interval);

} // namespace leto::service
