#include "core/service/secrets/document_secrets.h"

#include "core/document/edit.h"
#include "core/model/items/secret_text.h"

namespace leto::service {
namespace {

/// By sealed text.
using ClearValues = std::unordered_map<std::string, std::string>;

/// Every syntax that has the type can hold it.
std::string standInFor(ValueType type)
{
    switch (type) {
    case ValueType::Boolean:
        return "true";
    case ValueType::Json:
        return "[]";
    default:
        return "0";
    }
}

bool canHold(const Document &document, const ClearValues &values)
{
    const auto open = [&](const Item &item) -> Result<std::string> {
        const auto found = values.find(item.value.encoded());
        return found == values.end() ? standInFor(item.type) : found->second;
    };
    return clearText(document, open).has_value();
}

/// With the sealed items that the placeholders stand for.
Result<Document> documentBehind(const Document &released, const Step &step, std::string text)
{
    const Document given = Document::ofText(released.kind(), std::move(text));
    if (!given.hasKeys() || given.text().find(SecretPlaceholder) == std::string::npos)
        return given;
    const Document before = released.hasKeys() ? released : Document(released.kind(), {});
    std::vector<Entry> entries{{before.stored().find(DocumentKey), given.stored().find(DocumentKey)}};
    for (const Entry &entry : step.entries) {
        if (entry.wanted && entry.key() != DocumentKey)
            entries.push_back({nullptr, entry.wanted});
    }
    return edit(before, entries);
}

Result<> checkWholeSecret(SecretOpener &opener, const Document &released, const Step &step, const Item &whole)
{
    LETO_TRY(text, opener.valueIfKnown(whole));
    if (!text)
        return {};
    // A parser's message can quote the text.
    if (const std::optional<SyntaxFault> fault = Document::ofText(released.kind(), *text).fault())
        return fail(ErrorKind::Invalid, QObject::tr("The secret document has a syntax error at line %1, column %2"),
                    fault->line, fault->column);
    LETO_CHECK(documentBehind(released, step, std::move(*text)));
    return {};
}

} // namespace

Result<std::string> completeText(SecretOpener &opener, const Document &released, const Step &step, std::string text)
{
    LETO_TRY(document, documentBehind(released, step, std::move(text)));
    return clearText(document, [&](const Item &item) -> Result<std::string> {
        LETO_TRY(opened, opener.open(item));
        return opened->value;
    });
}

Result<> checkDocumentSecrets(SecretOpener &opener, const Document &released, const Step &step)
{
    const auto whole = std::ranges::find(step.entries, DocumentKey, &Entry::key);
    if (whole != step.entries.end() && whole->wanted && whole->wanted->isSecret())
        return checkWholeSecret(opener, released, step, *whole->wanted);

    ClearValues values;
    std::vector<const Item *> known;
    for (const Entry &entry : step.entries) {
        LETO_TRY(value,
                 entry.wanted && entry.wanted->isSecret() ? opener.valueIfKnown(*entry.wanted)
                                                          : std::optional<std::string>());
        if (!value)
            continue;
        values.emplace(entry.wanted->value.encoded(), std::move(*value));
        known.push_back(entry.wanted.get());
    }
    const Document merged(released.kind(), step.position.items);
    if (known.empty() || canHold(merged, values))
        return {};
    const auto culprit = std::ranges::find_if(
        known, [&](const Item *item) { return !canHold(merged, {*values.find(item->value.encoded())}); });
    return fail(ErrorKind::Invalid, QObject::tr("Key %1: the document's syntax cannot hold the secret value"),
                inQuotes((culprit == known.end() ? known.front() : *culprit)->key));
}

} // namespace leto::service
