#include "app/cli/applications/kept_copy.h"

#include "core/formats/files.h"
#include "core/formats/json/json_writer.h"
#include "core/wire/decode.h"

namespace leto::cli {
namespace {

constexpr int KeptCopyVersion = 1;

struct KeptContent {
    std::string source;
    Variables variables;
};

Result<KeptContent> readKeptCopy(const QString &path)
{
    LETO_TRY(bytes, readFile(path));
    const auto foreign = [&] {
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a copy that \"letoctl run\" has kept"),
                    displayPath(path));
    };
    const Result<boost::json::value> json = wire::parseJson(bytes);
    const auto member = [&](std::string_view name) {
        return json && json->is_object() ? json->get_object().if_contains(name) : nullptr;
    };
    const boost::json::value *version = member("letoKeptCopy");
    const boost::json::value *source = member("source");
    const boost::json::value *variables = member("variables");
    KeptContent content;
    if (!version || *version != KeptCopyVersion || !source || !wire::decodeLeaf(*source, content.source) || !variables
        || !variables->is_object())
        return foreign();
    for (const auto &variable : variables->get_object()) {
        if (!wire::decodeLeaf(variable.value(), content.variables[std::string(variable.key())]))
            return foreign();
    }
    return content;
}

} // namespace

Result<> KeptCopy::save(const Variables &variables) const
{
    if (!isYetToBeMade(m_path)) {
        LETO_TRY(old, readKeptCopy(m_path));
        if (old.source == m_source && old.variables == variables)
            return {};
    }
    JsonWriter json(JsonStyle::Pretty);
    json.beginObject().member("letoKeptCopy", KeptCopyVersion).member("source", m_source);
    json.key("variables").beginObject();
    for (const auto &[name, value] : variables)
        json.member(name, value);
    return writeFile(m_path, json.endObject().endObject().take(), FileAccess::OwnerOnly);
}

Result<Variables> KeptCopy::load() const
{
    LETO_TRY(content, readKeptCopy(m_path));
    if (content.source != m_source)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is a copy of %2, not of %3"), displayPath(m_path),
                    inQuotes(content.source), inQuotes(m_source));
    return std::move(content.variables);
}

} // namespace leto::cli
