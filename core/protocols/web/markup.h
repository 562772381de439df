#pragma once

#include "core/model/requests/sign_on_requests.h"
#include "core/protocols/http.h"

/// The pages as HTML. Every text in these structs is escaped here. Each form posts to its own page.
namespace leto::web {

struct SignInView {
    std::string formKey;
    SignInMethods methods{};
    std::string ssoUrl{};
    std::optional<Error> error{};
    /// As it was typed.
    std::string user{};
    bool asksNewPassword = false;
};

struct ProposalView {
    std::string formKey;
    std::string user{};
    /// Unset if the user cannot see it; `error` then says so.
    std::optional<ProposedChange> proposed{};
    std::optional<Error> error{};
    /// What an approver should know: findings, conflicts and freezes.
    QStringList warnings{};
    bool mayComment = false;
    bool mayReject = false;
    /// A comment that was typed and not stored.
    std::string comment{};
};

http::Response signInPage(const SignInView &view);
http::Response proposalPage(const ProposalView &view);
/// With a link to start again, unless that is empty.
http::Response errorPage(const Error &error, const std::string &retryUrl = {});

} // namespace leto::web
