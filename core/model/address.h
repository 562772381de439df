#pragma once

#include "core/model/result.h"

#include <string>
#include <vector>

namespace leto {

/// Where a file goes that has no environment in its name.
inline constexpr std::string_view DefaultEnvironment = "default";
inline constexpr std::string_view DefaultCluster = "default";
inline constexpr std::string_view DefaultNamespace = "application";
/// The key under which a document namespace holds its text.
inline constexpr std::string_view DocumentKey = "content";

/// Properties is for files alone: a namespace of that format is a table.
enum class DocumentKind { Yaml, Json, Xml, Text, Toml, Ini, Env, Properties };

/// The kind of document that a namespace of this name is, or can be.
std::optional<DocumentKind> documentKindOfName(std::string_view name);

/// What is stored with a namespace about being a document.
struct DocumentForm {
    /// Its suffix is one of those that Apollo does not have, and it was made from a file.
    bool isChosen = false;
    /// As an override it is laid over the public document by key. If not, it replaces the whole text, as in Apollo.
    bool layersByKey = false;

    bool operator==(const DocumentForm &) const = default;
};

/// Checks the name of an app, environment, cluster or namespace.
Result<> validateName(std::string_view name);

/// Names one namespace. Addresses are equal when they differ only in letter case.
struct Address {
    std::string app;
    std::string env;
    std::string cluster{DefaultCluster};
    std::string name{DefaultNamespace};

    /// Reads APP/ENV, APP/ENV/NAMESPACE or APP/ENV/CLUSTER/NAMESPACE.
    static Result<Address> parse(std::string_view text);

    /// All four parts.
    std::string toString() const;
    /// Without the cluster when that is the default one. parse() reads both forms.
    std::string toShortString() const;
    /// Set if a namespace of that form at this address is a document. Apollo's suffixes always make one. Prefer the
    /// documentKind() of a NamespaceInfo or an ItemChangeSet, which know their form.
    std::optional<DocumentKind> documentKind(DocumentForm form = {}) const;

    friend bool operator==(const Address &a, const Address &b);
};

/// A set of namespaces: those whose address starts with the parts. A part "*" matches any name.
struct Scope {
    /// App, environment, cluster and namespace, or the first few. Empty for everything.
    std::vector<std::string> parts;

    /// Reads "", "*", APP, APP/ENV (the whole environment) or an address of three or four parts.
    static Result<Scope> parse(std::string_view text);
    static Scope of(const Address &address);
    /// Reads an address in which any part may be "*". Its short forms are an address's: */prod is
    /// */prod/default/application.
    static Result<Scope> parsePattern(std::string_view text);
    static bool isPattern(std::string_view text) { return text.find('*') != std::string_view::npos; }

    bool contains(const Address &address) const;
    /// The address with the names that this scope gives in place of its own: */prod makes shop/dev/db shop/prod/db.
    Address carryOver(Address address) const;
    /// Whether every address of `inner`, present or future, is in this scope.
    bool covers(const Scope &inner) const;
    /// The addresses that are in both, or nothing if there can be none.
    std::optional<Scope> intersection(const Scope &other) const;
    /// The app that it names, or nothing if it is for every app.
    std::optional<std::string_view> app() const;
    std::string toString() const;

    /// The same addresses, however they are written.
    friend bool operator==(const Scope &a, const Scope &b) { return a.covers(b) && b.covers(a); }
};

} // namespace leto
