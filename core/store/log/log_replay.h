#pragma once

#include "core/store/log/log_records.h"

namespace leto::store {

/// Takes a position forward, release by release. A document's text is spliced in place.
class LogReplay {
public:
    LogReplay(const NamespaceInfo &info, LogPosition start);

    ReleaseNumber number() const { return m_position.release.number; }
    /// `rowBytes` is the size of `logged` in the store. Returns false if its splices do not fit the text.
    bool apply(Release release, const LoggedRelease &logged, std::size_t rowBytes);
    /// Counts a row that the position has taken in already.
    void addCost(std::size_t rowBytes);
    LogPosition &position();
    /// Whether replaying has come to cost more than a checkpoint should save.
    bool needsCheckpoint() const;

private:
    void putText();

    bool m_isDocument;
    LogPosition m_position;
    /// While set, it is newer than the text in the position.
    std::optional<std::string> m_text;
    StampPtr m_textStamp;
};

} // namespace leto::store
