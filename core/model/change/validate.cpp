#include "core/model/change/validate.h"

#include "core/model/items/secret_text.h"
#include "core/model/limits.h"

#include <QRegularExpression>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <set>

namespace leto {
namespace {

/// Accepts every event, so that the parser only checks syntax.
// NOLINTBEGIN(readability-identifier-naming): Boost.JSON fixes these names.
struct JsonSyntaxOnly {
    static constexpr std::size_t max_object_size = -1, max_array_size = -1, max_key_size = -1, max_string_size = -1;
    static bool on_document_begin(auto &&...) { return true; }
    static bool on_document_end(auto &&...) { return true; }
    static bool on_object_begin(auto &&...) { return true; }
    static bool on_object_end(auto &&...) { return true; }
    static bool on_array_begin(auto &&...) { return true; }
    static bool on_array_end(auto &&...) { return true; }
    static bool on_key_part(boost::json::string_view, std::size_t, auto &) { return true; }
    static bool on_key(boost::json::string_view, std::size_t, auto &) { return true; }
    static bool on_string_part(boost::json::string_view, std::size_t, auto &) { return true; }
    static bool on_string(boost::json::string_view, std::size_t, auto &) { return true; }
    static bool on_number_part(boost::json::string_view, auto &) { return true; }
    static bool on_int64(auto, boost::json::string_view, auto &) { return true; }
    static bool on_uint64(auto, boost::json::string_view, auto &) { return true; }
    static bool on_double(auto, boost::json::string_view, auto &) { return true; }
    static bool on_bool(auto &&...) { return true; }
    static bool on_null(auto &&...) { return true; }
    static bool on_comment_part(boost::json::string_view, auto &) { return true; }
    static bool on_comment(boost::json::string_view, auto &) { return true; }
};
// NOLINTEND(readability-identifier-naming)

Result<> validateJsonValue(std::string_view text)
{
    boost::json::parse_options options;
    options.max_depth = limits::Nesting;
    boost::json::basic_parser<JsonSyntaxOnly> parser(options);
    boost::json::error_code error;
    const std::size_t used = parser.write_some(false, text.data(), text.size(), error);
    if (error == boost::json::error::too_deep)
        return fail(ErrorKind::Invalid, QObject::tr("The value is nested more than %1 deep"), limits::Nesting);
    if (error || used < text.size())
        return fail(ErrorKind::Invalid, QObject::tr("The value is not valid JSON at character %1"),
                    countCharacters(text.substr(0, used)) + 1);
    return {};
}

bool isDecimalNumber(std::string_view text)
{
    static const QRegularExpression pattern(QStringLiteral(R"(\A[+-]?(\d++(\.\d*+)?|\.\d++)([eE][+-]?\d++)?\z)"));
    return pattern.match(toQString(text)).hasMatch();
}

/// What it seals is checked by whoever has the key.
Result<> validateSealed(const Value &value)
{
    const auto isVisibleAscii = [](char c) { return c > ' ' && c <= '~'; };
    const std::string &text = value.encoded();
    if (text.size() > 2 * limits::ValueBytes || !value.sealedParts() || !std::ranges::all_of(text, isVisibleAscii))
        return fail(ErrorKind::Invalid, QObject::tr("The value of a secret must be sealed to the store's key"));
    return {};
}

Result<> validateEntryShape(const Entry &entry, const ItemChangeSet &set)
{
    if (!entry.base && !entry.wanted)
        return fail(ErrorKind::Invalid, QObject::tr("An entry has neither a base nor a wanted state"));
    if (entry.base && entry.base->key != entry.key())
        return fail(ErrorKind::Invalid, QObject::tr("The entry for %1 has the base of another key"),
                    inQuotes(entry.key()));
    if (entry.base && set.action() == NamespaceAction::Create)
        return fail(ErrorKind::Invalid, QObject::tr("The entry for %1 has a base, but the namespace is new"),
                    inQuotes(entry.key()));
    if (entry.after && (!entry.wanted || (!entry.after->empty() && !validateKey(*entry.after))))
        return fail(ErrorKind::Invalid, QObject::tr("The entry for %1 has an invalid place"), inQuotes(entry.key()));
    if (!entry.renamedFrom.empty() && !validateKey(entry.renamedFrom))
        return fail(ErrorKind::Invalid, QObject::tr("The entry for %1 is renamed from an invalid key"),
                    inQuotes(entry.key()));
    return {};
}

Result<> validateForm(const ItemChangeSet &set)
{
    if (set.form.isChosen && (set.address.documentKind() || !documentKindOfName(set.address.name)))
        return fail(ErrorKind::Invalid, QObject::tr("Its name already decides whether it is a table or a document"));
    if (!set.form.layersByKey)
        return {};
    if (!set.documentKind())
        return fail(ErrorKind::Invalid, QObject::tr("Only a document can be converted to override by key"));
    if (set.is<kind::SendGray>() || set.is<kind::Delete>() || set.changesSharing())
        return fail(ErrorKind::Invalid, QObject::tr("A gray release cannot convert a document to override by key"));
    return {};
}

Result<> validateSet(const ItemChangeSet &set, std::size_t &bytes)
{
    for (const std::string &name : Scope::of(set.address).parts)
        LETO_CHECK(validateName(name));
    if (set.action() == NamespaceAction::Create && folded(set.address.name).ends_with(".properties"))
        return fail(ErrorKind::Invalid, QObject::tr("Leave \".properties\" out of the name: clients drop that suffix"));
    if (set.action() == NamespaceAction::Create && !set.namespaceId.empty())
        return fail(ErrorKind::Invalid, QObject::tr("A namespace that is to be created cannot have an id yet"));
    if (set.is<kind::Delete>() && !set.entries.empty())
        return fail(ErrorKind::Invalid, QObject::tr("A change cannot both delete a namespace and edit it"));
    if (set.changesSharing() && !set.entries.empty())
        return fail(ErrorKind::Invalid,
                    QObject::tr("A change cannot both make a namespace public or private and edit it"));
    LETO_CHECK(validateAudience(set.audience()));
    LETO_CHECK(validateForm(set));

    // A set that is written by hand need not give the form of a namespace that exists.
    const bool mayBeDocument = set.documentKind() || (!set.is<kind::Create>() && documentKindOfName(set.address.name));
    boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> keys(set.entries.size());
    // By the hash of the folded key.
    boost::unordered_flat_map<std::size_t, std::size_t> spellings;
    for (const Entry &entry : set.entries) {
        LETO_CHECK(validateEntryShape(entry, set));
        if (!keys.insert(entry.key()).second)
            return fail(ErrorKind::Invalid, QObject::tr("The key %1 appears more than once"), inQuotes(entry.key()));
        // A snapshot finds a key among its other spellings one by one.
        if (!entry.base && set.entries.size() > limits::Spellings
            && std::ranges::any_of(entry.key(), [](unsigned char c) { return c >= 0x80 || (c >= 'A' && c <= 'Z'); })
            && ++spellings[std::hash<std::string>()(foldCase(entry.key()))] > limits::Spellings)
            return fail(ErrorKind::Invalid, QObject::tr("More than %1 keys differ from %2 only by letter case"),
                        limits::Spellings, inQuotes(entry.key()));
        if (!mayBeDocument && entry.wanted && entry.wanted->type == ValueType::Raw)
            return fail(ErrorKind::Invalid, QObject::tr("Key %1: only a document has the type raw"),
                        inQuotes(entry.key()));
        for (const Item *item : {entry.base.get(), entry.wanted.get()})
            bytes += item ? item->byteSize() + item->path.str().size() : 0;
        if (bytes > limits::ChangeBytes)
            return fail(ErrorKind::Invalid, QObject::tr("The change is larger than the limit of %1 MiB"),
                        limits::ChangeBytes / limits::MiB);
        if (entry.wanted)
            LETO_CHECK(validateItem(*entry.wanted));
    }
    return {};
}

} // namespace

Result<> validateKey(std::string_view key)
{
    if (key.empty())
        return fail(ErrorKind::Invalid, QObject::tr("The key is empty"));
    if (const auto fault = findTextFault(key))
        return fail(ErrorKind::Invalid, QObject::tr("The key %1"), *fault);
    if (key.size() > limits::KeyCharacters && countCharacters(key) > limits::KeyCharacters)
        return fail(ErrorKind::Invalid, QObject::tr("The key is longer than the limit of %1 characters"),
                    limits::KeyCharacters);
    return {};
}

Result<> validateValue(std::string_view value, ValueType type)
{
    if (value.size() > limits::ValueBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The value is larger than the limit of %1 MiB"),
                    limits::ValueBytes / limits::MiB);
    if (const auto fault = findTextFault(value))
        return fail(ErrorKind::Invalid, QObject::tr("The value %1"), *fault);
    if (standsForSecret(value))
        return fail(ErrorKind::Invalid, QObject::tr("%1 stands for a secret that was left out. Give its value"),
                    inQuotes(value));
    if (type == ValueType::Number && !isDecimalNumber(value))
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a number"), inQuotes(value));
    if (type == ValueType::Boolean && !sameName(value, "true") && !sameName(value, "false"))
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a boolean: write true or false"), inQuotes(value));
    if (type == ValueType::Json)
        return validateJsonValue(value);
    return {};
}

Result<> validateComment(std::string_view comment)
{
    if (comment.size() > limits::CommentBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The comment is larger than the limit of %1 MiB"),
                    limits::CommentBytes / limits::MiB);
    if (const auto fault = findTextFault(comment))
        return fail(ErrorKind::Invalid, QObject::tr("The comment %1"), *fault);
    return {};
}

Result<> validateItem(const Item &item)
{
    Result<> valid = validateKey(item.key);
    if (valid)
        valid = item.isSecret() ? validateSealed(item.value) : validateValue(*item.value.plain(), item.type);
    if (valid)
        valid = validateComment(item.comment);
    if (!valid)
        return failAt(fill(QObject::tr("Key %1"), inQuotes(item.key)), valid.error());
    return {};
}

Result<> validateLabel(const QString &what, std::string_view text, std::size_t longest)
{
    if (const auto fault = findTextFault(text))
        return fail(ErrorKind::Invalid, QStringLiteral("%1 %2"), what, *fault);
    if (countCharacters(text) > longest)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is longer than the limit of %2 characters"), what, longest);
    return {};
}

Result<> validateChange(const Change &change)
{
    if (auto valid = validateName(change.id); !valid)
        return failAt(QObject::tr("The id of the change"), valid.error());
    LETO_CHECK(validateLabel(QObject::tr("The title"), change.title));
    LETO_CHECK(validateLabel(QObject::tr("The description"), change.description, limits::RemarkCharacters));
    LETO_CHECK(validateLabel(QObject::tr("The author"), change.author));
    for (const Review &review : change.reviews) {
        LETO_CHECK(validateLabel(QObject::tr("The reviewer"), review.reviewer));
        if (review.reviewer.empty())
            return fail(ErrorKind::Invalid, QObject::tr("A review needs the reviewer's name"));
    }
    if (change.sets.empty())
        return fail(ErrorKind::Invalid, QObject::tr("The change names no namespace"));

    std::set<std::string> addresses;
    std::size_t bytes = 0;
    for (const ItemChangeSet &set : change.sets) {
        const std::string address = set.address.toString();
        if (!addresses.insert(folded(address)).second)
            return fail(ErrorKind::Invalid, QObject::tr("The change names %1 more than once"), address);
        if (auto valid = validateSet(set, bytes); !valid)
            return failAt(printable(address), valid.error());
    }
    return {};
}

} // namespace leto
