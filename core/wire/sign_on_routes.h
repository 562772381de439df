#pragma once

#include "core/model/requests/sign_on_requests.h"
#include "core/wire/account_routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(SignInMethods, (), (sso, directory))
BOOST_DESCRIBE_STRUCT(BrowserSignIn, (), (url, state))
BOOST_DESCRIBE_STRUCT(DeviceSignIn, (), (deviceCode, userCode, url, intervalSeconds, lifetimeSeconds))
BOOST_DESCRIBE_STRUCT(DevicePoll, (), (token, slowDown))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(GetSignInMethods, (), ())
BOOST_DESCRIBE_STRUCT(BeginBrowserSignIn, (), (challenge, port))
BOOST_DESCRIBE_STRUCT(FinishBrowserSignIn, (), (code, verifier))
BOOST_DESCRIBE_STRUCT(BeginDeviceSignIn, (), ())
BOOST_DESCRIBE_STRUCT(PollDeviceSignIn, (), (deviceCode))

} // namespace leto::request

namespace leto::wire {

LETO_ROUTE(GetSignInMethods, "GET", "/sign-in");
LETO_ROUTE(BeginBrowserSignIn, "POST", "/sign-in/browser");
LETO_ROUTE(FinishBrowserSignIn, "POST", "/sign-in/browser/session");
LETO_ROUTE(BeginDeviceSignIn, "POST", "/sign-in/device");
LETO_ROUTE(PollDeviceSignIn, "POST", "/sign-in/device/session");

} // namespace leto::wire
