#include "core/identity/sign_on.h"

#include "core/identity/ldap/directory.h"
#include "core/identity/oidc/oidc_provider.h"
#include "core/model/change/compose.h"

#include <QRegularExpression>

namespace leto {
namespace {

constexpr int SignInThreads = 16;
/// So few that each is answered before its client gives up, even if the provider hangs.
constexpr int SignInsWaiting = 3 * SignInThreads;
constexpr std::string_view WindowState = "window";

} // namespace

SignOn::SignOn(Lifecycle &lifecycle, Core &core, SignOnOptions options, Rechecker::FaultListener onFault)
    : m_core(core), m_options(std::move(options)), m_onFault(std::move(onFault))
{
    m_threads.setMaxThreadCount(SignInThreads);
    const QString name = QObject::tr("the calls to the identity provider");
    m_registrations[0] = lifecycle.add(name, Phase::Flush, std::bind_front(&SignOn::close, this));
    m_registrations[1] = lifecycle.add(name, Phase::AnswerWaiters, [this](QDeadlineTimer deadline) {
        // A refresh that is broken off can lose its new token, so a round that is under way gets a moment.
        if (m_rechecker)
            m_rechecker->finish(QDeadlineTimer(std::min(deadline.remainingTime() / 4, qint64{1000})));
        m_stop.request_stop();
        return Result<>();
    });
}

SignOn::~SignOn() = default;

Result<> SignOn::close(QDeadlineTimer deadline)
{
    if (m_threads.waitForDone(static_cast<int>(deadline.remainingTime()))
        && (!m_rechecker || m_rechecker->finish(deadline)))
        return {};
    return fail(ErrorKind::Busy, QObject::tr("a call is still running"));
}

Result<> SignOn::start(const std::string &serverUrl)
{
    IdentityProvider *provider = nullptr;
    if (!m_options.oidc.issuer.empty()) {
        LETO_TRY(oidc, OidcProvider::make(m_options, serverUrl + std::string(SignOnCallbackPath), m_stop.get_token()));
        m_oidc = std::move(oidc);
        provider = m_oidc.get();
    } else if (!m_options.ldap.url.empty()) {
        LETO_TRY(directory, Directory::make(m_options, m_stop.get_token()));
        m_directory = std::move(directory);
        provider = m_directory.get();
    }
    if (provider)
        m_rechecker =
            std::make_unique<Rechecker>(m_core, *provider, std::chrono::seconds(m_options.recheckSeconds), m_onFault);
    return {};
}

void SignOn::tick()
{
    if (m_rechecker)
        m_rechecker->tick();
}

template<typename Ask, typename T, typename Then>
void SignOn::askProvider(const Caller &caller, Ask ask, const Done<T> &done, Then then)
{
    if (++m_waiting > SignInsWaiting || m_bySource.attempt(caller.source)) {
        --m_waiting;
        return done(fail(ErrorKind::Busy, QObject::tr("Too many people are signing in. Try again in a moment")));
    }
    m_threads.start([this, ask = std::move(ask), done, then = std::move(then)] {
        const auto answer = ask();
        --m_waiting;
        if (answer)
            return then(*answer);
        m_onFault(answer.error());
        done(Failure(answer.error()));
    });
}

template<typename Ask, typename T, typename Then>
void SignOn::askOidc(const Caller &caller, Ask ask, const Done<T> &done, Then then)
{
    if (!m_oidc)
        return done(fail(ErrorKind::NotFound,
                         QObject::tr("This server has no single sign-on. Sign in with a name and a password")));
    askProvider(caller, std::move(ask), done, std::move(then));
}

void SignOn::openSession(const Caller &caller, const ProviderPerson &person, const Done<IssuedToken> &done)
{
    m_core.runForAnyone(
        request::Lane::Write, caller,
        [person, interval = std::chrono::seconds(m_options.recheckSeconds)](Call &call) {
            return service::signInThroughProvider(call, person, interval);
        },
        done);
}

void SignOn::handle(const Caller &caller, const request::SignIn &request, const Done<IssuedToken> &done)
{
    if (!m_directory)
        return m_core.passwords().handle(caller, request, done);
    const auto isLocal = [user = request.user](Call &call) -> Result<bool> {
        const store::Account *account = call.access().findAccount(user);
        return account && !account->passwordHash.empty();
    };
    m_core.runForAnyone(request::Lane::Read, caller, isLocal, [=, this](const Result<bool> &local) {
        if (!local)
            done(Failure(local.error()));
        else if (*local)
            m_core.passwords().handle(caller, request, done);
        else
            signInToDirectory(caller, request, done);
    });
}

void SignOn::signInToDirectory(const Caller &caller, const request::SignIn &request, const Done<IssuedToken> &done)
{
    if (const Result<> admitted = m_guesses.admit(request.user, caller.source); !admitted)
        return done(Failure(admitted.error()));
    const auto ask = [this, request, source = caller.source] {
        Result<std::optional<ProviderPerson>> person = m_directory->signIn(request.user, request.password);
        if (!person || *person)
            m_guesses.refund(request.user, source);
        return person;
    };
    askProvider(caller, ask, done,
                [this, caller, done, user = request.user](const std::optional<ProviderPerson> &person) {
                    if (person)
                        return openSession(caller, *person, done);
                    m_core.runForAnyone(
                        request::Lane::Write, caller,
                        [user](Call &call) -> Result<IssuedToken> { return service::refuseSignIn(call, user); }, done);
                });
}

void SignOn::handle(const Caller & /*caller*/, const request::GetSignInMethods & /*request*/,
                    const Done<SignInMethods> &done) const
{
    done(methods());
}

void SignOn::beginCodeFlow(const Caller &caller, const std::string &challenge, const std::string &state,
                           const Done<BrowserSignIn> &done)
{
    askOidc(
        caller, [=, this] { return m_oidc->authorizationUrl(challenge, state); }, done,
        [=](const std::string &url) {
            done(BrowserSignIn{url, state});
        });
}

std::optional<std::uint16_t> SignOn::windowPortIn(std::string_view state)
{
    constexpr std::uint16_t LowestUnprivileged = 1024;
    const std::uint16_t port = takePart(state, '.') == WindowState ? toQString(takePart(state, '.')).toUShort() : 0;
    return port >= LowestUnprivileged ? std::optional(port) : std::nullopt;
}

void SignOn::handle(const Caller &caller, const request::BeginBrowserSignIn &request, const Done<BrowserSignIn> &done)
{
    static const QRegularExpression challenge(QRegularExpression::anchoredPattern(R"([\w-]{43})"));
    const std::string state = std::string(WindowState) + '.' + std::to_string(request.port) + '.' + newId();
    if (!windowPortIn(state) || !challenge.match(toQString(request.challenge)).hasMatch())
        return done(fail(ErrorKind::Invalid, QObject::tr("Give an S256 challenge, and a port from 1024 to 65535")));
    beginCodeFlow(caller, request.challenge, state, done);
}

void SignOn::handle(const Caller &caller, const request::FinishBrowserSignIn &request, const Done<IssuedToken> &done)
{
    askOidc(
        caller, [=, this] { return m_oidc->redeemCode(request.code, request.verifier); }, done,
        [=, this](const ProviderPerson &person) { openSession(caller, person, done); });
}

void SignOn::handle(const Caller &caller, const request::BeginDeviceSignIn & /*request*/,
                    const Done<DeviceSignIn> &done)
{
    askOidc(
        caller, [this] { return m_oidc->beginDeviceFlow(); }, done, done);
}

void SignOn::handle(const Caller &caller, const request::PollDeviceSignIn &request, const Done<DevicePoll> &done)
{
    askOidc(
        caller, [=, this] { return m_oidc->pollDeviceFlow(request.deviceCode); }, done,
        [=, this](const OidcProvider::DeviceAnswer &answer) {
            if (!answer.person)
                return done(DevicePoll{{}, answer.slowDown});
            openSession(caller, *answer.person, [done](const Result<IssuedToken> &token) {
                done(token ? Result<DevicePoll>(DevicePoll{*token}) : Failure(token.error()));
            });
        });
}

} // namespace leto
