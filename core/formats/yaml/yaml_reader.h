#pragma once

#include "core/formats/document.h"
#include "core/formats/tree.h"

#include <functional>

namespace leto {

struct YamlDocument {
    int line = 0;
    TreeNodePtr root{};
    /// The first tag that is not one of YAML's own, and its line.
    std::string foreignTag{};
    int foreignTagLine = 0;
};

/// Passes on each document in turn. Scalars keep the text that was written, and a null is empty. A key that a map holds
/// twice is a fault.
std::optional<SyntaxFault> readYamlDocuments(std::string_view text, const std::function<void(YamlDocument)> &take);

} // namespace leto
