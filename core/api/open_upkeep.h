#pragma once

namespace leto {
class Core;
}

namespace leto::openapi {

class DraftKeeper;

/// Brings the proposals of scripts that have paused up to date. Now and then, and at the start, it also does so for
/// what another server has left behind, and drops the drafts of tokens that are gone.
void tendDrafts(Core &core, DraftKeeper &drafts);

} // namespace leto::openapi
