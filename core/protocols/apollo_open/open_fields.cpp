#include "core/protocols/apollo_open/open_fields.h"

#include "core/model/change/validate.h"
#include "core/text/json_reader.h"
#include "core/wire/decode.h"

namespace leto::openapi {
namespace {

Result<Fields> fieldsOf(const boost::json::value &json, std::string_view name)
{
    if (!json.is_object())
        return fail(ErrorKind::Invalid, QObject::tr("%1 must be a JSON object"), name);
    return Fields(json.get_object());
}

/// Apollo takes a number for the text that it is written as. A parsed fraction has lost that.
class NumberSpeller final : public JsonHandler {
public:
    explicit NumberSpeller(boost::json::object &members) : m_members(members) {}

    Result<> handle(JsonToken token, std::string_view text) override
    {
        m_depth += token == JsonToken::BeginObject || token == JsonToken::BeginArray ? 1
            : token == JsonToken::End                                                ? -1
                                                                                     : 0;
        if (m_depth == 1 && token == JsonToken::Key)
            m_name = text;
        else if (m_depth == 1 && token == JsonToken::Number && m_name == "value")
            m_members["value"] = text;
        return {};
    }

private:
    boost::json::object &m_members;
    int m_depth = 0;
    std::string m_name;
};

} // namespace

Result<Fields> Fields::parse(std::string_view json)
{
    if (json.empty())
        return Fields();
    LETO_TRY(value, wire::parseJson(json));
    if (value.is_null())
        return Fields();
    if (!value.is_object())
        return fail(ErrorKind::Invalid, QObject::tr("The body must be a JSON object"));
    if (const boost::json::value *given = value.get_object().if_contains("value"); given && given->is_number()) {
        NumberSpeller speller(value.get_object());
        readJson(json, JsonDialect::Strict, speller);
    }
    return Fields(std::move(value.get_object()));
}

Fields Fields::with(std::string_view name, std::string_view text) const
{
    Fields fields = *this;
    fields.m_members[name] = text;
    return fields;
}

const boost::json::value *Fields::find(std::string_view name) const
{
    const boost::json::value *value = m_members.if_contains(name);
    return value && !value->is_null() ? value : nullptr;
}

Result<std::string> Fields::text(std::string_view name) const
{
    const boost::json::value *value = find(name);
    if (!value)
        return std::string();
    if (value->is_string())
        return std::string(std::string_view(value->get_string()));
    if (value->is_int64())
        return std::to_string(value->get_int64());
    if (value->is_bool())
        return std::string(value->get_bool() ? "true" : "false");
    return fail(ErrorKind::Invalid, QObject::tr("%1 must be a string"), name);
}

Result<std::string> Fields::label(std::string_view name) const
{
    LETO_TRY(given, text(name));
    LETO_CHECK(validateLabel(toQString(name), given));
    return std::move(given);
}

Result<std::string> Fields::required(std::string_view name) const
{
    LETO_TRY(given, label(name));
    if (toQString(given).trimmed().isEmpty())
        return fail(ErrorKind::Invalid, QObject::tr("%1 is missing or empty"), name);
    return std::move(given);
}

Result<std::string> Fields::name(std::string_view name) const
{
    LETO_TRY(given, text(name));
    if (const Result<> valid = validateName(given); !valid)
        return failAt(toQString(name), valid.error());
    return std::move(given);
}

Result<bool> Fields::flag(std::string_view name, bool absent) const
{
    LETO_TRY(given, text(name));
    if (given.empty())
        return absent;
    if (!sameName(given, "true") && !sameName(given, "false"))
        return fail(ErrorKind::Invalid, QObject::tr("%1 must be true or false"), name);
    return sameName(given, "true");
}

Result<std::int64_t> Fields::number(std::string_view name, std::int64_t absent) const
{
    std::int64_t given = absent;
    if (const boost::json::value *value = find(name); value && (!wire::decodeLeaf(*value, given) || given < 0))
        return fail(ErrorKind::Invalid, QObject::tr("%1 must be a whole number, 0 or more"), name);
    return given;
}

Result<Fields> Fields::object(std::string_view name) const
{
    const boost::json::value *value = find(name);
    return fieldsOf(value ? *value : boost::json::value(), name);
}

Result<std::vector<std::string>> Fields::texts(std::string_view name) const
{
    std::vector<std::string> given;
    if (const boost::json::value *value = find(name); value && !wire::decode(*value, given, wire::Strictness::Reply))
        return fail(ErrorKind::Invalid, QObject::tr("%1 must be an array of strings"), name);
    return given;
}

Result<Audience> Fields::audience() const
{
    const boost::json::value *items = find("ruleItems");
    if (!items || !items->is_array())
        return fail(ErrorKind::Invalid, QObject::tr("ruleItems must be an array"));
    Audience rules;
    for (const boost::json::value &item : items->get_array()) {
        LETO_TRY(rule, fieldsOf(item, "ruleItems[]"));
        LETO_TRY(app, rule.text("clientAppId"));
        LETO_TRY(ips, rule.texts("clientIpList"));
        LETO_TRY(labels, rule.texts("clientLabelList"));
        LETO_TRY(percent, rule.number("clientPercent", 0));
        LETO_TRY(labelPercent, rule.number("clientLabelPercent", 0));
        rules.push_back({std::move(app), std::move(ips), std::move(labels), percent, labelPercent});
    }
    return rules;
}

} // namespace leto::openapi
