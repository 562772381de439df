#pragma once

#include "core/service/ledger.h"

#include <map>
#include <set>

namespace leto::service {

/// The plain values that some keys had before they were renamed, by the name that they had then.
class FormerValues {
public:
    /// Reads the namespace's whole history. A value that is released under such a name now is left out.
    Result<> find(Ledger &ledger, const NamespaceInfo &info, std::span<const std::string> keys);

    std::vector<std::string> names() const;
    bool holds(const Item &item) const;

private:
    void note(const ItemPtr &item);

    std::map<std::string, std::set<std::string>> m_byName;
};

} // namespace leto::service
