#pragma once

#include "core/identity/options.h"
#include "core/identity/rechecker.h"
#include "core/model/requests/sign_on_requests.h"

namespace leto {

class Directory;
class OidcProvider;

/// Where the provider sends the browser back to, below the server's URL.
inline constexpr std::string_view SignOnCallbackPath = "/sso/callback";

/// Signs people in through the identity provider, if there is one. It waits for the provider on threads of its own, so
/// one that hangs holds up no other request. Thread-safe after start().
class SignOn {
public:
    template<typename T>
    using Done = std::function<void(Result<T>)>;

    SignOn(Lifecycle &lifecycle, Core &core, SignOnOptions options, Rechecker::FaultListener onFault);
    ~SignOn();
    Q_DISABLE_COPY_MOVE(SignOn)

    /// Checks the options. The provider need not be up.
    Result<> start(const std::string &serverUrl);
    void tick();

    SignInMethods methods() const { return {m_oidc != nullptr, m_directory != nullptr}; }
    /// The provider's page. `state` comes back to SignOnCallbackPath.
    void beginCodeFlow(const Caller &caller, const std::string &challenge, const std::string &state,
                       const Done<BrowserSignIn> &done);
    /// The port of the window that began the sign-in with this state, if one did.
    static std::optional<std::uint16_t> windowPortIn(std::string_view state);

    /// A user who has a local password is never asked for in the directory.
    void handle(const Caller &caller, const request::SignIn &request, const Done<IssuedToken> &done);
    void handle(const Caller &caller, const request::GetSignInMethods &request, const Done<SignInMethods> &done) const;
    void handle(const Caller &caller, const request::BeginBrowserSignIn &request, const Done<BrowserSignIn> &done);
    void handle(const Caller &caller, const request::FinishBrowserSignIn &request, const Done<IssuedToken> &done);
    void handle(const Caller &caller, const request::BeginDeviceSignIn &request, const Done<DeviceSignIn> &done);
    void handle(const Caller &caller, const request::PollDeviceSignIn &request, const Done<DevicePoll> &done);

private:
    /// Runs `ask` on one of the threads, and then `then` with its value or `done` with its error.
    template<typename Ask, typename T, typename Then>
    void askProvider(const Caller &caller, Ask ask, const Done<T> &done, Then then);
    template<typename Ask, typename T, typename Then>
    void askOidc(const Caller &caller, Ask ask, const Done<T> &done, Then then);
    void signInToDirectory(const Caller &caller, const request::SignIn &request, const Done<IssuedToken> &done);
    void openSession(const Caller &caller, const ProviderPerson &person, const Done<IssuedToken> &done);
    Result<> close(QDeadlineTimer deadline);

    Core &m_core;
    const SignOnOptions m_options;
    const Rechecker::FaultListener m_onFault;
    std::stop_source m_stop;
    std::unique_ptr<OidcProvider> m_oidc;
    std::unique_ptr<Directory> m_directory;
    std::unique_ptr<Rechecker> m_rechecker;
    GuessLimit m_guesses;
    /// Strangers must not be able to use this server to flood the provider.
    Throttle m_bySource{100, std::chrono::milliseconds(200)};
    std::atomic<int> m_waiting = 0;
    QThreadPool m_threads;
    std::array<Lifecycle::Registration, 2> m_registrations;
};

} // namespace leto
