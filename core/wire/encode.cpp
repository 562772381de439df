#include "core/wire/encode.h"

#include <map>

namespace leto::wire {

std::string formatTime(Time time)
{
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss clock(time - day);
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%04d-%02u-%02uT%02d:%02d:%02d.%06dZ", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                  static_cast<int>(clock.hours().count()), static_cast<int>(clock.minutes().count()),
                  static_cast<int>(clock.seconds().count()), static_cast<int>(clock.subseconds().count()));
    return text.data();
}

void encodeSnapshot(JsonWriter &json, const Snapshot &snapshot)
{
    std::map<ReleaseNumber, const Stamp *> stamps;
    json.beginObject().key("rows").beginArray();
    for (const auto &[item, stamp] : snapshot) {
        json.beginObject().member("key", item->key).member("value", item->value.encoded());
        if (!item->comment.empty())
            json.member("comment", item->comment);
        if (item->type != ValueType::String)
            json.member("type", nameOf(item->type));
        if (item->isSecret())
            json.member("secret", true);
        if (!item->path.empty())
            json.member("path", item->path);
        json.member("release", stamp->release).endObject();
        stamps.emplace(stamp->release, stamp.get());
    }
    json.endArray().key("releases").beginArray();
    for (const auto &[release, stamp] : stamps)
        encode(json, *stamp);
    json.endArray().endObject();
}

void encodeKeyStamps(JsonWriter &json, const KeyStamps *stamps)
{
    if (!stamps) {
        json.null();
        return;
    }
    std::map<ReleaseNumber, std::vector<const KeyStamps::value_type *>> byRelease;
    for (const auto &stamped : *stamps)
        byRelease[stamped.second->release].push_back(&stamped);
    json.beginArray();
    for (const auto &[release, keys] : byRelease) {
        const Stamp &stamp = *keys.front()->second;
        json.beginObject().member("release", release).member("author", stamp.author);
        json.member("time", formatTime(stamp.time)).key("keys").beginArray();
        for (const auto *stamped : keys)
            json.value(stamped->first);
        json.endArray().endObject();
    }
    json.endArray();
}

std::string encodeError(const Error &error)
{
    const ErrorBody body{std::string(nameOf(error.kind)), toUtf8(error.message),
                         error.conflicts ? *error.conflicts : std::vector<Conflict>(),
                         error.findings ? *error.findings : std::vector<Finding>()};
    return R"({"error":)" + toJson(body) + '}';
}

int httpStatusOf(ErrorKind kind)
{
    constexpr std::array Statuses{400, 404, 409, 401, 403, 429, 503, 500};
    return Statuses.at(static_cast<std::size_t>(kind));
}

} // namespace leto::wire
