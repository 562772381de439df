#pragma once

#include "app/cli/syntax.h"
#include "core/model/address.h"

namespace leto::cli {

/// What to delete or restore, named so that a short address never reaches further, or less far, than was meant.
class Extent {
public:
    void define(Syntax &syntax);
    Result<Scope> scope() const;

private:
    std::optional<std::string> m_address;
    std::optional<std::string> m_app;
    std::optional<std::string> m_environment;
    std::optional<std::string> m_cluster;
};

} // namespace leto::cli
