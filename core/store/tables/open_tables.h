#pragma once

#include "core/model/records/proposal.h"
#include "core/store/database.h"

/// What Apollo's Open API must remember and Leto's model has no place for.
namespace leto::store {

/// How a script described an app.
struct OpenApp {
    std::string name{};
    std::string orgId{};
    std::string orgName{};
    std::string ownerName{};
    std::string ownerEmail{};
};

/// `member` is any namespace of the app. All is empty for an app that no script made.
Result<OpenApp> loadOpenApp(Database &database, const NamespaceInfo &member);
Result<> saveOpenApp(Database &database, const NamespaceInfo &member, const OpenApp &app);

/// A comment is for the namespace's name, in all of its app.
Result<std::string> loadOpenComment(Database &database, const NamespaceInfo &info);
Result<> saveOpenComment(Database &database, const NamespaceInfo &info, const std::string &comment);

/// One token's unreleased work on a namespace, or on its gray change.
struct OpenDraft {
    std::string id;
    std::string namespaceId{};
    /// 0 while it has none.
    ProposalId proposal = 0;
    /// Counts the edits, and those of them that have reached the proposal.
    std::int64_t writes = 0;
    std::int64_t proposed = 0;
    /// Of the last edit.
    std::string editor{};
    Time time{};
    /// The audience of a gray change that has not been sent yet.
    Audience audience{};
};

struct OpenEdit {
    std::string key;
    /// Unset, the edit takes back any earlier entry for the key.
    std::optional<Entry> entry{};
};

Result<std::optional<OpenDraft>> loadOpenDraft(Database &database, const std::string &id);
Result<std::vector<OpenDraft>> loadOpenDrafts(Database &database);
Result<> saveOpenDraft(Database &database, const OpenDraft &draft);
/// With its edits.
Result<> deleteOpenDraft(Database &database, const std::string &id);

/// Those that were last written after write number `since`, in the order of their first writes; or that of one key.
Result<std::vector<OpenEdit>> loadOpenEdits(Database &database, const std::string &draftId, std::int64_t since,
                                            std::optional<std::string_view> key = {});
/// Replaces the stored entries of each draft on the namespace for which `rewrite` returns true, as sealing a key must.
Result<> rewriteOpenEdits(Database &database, const std::string &namespaceId,
                          const std::function<Result<bool>(std::vector<Entry> &)> &rewrite);
/// As the draft's latest write.
Result<> saveOpenEdit(Database &database, const OpenDraft &draft, const OpenEdit &edit);
Result<> deleteOpenEdits(Database &database, const std::string &draftId, std::int64_t upTo);

/// A script's release call. One with nothing edited makes no release, and is an echo of the current one.
struct OpenRelease {
    ReleaseNumber number = 0;
    /// 0 for the call that made the release.
    std::int64_t echo = 0;
    std::string title{};
    std::string comment{};
    std::string author{};
    Time time{};
};

/// The last call on that release.
Result<std::optional<OpenRelease>> loadOpenRelease(Database &database, const std::string &namespaceId,
                                                   ReleaseNumber number);
Result<> saveOpenRelease(Database &database, const std::string &namespaceId, const OpenRelease &release);
Result<> deleteOpenRelease(Database &database, const std::string &namespaceId, const OpenRelease &release);

/// The earlier release that a script's rollback brought back as `number`, or else `number` itself.
Result<ReleaseNumber> loadRestoredRelease(Database &database, const std::string &namespaceId, ReleaseNumber number);
Result<> saveRestoredRelease(Database &database, const std::string &namespaceId, ReleaseNumber number,
                             ReleaseNumber restores);

} // namespace leto::store
