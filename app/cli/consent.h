#pragma once

#include "app/cli/command.h"

namespace leto::cli {

/// Asks a question that ends in [y/N]. Anything but yes is no.
Result<bool> askYesOrNo(Output &terminal, const QString &question);

/// What a command consents to.
struct ConsentOptions {
    /// From --accept.
    Consent accept;
    /// If set, picks the findings that the command's own input asks for.
    std::function<bool(const Finding &)> isImplied;

    void define(Syntax &syntax);
    std::vector<Finding> lacking(std::span<const Finding> findings) const;

    /// Calls `attempt`, and again while the service wants consent that is implied or that the person at the terminal
    /// (null for none) gives. Returns whether it was carried out, and not declined.
    Result<bool> send(Output *terminal, const std::function<Result<>(const Consent &)> &attempt) const;
};

} // namespace leto::cli
