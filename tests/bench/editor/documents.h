#pragma once

namespace leto::bench {

/// Opens and edits documents of 1 MiB.
void measureDocuments();

} // namespace leto::bench
