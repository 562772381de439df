#pragma once

#include "core/compare/namesakes.h"
#include "core/model/clock.h"

#include <QVariantMap>

namespace leto {

enum class ColumnKind { Namespace, Release, File, Connection, Moment };

template<>
struct EnumNames<ColumnKind> {
    static constexpr std::array<std::string_view, 5> values{"namespace", "release", "file", "connection", "moment"};
};

/// Where a column of a comparison comes from. It holds no credential, so it can be saved with the window's settings.
struct ColumnSpec {
    ColumnKind kind = ColumnKind::Namespace;
    /// For a file, the namespace that it is read as.
    Address address{};
    ReleaseNumber release = 0;
    /// The path of a file, or the store or server of another connection.
    QString location{};
    /// If set, the column is this section of a document alone: a profile or a number.
    std::string section{};
    Time time{};
    /// Of a git connection: a branch or tag in place of its own.
    QString branch{};

    /// In full, for exports and messages.
    QString label() const;
    /// Without what it shares with `home`, the namespace that the comparison is about: "prod", "prod/north", "prod@3".
    QString shortLabel(const Address &home) const;

    QVariantMap save() const;
    static std::optional<ColumnSpec> restore(const QVariantMap &saved);

    bool operator==(const ColumnSpec &) const = default;
};

} // namespace leto
