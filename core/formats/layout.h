#pragma once

#include "core/model/records/catalog.h"

#include <memory>

namespace leto {

/// Maps the files of a folder to addresses, and back. Here the last part of an address is a file's name, such as
/// "db.properties"; folder.h turns that into a namespace.
class Layout {
public:
    /// What a file's place can depend on besides its own path.
    struct Surroundings {
        /// Sorted.
        const QStringList &files;
        const Catalog &catalog;
    };

    static constexpr std::array<std::string_view, 3> Names{"spring", "helm", "tree"};

    /// One of Names, or a pattern of {app}, {env}, {cluster} and {namespace}. A pattern without {app} is for `app`.
    static Result<std::shared_ptr<const Layout>> parse(std::string_view text, std::optional<std::string_view> app = {});
    /// [ENV/][CLUSTER/]FILE, for the scope APP or APP/ENV.
    static Result<std::shared_ptr<const Layout>> ofScope(const Scope &scope);
    /// As parse(). For an empty text, ofScope() where that fits, and otherwise "tree".
    static Result<std::shared_ptr<const Layout>> forExport(std::string_view text, const Scope &scope);
    /// The one of Names that these files follow; nothing if that is not clear.
    static std::optional<std::string_view> recognise(const Surroundings &surroundings);

    Layout() = default;
    virtual ~Layout() = default;
    Q_DISABLE_COPY_MOVE(Layout)

    /// How many folders deep a file can be.
    virtual std::size_t depth() const = 0;
    /// Nothing if the layout has no place for the file. The names are not checked.
    virtual Result<std::optional<Address>> addressOf(const QString &path, const Surroundings &surroundings) const = 0;
    /// Nothing if the layout has no place for it.
    virtual std::optional<QString> pathOf(const Address &address) const = 0;
};

/// One of the catalog's, or a usual one.
bool isEnvironmentName(std::string_view name, const Catalog &catalog);

} // namespace leto
