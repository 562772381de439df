#include "core/wire/binding.h"

namespace leto::wire {
namespace {

/// Removes and returns what precedes the first separator, or all.
std::string_view takeUntil(std::string_view &text, char separator)
{
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

QByteArray bytesOf(std::string_view text)
{
    return {text.data(), std::ssize(text)};
}

/// A JSON scalar as a path or query holds it.
std::string toUrlText(const std::string &json)
{
    const Result<boost::json::value> value = parseJson(json);
    const std::string_view text = value && value->is_string() ? std::string_view(value->get_string()) : json;
    return bytesOf(text).toPercentEncoding().toStdString();
}

} // namespace

std::optional<Parameters> matchPath(std::string_view pattern, std::string_view path)
{
    Parameters parameters;
    while (!pattern.empty() && !path.empty()) {
        const std::string_view wanted = takeUntil(pattern, '/');
        const std::string_view given = takeUntil(path, '/');
        if (wanted.starts_with('{'))
            parameters.emplace_back(wanted.substr(1, wanted.size() - 2), bytesOf(given).percentDecoded().toStdString());
        else if (wanted != given)
            return std::nullopt;
    }
    return pattern.empty() && path.empty() ? std::optional(std::move(parameters)) : std::nullopt;
}

Parameters parseQuery(std::string_view query)
{
    const auto decoded = [](std::string_view text) {
        return bytesOf(text).replace('+', ' ').percentDecoded().toStdString();
    };
    Parameters parameters;
    while (!query.empty()) {
        std::string_view pair = takeUntil(query, '&');
        if (const std::string_view name = takeUntil(pair, '='); !name.empty())
            parameters.emplace_back(decoded(name), decoded(pair));
    }
    return parameters;
}

HttpForm distributeMembers(const Route &route, const Parameters &members, std::optional<std::string> plan)
{
    const bool hasJsonBody = !plan && (route.method == "POST" || route.method == "PUT");
    std::string path = std::string(Prefix).append(route.path);
    std::string query;
    JsonWriter body(JsonStyle::Compact);
    body.beginObject();
    for (const auto &[name, json] : members) {
        if (const std::size_t place = path.find('{' + name + '}'); place != std::string::npos)
            path.replace(place, name.size() + 2, toUrlText(json));
        else if (hasJsonBody)
            body.key(name).raw(json);
        else if (json != "null")
            query += (query.empty() ? '?' : '&') + name + '=' + toUrlText(json);
    }
    return {route.method, path + query, hasJsonBody ? body.endObject().take() : std::move(plan).value_or("")};
}

Result<boost::json::value> gatherMembers(const Parameters &parameters, std::string_view body)
{

    LETO_TRY(members, body.empty() ? Result<boost::json::value>(boost::json::object()) : parseJson(body));
    if (!members.is_object())
        return fail(ErrorKind::Invalid, QObject::tr("The body must be a JSON object"));
    for (const auto &[name, value] : parameters) {
        if (!members.get_object().emplace(name, value).second)
            return fail(ErrorKind::Invalid, QObject::tr("%1 is given twice"), inQuotes(name));
    }
    return std::move(members);
}

} // namespace leto::wire
