#pragma once

#include "core/model/requests/requests.h"

namespace leto {

struct SignInMethods {
    /// Through an OpenID Connect provider.
    bool sso = false;
    /// request::SignIn also takes the passwords of a directory.
    bool directory = false;
};

struct BrowserSignIn {
    /// The provider's page, for the system's browser.
    std::string url{};
    /// Comes back with the code.
    std::string state{};
};

struct DeviceSignIn {
    /// For request::PollDeviceSignIn alone.
    std::string deviceCode{};
    /// What the person enters, or compares, at the URL.
    std::string userCode{};
    std::string url{};
    int intervalSeconds = 0;
    int lifetimeSeconds = 0;
};

struct DevicePoll {
    /// Unset while the person has not answered.
    std::optional<IssuedToken> token{};
    /// The provider wants five more seconds between polls.
    bool slowDown = false;
};

} // namespace leto

/// Single sign-on. Only a server answers these, and none needs a credential. The server is the provider's one client,
/// so no program on a person's machine is registered there or holds a secret of it.
namespace leto::request {

/// How one can sign in besides with a local password or a token.
struct GetSignInMethods {
    static constexpr Traits traits{Lane::Read, EveryBackend, Body::None, Timeout::Short, Resend::Always};
    using Response = SignInMethods;
};

/// Begins the code flow. Afterwards the browser is sent to http://127.0.0.1:PORT/ with `state`, and `code` or `error`.
struct BeginBrowserSignIn {
    static constexpr Traits traits{Lane::Read, EveryBackend, Body::Tiny, Timeout::Short, Resend::Never};
    using Response = BrowserSignIn;
    /// PKCE's S256 challenge.
    std::string challenge;
    int port = 0;
};

/// Gives a session token.
struct FinishBrowserSignIn {
    static constexpr Traits traits{Lane::Write, EveryBackend, Body::Small, Timeout::Short, Resend::Never};
    using Response = IssuedToken;
    std::string code;
    /// What the challenge was made of.
    std::string verifier{};
};

/// Begins the device flow.
struct BeginDeviceSignIn {
    static constexpr Traits traits{Lane::Read, EveryBackend, Body::Tiny, Timeout::Short, Resend::Never};
    using Response = DeviceSignIn;
};

/// Gives a session token once the person has agreed.
struct PollDeviceSignIn {
    static constexpr Traits traits{Lane::Write, EveryBackend, Body::Tiny, Timeout::Short, Resend::Never};
    using Response = DevicePoll;
    std::string deviceCode;
};

using SignOnRequests = boost::mp11::mp_list<GetSignInMethods, BeginBrowserSignIn, FinishBrowserSignIn,
                                            BeginDeviceSignIn, PollDeviceSignIn>;

} // namespace leto::request
