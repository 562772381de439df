#pragma once

#include "core/formats/plan/model_json.h"
#include "core/wire/members.h"

#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>

/// Requests and replies as JSON.
namespace leto::wire {

template<typename Struct>
using MembersOf = boost::describe::describe_members<std::remove_const_t<Struct>, boost::describe::mod_public>;

/// Calls `visit(name, member)` for each member that travels.
template<typename Struct, typename Visit>
void forEachMember(Struct &value, Visit visit)
{
    boost::mp11::mp_for_each<MembersOf<Struct>>(
        [&](auto member) { visit(std::string_view(member.name), value.*member.pointer); });
}

template<typename T>
concept IsOptional = boost::mp11::mp_similar<T, std::optional<int>>::value;
template<typename T>
concept IsVector = boost::mp11::mp_similar<T, std::vector<int>>::value;

/// ISO 8601 in UTC, to the microsecond.
std::string formatTime(Time time);

/// {"rows": [item with "release"], "releases": [stamp]}: who changed a row is given once for each release.
void encodeSnapshot(JsonWriter &json, const Snapshot &snapshot);
/// [stamp with "keys"], or null.
void encodeKeyStamps(JsonWriter &json, const KeyStamps *stamps);

template<typename T>
void encode(JsonWriter &json, const T &value)
{
    if constexpr (requires { writeJson(json, value); }) {
        writeJson(json, value);
    } else if constexpr (std::same_as<T, Item>) {
        writeJson(json, makeItem(value));
    } else if constexpr (std::same_as<T, Snapshot>) {
        encodeSnapshot(json, value);
    } else if constexpr (std::same_as<T, std::shared_ptr<const KeyStamps>>) {
        encodeKeyStamps(json, value.get());
    } else if constexpr (std::same_as<T, Address> || std::same_as<T, Scope> || std::same_as<T, Consent>) {
        json.value(value.toString());
    } else if constexpr (std::same_as<T, Time>) {
        json.value(formatTime(value));
    } else if constexpr (std::is_enum_v<T>) {
        json.value(nameOf(value));
    } else if constexpr (IsOptional<T>) {
        if (value)
            encode(json, *value);
        else
            json.null();
    } else if constexpr (IsVector<T>) {
        json.beginArray();
        for (const auto &element : value)
            encode(json, element);
        json.endArray();
    } else if constexpr (boost::describe::has_describe_members<T>::value) {
        json.beginObject();
        forEachMember(value, [&](std::string_view name, const auto &member) { encode(json.key(name), member); });
        json.endObject();
    } else {
        json.value(value);
    }
}

template<typename T>
std::string toJson(const T &value)
{
    JsonWriter json(JsonStyle::Compact);
    encode(json, value);
    return json.take();
}

/// {"error": {"kind", "message", "conflicts", "findings"}}
std::string encodeError(const Error &error);
int httpStatusOf(ErrorKind kind);

} // namespace leto::wire
