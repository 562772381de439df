#pragma once

#include "core/model/requests/activity_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(ChangeRecord, (),
                      (number, changeId, revision, time, author, title, origin, emergency, releasedBy, onBehalfOf,
                       approvers, outcomes))
BOOST_DESCRIBE_STRUCT(ChangeList, (), (changes, next))
BOOST_DESCRIBE_STRUCT(RecordedChange, (), (record, change))
BOOST_DESCRIBE_STRUCT(ReleaseAt, (), (info, release))
BOOST_DESCRIBE_STRUCT(Reversal, (), (change, notes))

namespace request {
BOOST_DESCRIBE_STRUCT(ListActivity, (), (scope, since, until, person, key, before, limit))
BOOST_DESCRIBE_STRUCT(GetActivity, (), (changeId))
BOOST_DESCRIBE_STRUCT(ComposeRevert, (), (changeId, scope))
BOOST_DESCRIBE_STRUCT(ListReleasesAt, (), (scope, time))
BOOST_DESCRIBE_STRUCT(ComposeRollback, (), (scope, time))
} // namespace request

namespace wire {
LETO_ROUTE(ListActivity, "GET", "/changes");
LETO_ROUTE(GetActivity, "GET", "/changes/{changeId}");
LETO_ROUTE(ComposeRevert, "GET", "/changes/{changeId}/revert");
LETO_ROUTE(ListReleasesAt, "GET", "/releases");
LETO_ROUTE(ComposeRollback, "GET", "/rollback");
} // namespace wire

} // namespace leto
