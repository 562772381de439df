#pragma once

#include "core/wire/encode.h"

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/value.hpp>

namespace leto::wire {

/// A request with a member that Leto does not know may hold a typing mistake; a reply may come from a newer server.
enum class Strictness { Request, Reply };

/// Keeps the nesting limit. An error names the place.
Result<boost::json::value>
parseJson(std::string_view text,
          boost::json::storage_ptr storage = boost::json::make_shared_resource<boost::json::monotonic_resource>());

// Numbers and flags are also taken as text, which is how a path or a query holds them.
Result<> decodeLeaf(const boost::json::value &json, std::string &text);
Result<> decodeLeaf(const boost::json::value &json, bool &flag);
Result<> decodeLeaf(const boost::json::value &json, int &number);
Result<> decodeLeaf(const boost::json::value &json, std::int64_t &number);
Result<> decodeLeaf(const boost::json::value &json, std::size_t &count);
Result<> decodeLeaf(const boost::json::value &json, Time &time);
Result<> decodeLeaf(const boost::json::value &json, Address &address);
Result<> decodeLeaf(const boost::json::value &json, Scope &scope);
Result<> decodeLeaf(const boost::json::value &json, Consent &consent);
Result<> decodeLeaf(const boost::json::value &json, Item &item);
Result<> decodeLeaf(const boost::json::value &json, ItemPtr &item);
Result<> decodeLeaf(const boost::json::value &json, Snapshot &snapshot);
Result<> decodeLeaf(const boost::json::value &json, std::shared_ptr<const KeyStamps> &stamps);
Result<> decodeLeaf(const boost::json::value &json, Entry &entry);
Result<> decodeLeaf(const boost::json::value &json, ItemChangeSet &set);
Result<> decodeLeaf(const boost::json::value &json, Change &change);

/// The index of the word that `json` holds.
Result<std::size_t> decodeWord(const boost::json::value &json, std::span<const std::string_view> words);

/// One member of a struct, with its type erased so that the walk over an object is compiled once.
struct MemberDecoder {
    std::string_view name;
    /// No default would be safe for a word, a scope or a list.
    bool required;
    void *target;
    Result<> (*decode)(const boost::json::value &json, void *target, Strictness strictness);
};
Result<> decodeObject(const boost::json::value &json, std::span<const MemberDecoder> members, Strictness strictness);

template<typename T>
Result<> decode(const boost::json::value &json, T &value, Strictness strictness)
{
    if constexpr (requires { decodeLeaf(json, value); }) {
        return decodeLeaf(json, value);
    } else if constexpr (std::is_enum_v<T>) {
        LETO_TRY(index, decodeWord(json, EnumNames<T>::values));
        value = static_cast<T>(index);
        return {};
    } else if constexpr (IsOptional<T>) {
        return json.is_null() ? Result<>() : decode(json, value.emplace(), strictness);
    } else if constexpr (IsVector<T>) {
        if (!json.is_array())
            return fail(ErrorKind::Invalid, QObject::tr("expected an array"));
        for (const boost::json::value &element : json.get_array())
            LETO_CHECK(decode(element, value.emplace_back(), strictness));
        return {};
    } else {
        std::array<MemberDecoder, boost::mp11::mp_size<MembersOf<T>>::value> members{};
        auto next = members.begin();
        forEachMember(value, [&]<typename Member>(std::string_view name, Member &member) {
            *next++ = {name, std::is_enum_v<Member> || std::same_as<Member, Scope> || IsVector<Member>, &member,
                       [](const boost::json::value &part, void *target, Strictness how) {
                           return decode(part, *static_cast<Member *>(target), how);
                       }};
        });
        return decodeObject(json, members, strictness);
    }
}

/// Reads the body of a successful reply.
template<typename T>
Result<T> decodeReply(std::string_view body)
{
    if constexpr (std::is_void_v<T>) {
        return {};
    } else {
        // Memory that the values do not own spares each of them an atomic reference count.
        boost::json::monotonic_resource memory;
        LETO_TRY(json, parseJson(body, &memory));
        T value{};
        LETO_CHECK(decode(json, value, Strictness::Reply));
        return value;
    }
}

/// Nothing if the body is not one of Leto's errors.
std::optional<Error> decodeError(std::string_view body);

} // namespace leto::wire
