#pragma once

#include "app/cli/session.h"
#include "core/compare/comparison.h"

namespace leto::cli {

/// Some namespaces of one store, now or as of a time.
struct PairedSide {
    Session &session;
    Scope scope;
    std::optional<std::string> at{};
    bool isOtherStore = false;
};

/// What a Comparison is made from.
struct ComparedSides {
    std::vector<ComparedColumn> columns;
    std::vector<std::optional<DocumentKind>> kinds;
    MarkedKeys marks{};
};

/// Each namespace of one side beside the one of the other that has the same names where the scopes have stars.
Result<std::vector<ComparedSides>> loadPairs(const PairedSide &left, const PairedSide &right);

} // namespace leto::cli
