#pragma once

#include "app/cli/session.h"
#include "core/model/change/gray.h"

namespace leto::cli {

/// The --gray options, which choose the clients that get a change.
struct GrayOptions {
    AudienceRule clients;

    void define(Syntax &syntax);
    bool isGiven() const { return clients != AudienceRule(); }
    /// Turns the change's edits into gray ones, if the options are given.
    Result<> applyTo(Session &session, Change &change) const;
};

/// The namespace's gray change, which it must have.
Result<Gray> requireGray(Session &session, const NamespaceInfo &info);

/// For a command that prints what is released: says that some clients get other values, of that key if one is given.
Result<> noticeGray(Session &session, const NamespaceInfo &info, const std::optional<std::string> &key = {});

} // namespace leto::cli
