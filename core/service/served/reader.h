#pragma once

#include "core/model/address.h"

#include <QVarLengthArray>

namespace leto {

/// An application that reads, in its own spelling. `env` and `app` are valid names; the rest is any text.
struct Reader {
    std::string env{};
    std::string app{};
    std::string cluster{DefaultCluster};
    std::string dataCenter{};
    /// The address that it says it has; empty if it does not say.
    std::string ip{};
    std::string label{};
    /// The address that its request came from.
    std::string source{};
    /// The access key that signed its request; 0 if none did.
    std::int64_t accessKey = 0;
    /// See Instance::name.
    std::string name{};

    const std::string &address() const { return ip.empty() ? source : ip; }
    /// Where to look, in order. The first cluster that has something for the reader supplies all of it.
    QVarLengthArray<std::string_view, 3> clusters() const;
};

/// "NAME/ENV/APP/" in lower case: one app's namespaces of one name, in all the clusters of an environment. The name
/// comes first so that a prefix stands for all who can read a public namespace.
std::string lineOf(std::string_view name, std::string_view env, std::string_view app);

} // namespace leto
