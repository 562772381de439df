#include "core/protocols/web/browser.h"

#include "core/formats/report/html.h"
#include "core/model/change/digest.h"

#include <QCryptographicHash>
#include <QUrl>

#include <openssl/crypto.h>

namespace leto::web {
namespace {

struct CookieShape {
    std::string_view name;
    std::string_view path;
    std::chrono::seconds lifetime;
};

CookieShape shapeOf(Cookie cookie)
{
    using namespace std::chrono_literals;
    constexpr std::array<CookieShape, 3> Shapes{
        {{"leto_session", "/proposals", 14 * 24h}, {"leto_form", "/proposals", 24h}, {"leto_verifier", "/sso", 30min}}};
    return Shapes.at(static_cast<std::size_t>(cookie));
}

constexpr std::string_view ControlStyle = R"(body { margin-top: 1em; font-size: 15px; }
header, .buttons { display: flex; flex-wrap: wrap; gap: .6em; align-items: center; }
header { padding-bottom: .8em; border-bottom: 1px solid #8884; overflow-wrap: anywhere; }
header > :first-child { margin-right: auto; }
button, .button { font: inherit; padding: .55em 1.1em; border: 1px solid #8888; border-radius: .4em; background: none;
  color: inherit; text-decoration: none; cursor: pointer; display: inline-block; }
.main { background: #1f63d6; border-color: #1f63d6; color: #fff; }
input, textarea { font: inherit; font-size: 16px; box-sizing: border-box; width: 100%; padding: .5em; }
label { display: block; margin: .8em 0; }
summary { margin-top: 1.5em; cursor: pointer; }
table { table-layout: fixed; }
.notice { padding: .6em .9em; border-radius: .4em; overflow-wrap: anywhere; }
.narrow { max-width: 24em; margin: 3em auto; }
.event { margin: .8em 0; overflow-wrap: anywhere; }
@media (max-width: 36em) {
  header > :first-child { flex-basis: 100%; }
  table, tbody, tr, th, td { display: block; }
  th { border-bottom: none; }
  td { padding: .25em 0 .6em; }
}
)";

http::Headers confiningHeaders()
{
    return {{"Cache-Control", "no-store"}, {"Referrer-Policy", "no-referrer"}};
}

} // namespace

std::string cookieOf(const http::Request &request, Cookie cookie)
{
    for (std::string_view rest = request.header("Cookie"); !rest.empty();) {
        std::string_view pair = takePart(rest, ';');
        pair.remove_prefix(std::min(pair.find_first_not_of(' '), pair.size()));
        if (takePart(pair, '=') == shapeOf(cookie).name)
            return QByteArray::fromPercentEncoding({pair.data(), std::ssize(pair)}).toStdString();
    }
    return {};
}

void setCookie(http::Response &response, const Caller &caller, Cookie cookie, std::string_view value)
{
    const auto [name, path, lifetime] = shapeOf(cookie);
    const QUrl root(toQString(caller.serverUrl));
    response.headers.emplace_back(
        "Set-Cookie",
        toUtf8(fill(QStringLiteral("%1=%2; Path=%3%4; Max-Age=%5; HttpOnly; SameSite=Lax%6"), name,
                    QByteArray(value.data(), std::ssize(value)).toPercentEncoding().toStdString(),
                    root.path(QUrl::FullyEncoded), path, value.empty() ? 0 : lifetime.count(),
                    root.scheme() == u"https" ? QStringLiteral("; Secure") : QString())));
}

std::string fieldOf(const wire::Parameters &fields, std::string_view name)
{
    const auto found = std::ranges::find(fields, name, &wire::Parameters::value_type::first);
    return found == fields.end() ? std::string() : found->second;
}

std::string formKeyFor(std::string_view cookie)
{
    return digest("form " + std::string(cookie));
}

bool isOwnForm(const http::Request &request, const wire::Parameters &fields, Cookie cookie)
{
    const std::string_view site = request.header("Sec-Fetch-Site");
    const std::string secret = cookieOf(request, cookie);
    const std::string expected = formKeyFor(secret);
    const std::string given = fieldOf(fields, "key");
    return (site.empty() || site == "same-origin") && !secret.empty() && given.size() == expected.size()
        && CRYPTO_memcmp(given.data(), expected.data(), given.size()) == 0;
}

http::Response pageResponse(int status, std::string_view title, std::string_view body)
{
    static const std::string style = htmlStyle().append(ControlStyle);
    static const std::string policy = "default-src 'none'; style-src 'sha256-"
        + QCryptographicHash::hash(style, QCryptographicHash::Sha256).toBase64().toStdString()
        + "'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";
    http::Response response{status, std::make_shared<const std::string>(htmlPage(title, body, style)),
                            "text/html; charset=utf-8", confiningHeaders()};
    response.headers.emplace_back("Content-Security-Policy", policy);
    return response;
}

http::Response redirectTo(const std::string &location)
{
    http::Response response{.status = 303, .headers = confiningHeaders()};
    response.headers.emplace_back("Location", location);
    return response;
}

} // namespace leto::web
