#pragma once

#include "core/model/change/audience.h"

#include <boost/json/object.hpp>

/// Apollo's Open API, translated into calls to Leto's service.
namespace leto::openapi {

/// The members of a body, or the parameters of a path and query, read as leniently as Apollo reads them: null counts
/// as absent, and unknown members are ignored. An error names the member.
class Fields {
public:
    Fields() = default;
    explicit Fields(boost::json::object members) : m_members(std::move(members)) {}
    static Result<Fields> parse(std::string_view json);

    Fields with(std::string_view name, std::string_view text) const;

    bool has(std::string_view name) const { return find(name) != nullptr; }
    /// Exact; empty if absent.
    Result<std::string> text(std::string_view name) const;
    /// A short text, such as a title.
    Result<std::string> label(std::string_view name) const;
    /// A label that is not blank.
    Result<std::string> required(std::string_view name) const;
    /// A valid name of an app, environment, cluster or namespace.
    Result<std::string> name(std::string_view name) const;
    Result<bool> flag(std::string_view name, bool absent) const;
    /// From 0.
    Result<std::int64_t> number(std::string_view name, std::int64_t absent) const;
    Result<Fields> object(std::string_view name) const;
    Result<std::vector<std::string>> texts(std::string_view name) const;
    /// The rules in `ruleItems`.
    Result<Audience> audience() const;

private:
    const boost::json::value *find(std::string_view name) const;

    boost::json::object m_members;
};

} // namespace leto::openapi
