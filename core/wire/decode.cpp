#include "core/wire/decode.h"

#include "core/formats/plan/plan.h"
#include "core/model/limits.h"
#include "core/text/json_reader.h"

#include <QDateTime>

#include <boost/json/parser.hpp>
#include <boost/json/serialize.hpp>

#include <charconv>

namespace leto::wire {
namespace {

Failure expected(const QString &what)
{
    return fail(ErrorKind::Invalid, QObject::tr("expected %1"), what);
}

template<typename Number>
Result<> decodeNumber(const boost::json::value &json, Number &number)
{
    if (const boost::json::string *text = json.if_string()) {
        const auto [end, error] = std::from_chars(text->begin(), text->end(), number);
        if (error == std::errc() && end == text->end())
            return {};
    } else {
        boost::json::error_code error;
        number = json.to_number<Number>(error);
        if (!error)
            return {};
    }
    return expected(QObject::tr("a whole number"));
}

template<typename T>
Result<> assign(T &target, Result<T> read)
{
    if (!read)
        return Failure(read.error());
    target = std::move(*read);
    return {};
}

struct WireRow {
    std::string key;
    std::string value;
    std::string comment;
    ValueType type = ValueType::String;
    bool secret = false;
    std::string path;
    ReleaseNumber release = 0;

    Item takeItem()
    {
        return {std::move(key), Value::decode(std::move(value), secret), std::move(comment), type, std::move(path)};
    }
};
BOOST_DESCRIBE_STRUCT(WireRow, (), (key, value, comment, type, secret, path, release))

/// A snapshot without its rows, which are taken one at a time.
struct WireSnapshot {
    std::vector<Stamp> releases;
};
BOOST_DESCRIBE_STRUCT(WireSnapshot, (), (releases))

struct WireKeyStamp {
    ReleaseNumber release = 0;
    std::string author;
    Time time;
    std::vector<std::string> keys;
};
BOOST_DESCRIBE_STRUCT(WireKeyStamp, (), (release, author, time, keys))

struct ErrorReply {
    std::optional<ErrorBody> error;
};
BOOST_DESCRIBE_STRUCT(ErrorReply, (), (error))

/// Enough for a million items twice over. Parsed, a value takes many times the two bytes that it can be written in.
constexpr std::size_t MostJsonValues = 16'000'000;

bool hasTooManyValues(std::string_view json)
{
    if (json.size() <= MostJsonValues)
        return false;
    std::size_t values = 0;
    for (std::size_t i = 0; i < json.size(); ++i) {
        if (json[i] == '"')
            i = closingQuoteOf(json, i);
        else if (json[i] == ',' || json[i] == '[' || json[i] == '{')
            ++values;
    }
    return values > MostJsonValues;
}

} // namespace

Result<boost::json::value> parseJson(std::string_view text, boost::json::storage_ptr storage)
{
    if (hasTooManyValues(text))
        return fail(ErrorKind::Invalid, QObject::tr("The body holds more than %1 JSON values"), MostJsonValues);
    boost::json::parse_options options;
    options.max_depth = limits::Nesting;
    boost::json::parser parser({}, options);
    parser.reset(std::move(storage));
    boost::json::error_code error;
    const std::size_t used = parser.write(text.data(), text.size(), error);
    if (error)
        return fail(ErrorKind::Invalid, QObject::tr("The JSON is malformed at byte %1: %2"), used + 1, error.message());
    return parser.release();
}

Result<> decodeLeaf(const boost::json::value &json, std::string &text)
{
    if (!json.is_string())
        return expected(QObject::tr("a string"));
    text.assign(json.get_string().data(), json.get_string().size());
    return {};
}

Result<> decodeLeaf(const boost::json::value &json, bool &flag)
{
    flag = json == true || json == "true";
    return flag || json == false || json == "false" ? Result<>() : expected(QObject::tr("true or false"));
}

Result<> decodeLeaf(const boost::json::value &json, int &number)
{
    return decodeNumber(json, number);
}

Result<> decodeLeaf(const boost::json::value &json, std::int64_t &number)
{
    return decodeNumber(json, number);
}

Result<> decodeLeaf(const boost::json::value &json, std::size_t &count)
{
    return decodeNumber(json, count);
}

Result<> decodeLeaf(const boost::json::value &json, Time &time)
{
    std::string text;
    LETO_CHECK(decodeLeaf(json, text));
    // QDateTime keeps milliseconds only, so the fraction is read apart.
    const QString written = toQString(text);
    const QDateTime seconds = QDateTime::fromString(written.left(19) + u'Z', Qt::ISODate);
    if (!seconds.isValid() || !written.endsWith(u'Z'))
        return expected(QObject::tr("a time in UTC, such as 2027-01-02T08:00:00Z"));
    const QString fraction = written.chopped(1).mid(20).leftJustified(6, u'0', true);
    time = Time(std::chrono::seconds(seconds.toSecsSinceEpoch()) + std::chrono::microseconds(fraction.toInt()));
    return {};
}

Result<> decodeLeaf(const boost::json::value &json, Address &address)
{
    std::string text;
    LETO_CHECK(decodeLeaf(json, text));
    return assign(address, Address::parse(text));
}

Result<> decodeLeaf(const boost::json::value &json, Scope &scope)
{
    std::string text;
    LETO_CHECK(decodeLeaf(json, text));
    return text.empty() ? expected(QObject::tr("a scope; write * for everything")) : assign(scope, Scope::parse(text));
}

Result<> decodeLeaf(const boost::json::value &json, Consent &consent)
{
    std::string text;
    LETO_CHECK(decodeLeaf(json, text));
    return assign(consent, Consent::parse(text));
}

Result<> decodeLeaf(const boost::json::value &json, Item &item)
{
    WireRow row;
    LETO_CHECK(decode(json, row, Strictness::Reply));
    item = row.takeItem();
    return {};
}

Result<> decodeLeaf(const boost::json::value &json, ItemPtr &item)
{
    std::optional<Item> content;
    LETO_CHECK(decode(json, content, Strictness::Reply));
    item = content ? makeItem(std::move(*content)) : nullptr;
    return {};
}

Result<> decodeLeaf(const boost::json::value &json, Snapshot &snapshot)
{
    WireSnapshot content;
    LETO_CHECK(decode(json, content, Strictness::Reply));
    std::unordered_map<ReleaseNumber, StampPtr> stamps;
    for (const Stamp &stamp : content.releases)
        stamps[stamp.release] = std::make_shared<const Stamp>(stamp);
    const boost::json::value *rows = json.get_object().if_contains("rows");
    if (!rows || !rows->is_array())
        return fail(ErrorKind::Invalid, QObject::tr("expected an array"));
    for (const boost::json::value &given : rows->get_array()) {
        WireRow row;
        LETO_CHECK(decode(given, row, Strictness::Reply));
        snapshot.put({makeItem(row.takeItem()), stamps[row.release]});
    }
    return {};
}

Result<> decodeLeaf(const boost::json::value &json, std::shared_ptr<const KeyStamps> &stamps)
{
    if (json.is_null())
        return {};
    std::vector<WireKeyStamp> releases;
    LETO_CHECK(decode(json, releases, Strictness::Reply));
    KeyStamps byKey;
    for (WireKeyStamp &given : releases) {
        const auto stamp = std::make_shared<const Stamp>(Stamp{given.release, std::move(given.author), given.time});
        for (std::string &key : given.keys)
            byKey.emplace(std::move(key), stamp);
    }
    stamps = std::make_shared<const KeyStamps>(std::move(byKey));
    return {};
}

// An entry and a change set travel as they stand in a plan, so each is wrapped in one for the plan's reader.
Result<> decodeLeaf(const boost::json::value &json, Entry &entry)
{
    ItemChangeSet set;
    LETO_CHECK(decodeLeaf(
        boost::json::object{{"address", "a/b"}, {"action", "edit"}, {"entries", boost::json::array(1, json)}}, set));
    entry = std::move(set.entries.front());
    return {};
}

Result<> decodeLeaf(const boost::json::value &json, ItemChangeSet &set)
{
    LETO_TRY(change, readPlan(R"({"letoplan":1,"id":"","namespaces":[)" + boost::json::serialize(json) + "]}"));
    set = std::move(change.sets.front());
    return {};
}

Result<> decodeLeaf(const boost::json::value &json, Change &change)
{
    return assign(change, readPlan(boost::json::serialize(json)));
}

Result<std::size_t> decodeWord(const boost::json::value &json, std::span<const std::string_view> words)
{
    std::string text;
    LETO_CHECK(decodeLeaf(json, text));
    if (const auto found = std::ranges::find(words, text); found != words.end())
        return static_cast<std::size_t>(found - words.begin());
    QStringList choices;
    for (const std::string_view word : words)
        choices.append(toQString(word));
    return expected(fill(QObject::tr("one of %1"), choices.join(u", ")));
}

Result<> decodeObject(const boost::json::value &json, std::span<const MemberDecoder> members, Strictness strictness)
{
    if (!json.is_object())
        return expected(QObject::tr("an object"));
    for (const auto &given : json.get_object()) {
        const std::string_view name(given.key().data(), given.key().size());
        const auto member = std::ranges::find(members, name, &MemberDecoder::name);
        if (member == members.end() && strictness == Strictness::Request)
            return fail(ErrorKind::Invalid, QObject::tr("%1 is not known here"), inQuotes(name));
        if (member == members.end())
            continue;
        if (auto decoded = member->decode(given.value(), member->target, strictness); !decoded)
            return failAt(inQuotes(name), decoded.error());
    }
    for (const MemberDecoder &member : members) {
        if (strictness == Strictness::Request && member.required && !json.get_object().contains(member.name))
            return fail(ErrorKind::Invalid, QObject::tr("%1 is missing"), inQuotes(member.name));
    }
    return {};
}

std::optional<Error> decodeError(std::string_view body)
{
    Result<ErrorReply> reply = decodeReply<ErrorReply>(body);
    const auto kind = reply && reply->error ? fromName<ErrorKind>(reply->error->kind) : std::nullopt;
    if (!kind)
        return std::nullopt;
    Error error{*kind, printable(reply->error->message)};
    if (!reply->error->conflicts.empty())
        error.conflicts = std::make_shared<const std::vector<Conflict>>(std::move(reply->error->conflicts));
    if (!reply->error->findings.empty())
        error.findings = std::make_shared<const std::vector<Finding>>(std::move(reply->error->findings));
    return error;
}

} // namespace leto::wire
