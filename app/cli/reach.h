#pragma once

#include "app/cli/session.h"
#include "core/model/gray.h"

/// Whom a change reaches, and what else comes with it.
namespace leto::cli {

struct AudienceOptions {
    std::vector<std::string> ips;
    std::vector<std::string> labels;
    std::optional<std::int64_t> percent;
    std::string app;

    void define(Syntax &syntax);
    bool isGiven() const { return !ips.empty() || !labels.empty() || percent || !app.empty(); }
    /// `audience` with these clients added. A percentage replaces the earlier one.
    Audience addedTo(Audience audience) const;
};

struct ReachOptions {
    AudienceOptions gray;
    bool copyDefault = false;
    bool includeUnreleased = false;

    void define(Syntax &syntax);
    /// The change as these options shape it.
    Result<Change> applyTo(Session &session, Change change) const;
};

/// The namespace's gray change, which it must have.
Result<Gray> requireGray(Session &session, const NamespaceInfo &info);

void printImpacts(Output &output, const Preview &preview);
/// The member "impacts".
void writeImpacts(JsonWriter &json, const Preview &preview);
/// For a change that nobody was shown: says on standard error what a cluster's first release hides.
Result<> noticeHidden(Session &session, const Change &change);

} // namespace leto::cli
