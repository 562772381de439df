#include "core/model/address.h"

#include "core/model/limits.h"

#include <algorithm>
#include <array>

namespace leto {
namespace {

/// The names between slashes, with the default cluster put into a path of three.
Result<std::vector<std::string>> splitPath(std::string_view text, bool allowWildcards)
{
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        if (parts.size() == 4)
            return fail(ErrorKind::Invalid, QObject::tr("%1 has too many parts: write APP/ENV/CLUSTER/NAMESPACE"),
                        inQuotes(text));
        const std::size_t end = std::min(text.find('/', start), text.size());
        const std::string_view part = text.substr(start, end - start);
        if (auto valid = validateName(part); !valid && !(allowWildcards && part == "*"))
            return failAt(inQuotes(text), valid.error());
        parts.emplace_back(part);
        start = end + 1;
    }
    if (parts.size() == 3)
        parts.emplace(parts.begin() + 2, DefaultCluster);
    return parts;
}

struct Suffix {
    std::string_view text;
    DocumentKind kind;
    bool isApollos;
};

const Suffix *findSuffix(std::string_view name)
{
    // Many programs use .conf and .cfg, each for a syntax of its own.
    static constexpr std::array<Suffix, 10> Suffixes{{{".yaml", DocumentKind::Yaml, true},
                                                      {".yml", DocumentKind::Yaml, true},
                                                      {".json", DocumentKind::Json, true},
                                                      {".xml", DocumentKind::Xml, true},
                                                      {".txt", DocumentKind::Text, true},
                                                      {".toml", DocumentKind::Toml, false},
                                                      {".ini", DocumentKind::Ini, false},
                                                      {".env", DocumentKind::Env, false},
                                                      {".conf", DocumentKind::Text, false},
                                                      {".cfg", DocumentKind::Text, false}}};
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos)
        return nullptr;
    const auto *found =
        std::ranges::find_if(Suffixes, [&](const Suffix &suffix) { return sameName(suffix.text, name.substr(dot)); });
    return found == Suffixes.end() ? nullptr : found;
}

} // namespace

std::optional<DocumentKind> documentKindOfName(std::string_view name)
{
    const Suffix *suffix = findSuffix(name);
    return suffix ? std::optional(suffix->kind) : std::nullopt;
}

Result<> validateName(std::string_view name)
{
    const auto allowed = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.'
            || c == '-';
    };
    if (name.empty())
        return fail(ErrorKind::Invalid, QObject::tr("a name cannot be empty"));
    if (name == "*")
        return fail(ErrorKind::Invalid, QObject::tr("this takes a name, and no pattern with *"));
    if (name == "." || name == "..")
        return fail(ErrorKind::Invalid, QObject::tr("%1 cannot be a name"), inQuotes(name));
    if (!std::ranges::all_of(name, allowed))
        return fail(ErrorKind::Invalid, QObject::tr("the name %1 may hold only A-Z, a-z, 0-9, _, . and -"),
                    inQuotes(name));
    if (name.size() > limits::NameCharacters)
        return fail(ErrorKind::Invalid, QObject::tr("a name may have at most %1 characters"), limits::NameCharacters);
    return {};
}

Result<Address> Address::parse(std::string_view text)
{
    LETO_TRY(parts, splitPath(text, false));
    if (parts.size() < 2)
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 is not an address: write APP/ENV, APP/ENV/NAMESPACE or APP/ENV/CLUSTER/NAMESPACE"),
                    inQuotes(text));
    if (parts.size() == 2)
        return Address{parts[0], parts[1]};
    return Address{parts[0], parts[1], parts[2], parts[3]};
}

std::string Address::toString() const
{
    return app + '/' + env + '/' + cluster + '/' + name;
}

std::string Address::toShortString() const
{
    return sameName(cluster, DefaultCluster) ? app + '/' + env + '/' + name : toString();
}

std::optional<DocumentKind> Address::documentKind(DocumentForm form) const
{
    const Suffix *suffix = findSuffix(name);
    return suffix && (suffix->isApollos || form.isChosen) ? std::optional(suffix->kind) : std::nullopt;
}

bool operator==(const Address &a, const Address &b)
{
    return sameName(a.name, b.name) && sameName(a.app, b.app) && sameName(a.env, b.env)
        && sameName(a.cluster, b.cluster);
}

Result<Scope> Scope::parse(std::string_view text)
{
    if (text.empty() || text == "*")
        return Scope{};
    if (text.ends_with('/'))
        text.remove_suffix(1);
    LETO_TRY(parts, splitPath(text, true));
    return Scope{std::move(parts)};
}

Result<Scope> Scope::parsePattern(std::string_view text)
{
    LETO_TRY(parts, splitPath(text, true));
    if (parts.size() < 2)
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 is not a pattern of addresses: write one like */prod or shop/*/application"),
                    inQuotes(text));
    return parts.size() == 2 ? of({parts[0], parts[1]}) : Scope{std::move(parts)};
}

Scope Scope::of(const Address &address)
{
    return {{address.app, address.env, address.cluster, address.name}};
}

bool Scope::contains(const Address &address) const
{
    const std::array<std::string_view, 4> names{address.app, address.env, address.cluster, address.name};
    return parts.size() <= names.size()
        && std::equal(parts.begin(), parts.end(), names.begin(),
                      [](std::string_view part, std::string_view name) { return part == "*" || sameName(part, name); });
}

Address Scope::carryOver(Address address) const
{
    const std::array names{&address.app, &address.env, &address.cluster, &address.name};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i] != "*")
            *names.at(i) = parts[i];
    }
    return address;
}

bool Scope::covers(const Scope &inner) const
{
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i] != "*" && (i >= inner.parts.size() || !sameName(parts[i], inner.parts[i])))
            return false;
    }
    return true;
}

std::optional<Scope> Scope::intersection(const Scope &other) const
{
    Scope both = *this;
    both.parts.resize(std::max(parts.size(), other.parts.size()), "*");
    for (std::size_t i = 0; i < other.parts.size(); ++i) {
        if (both.parts[i] == "*")
            both.parts[i] = other.parts[i];
        else if (other.parts[i] != "*" && !sameName(both.parts[i], other.parts[i]))
            return std::nullopt;
    }
    return both;
}

std::optional<std::string_view> Scope::app() const
{
    return parts.empty() || parts[0] == "*" ? std::nullopt : std::optional<std::string_view>(parts[0]);
}

std::string Scope::toString() const
{
    std::string text;
    for (const std::string &part : parts)
        text += (text.empty() ? "" : "/") + part;
    return text.empty() ? "*" : text;
}

} // namespace leto
