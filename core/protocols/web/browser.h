#pragma once

#include "core/protocols/router.h"

/// What a page needs of a browser: cookies, forms, redirects and the headers that confine it.
namespace leto::web {

enum class Cookie {
    /// The token. Only the pages take it, never the API.
    Session,
    /// A random value that ties the form for signing in to this browser.
    Form,
    /// PKCE's verifier, while the browser is at the identity provider.
    Verifier,
};

/// Empty if the browser has none.
std::string cookieOf(const http::Request &request, Cookie cookie);
/// Scripts cannot read it, and other sites' forms do not send it. An empty value removes it.
void setCookie(http::Response &response, const Caller &caller, Cookie cookie, std::string_view value);

/// Empty if there is none.
std::string fieldOf(const wire::Parameters &fields, std::string_view name);
/// The hidden field of the forms that go with a cookie. Another site cannot know it.
std::string formKeyFor(std::string_view cookie);
/// Whether the form is one of this server's, and was shown to this browser.
bool isOwnForm(const http::Request &request, const wire::Parameters &fields, Cookie cookie);

/// With a policy under which it runs no script, loads nothing, posts only to this server and cannot be framed.
http::Response pageResponse(int status, std::string_view title, std::string_view body);
http::Response redirectTo(const std::string &location);

} // namespace leto::web
