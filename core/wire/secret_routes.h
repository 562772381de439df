#pragma once

#include "core/model/requests/secret_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(SecretKeyInfo, (), (publicKey, usable))
BOOST_DESCRIBE_STRUCT(Rotation, (), (publicKey, namespaces))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(GetSecretKey, (), ())
BOOST_DESCRIBE_STRUCT(MakeSecretKey, (), ())
BOOST_DESCRIBE_STRUCT(ListSecretKeys, (), (address))
BOOST_DESCRIBE_STRUCT(RevealSecret, (), (item))
BOOST_DESCRIBE_STRUCT(MatchSecrets, (), (held, given))
BOOST_DESCRIBE_STRUCT(RotateSecretKey, (), ())

} // namespace leto::request

namespace leto::wire {

LETO_ROUTE(GetSecretKey, "GET", "/secret-key");
LETO_ROUTE(MakeSecretKey, "PUT", "/secret-key");
LETO_ROUTE(RotateSecretKey, "POST", "/secret-key/rotations");
LETO_ROUTE(ListSecretKeys, "GET", "/secret-keys");
LETO_ROUTE(RevealSecret, "POST", "/secrets/reveal");
LETO_ROUTE(MatchSecrets, "POST", "/secrets/match");

} // namespace leto::wire
