#include "core/client/foreign/text_namespace.h"

#include "core/document/difference.h"
#include "core/document/key_names.h"
#include "core/model/change/compose.h"
#include "core/model/change/diff.h"
#include "core/model/change/merge.h"
#include "core/model/change/target.h"
#include "core/model/items/secret_text.h"
#include "core/service/submit/document_merge.h"
#include "core/text/encoding.h"

namespace leto::foreign {
namespace {

constexpr std::string_view TableSuffix = ".properties";

/// A document puts these names in brackets, and a table has no need to.
bool isSpecialInDocument(std::string_view key)
{
    return key == DocumentKey || hunkLineOf(key);
}

std::string keyInDocument(const std::string &key)
{
    return isSpecialInDocument(key) ? '[' + key + ']' : key;
}

std::string keyInTable(const std::string &key)
{
    const std::string inner = key.starts_with('[') && key.ends_with(']') ? key.substr(1, key.size() - 2) : "";
    return isSpecialInDocument(inner) ? inner : key;
}

/// As a properties file can hold it: with no type.
ItemPtr asProperty(const ItemPtr &item)
{
    return item ? makeItem({item->key, item->value, item->comment}) : item;
}

Snapshot tableOf(const Document &document)
{
    Snapshot table;
    for (const Row &row : document.hasKeys() ? document.keys() : Snapshot())
        table.put({makeItem({keyInTable(row.item->key), row.item->value, row.item->comment}), nullptr});
    return table;
}

/// SOPS signs all of a file's values together.
bool isSignedBySops(const Snapshot &keys)
{
    return isCiphertext(keys.find("sops.mac")) || isCiphertext(keys.find("sops_mac"))
        || isCiphertext(keys.find("[1] sops.mac"));
}

Result<> keepCiphertexts(std::span<const Entry> entries, Origin origin)
{
    for (const Entry &entry : origin == Origin::Rollback ? entries.first(0) : entries) {
        if (isCiphertext(entry.base) && entry.wanted && !isCiphertext(entry.wanted)
            && !entry.wanted->value.plainOrEmpty().starts_with("${") && !entry.wanted->value.plainOrEmpty().empty())
            return fail(
                ErrorKind::Invalid,
                QObject::tr("%1 is encrypted, and its new value would be stored in clear. Encrypt the value, or "
                            "delete the key first"),
                inQuotes(entry.key()));
    }
    return {};
}

Result<> mergeTable(TextStep &step, const ItemChangeSet &set)
{
    ItemChangeSet plain{set.address};
    for (const Entry &entry : set.entries) {
        Entry property{asProperty(entry.base), asProperty(entry.wanted), entry.base ? std::nullopt : entry.after,
                       entry.renamedFrom};
        if (!sameItem(property.base, property.wanted))
            plain.entries.push_back(std::move(property));
    }
    MergeResult merged = merge(plain, step.before);
    step.conflicts = std::move(merged.conflicts);
    step.entries = std::move(merged.entries);
    step.target = std::move(merged.merged);
    if (step.entries.empty())
        return {};

    const Document current = Document::ofText(DocumentKind::Properties, step.text);
    std::vector<Entry> inFile;
    for (const Entry &entry : step.entries) {
        const std::string key = keyInDocument(entry.key());
        const ItemPtr base = entry.base ? current.keys().find(key) : nullptr;
        inFile.push_back({base, withPathOf(withKey(entry.wanted, key), base),
                          entry.after && !base ? std::optional(keyInDocument(*entry.after)) : std::nullopt});
    }
    LETO_TRY(edited, edit(current, inFile));
    LETO_CHECK(service::validateText(edited, true));
    if (const auto unexpected = entriesBetween({}, step.target, tableOf(edited)); !unexpected.empty())
        return fail(ErrorKind::Invalid, QObject::tr("Key %1: a properties file cannot hold it as it is"),
                    inQuotes(unexpected.front().key()));
    step.text = edited.text();
    return {};
}

Result<> mergeDocumentText(TextStep &step, const ItemChangeSet &set, DocumentKind kind)
{
    LETO_TRY(merged, service::mergeSent(set.address, Document(kind, step.before), set.entries));
    step.conflicts = std::move(merged.conflicts);
    step.target = merged.merged.stored();
    // A file has no place for a comment on the item that holds its text.
    if (merged.merged.text() == step.text)
        return {};
    if (step.conflicts.empty())
        LETO_CHECK(service::validateText(merged.merged, true));
    step.entries = std::move(merged.entries);
    step.text = merged.merged.text();
    return {};
}

Result<> mergeEntries(TextStep &step, const ItemChangeSet &set, std::string_view bytes, Origin origin)
{
    LETO_TRY(state,
             step.action == NamespaceAction::Create ? NamespaceState{step.info, {}, {}}
                                                    : stateOfText(step.info, bytes));
    step.info = state.info;
    step.target = step.before = state.items;
    step.text = bytes;
    if (set.entries.empty())
        return {};
    if (!state.whyReadOnly.isEmpty())
        return Failure(Error{ErrorKind::Invalid, state.whyReadOnly});
    const std::optional<DocumentKind> kind = step.info.documentKind();
    LETO_CHECK(kind ? mergeDocumentText(step, set, *kind) : mergeTable(step, set));
    return keepCiphertexts(step.entries, origin);
}

} // namespace

std::optional<NamespaceInfo> namespaceOfFile(Address file)
{
    const bool isTable = folded(file.name).ends_with(TableSuffix);
    if (isTable)
        file.name.resize(file.name.size() - TableSuffix.size());
    // db.yaml.properties would be a table with a name that only a document can have.
    if (isTable ? file.documentKind().has_value() : !documentKindOfName(file.name))
        return std::nullopt;
    return NamespaceInfo{.id = idOf(file), .address = file, .form = creationOf(file, {}, !isTable).form};
}

Address fileOfNamespace(const NamespaceInfo &info)
{
    Address file = info.address;
    file.name += info.documentKind() ? "" : TableSuffix;
    return file;
}

Result<> validateAddress(const Address &address)
{
    for (const std::string *name : {&address.app, &address.env, &address.cluster, &address.name})
        LETO_CHECK(validateName(*name));
    return {};
}

Result<NamespaceState> stateOfText(NamespaceInfo info, std::string_view bytes)
{
    if (bytes.size() > limits::ValueBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The file is larger than the limit of %1 MiB"),
                    limits::ValueBytes / limits::MiB);
    if (bytes.starts_with("version https://git-lfs."))
        return fail(ErrorKind::Invalid, QObject::tr("The file's text is kept in Git LFS, which Leto does not read"));
    Result<std::string> text = decodeText(bytes);
    if (!text)
        return failAt(QObject::tr("Leto edits only UTF-8 text"),
                      {ErrorKind::Invalid, text.error().message.section(". ", 0, 0)});
    const bool isUtf8 = withoutUtf8Mark(bytes) == *text;
    const std::optional<DocumentKind> kind = info.documentKind();
    const Document document =
        Document::ofText(kind.value_or(DocumentKind::Properties), isUtf8 ? std::string(bytes) : std::move(*text));
    if (!kind && document.fault())
        return failAt(*document.fault());
    NamespaceState state{std::move(info), {}, kind ? document.stored() : tableOf(document)};
    state.info.itemCount = (kind ? document.keys() : state.items).size();
    if (!isUtf8)
        state.whyReadOnly =
            QObject::tr("The file is read-only: it is not in UTF-8, and an edit would change its encoding");
    else if (isSignedBySops(document.keys()))
        state.whyReadOnly = QObject::tr(
            "The file is read-only: SOPS has signed it, and would refuse it after an edit. Edit it with sops");
    return state;
}

std::vector<Entry> entriesBetween(std::optional<DocumentKind> kind, const Snapshot &before, const Snapshot &after)
{
    std::vector<Entry> entries = diff(before, after);
    std::erase_if(entries, [](const Entry &entry) { return sameItem(entry.base, entry.wanted); });
    for (Entry &entry : entries)
        entry.after.reset();
    if (!kind || entries.empty())
        return entries;
    // A first text is given whole, with its keys, as in a store.
    if (before.isEmpty()) {
        Result<DocumentMerge> first = mergeDocument({}, Document(*kind, before), entries);
        return first ? std::move(first->entries) : entries;
    }
    Result<DocumentDiff> byKey = diffDocuments(Document(*kind, before), Document(*kind, after));
    return byKey ? std::move(byKey->entries) : entries;
}

Result<TextStep> mergeText(const ItemChangeSet &set, const NamespaceInfo *info, std::string_view bytes, Origin origin)
{
    const bool isCreate = set.is<kind::Create>();
    LETO_TRY(action, actionOn(set, info && info->id == set.namespaceId ? info : nullptr, info && !info->deleted));
    TextStep step;
    step.info = isCreate ? NamespaceInfo{.id = idOf(set.address),
                                         .address = set.address,
                                         .release = info ? info->release : 0,
                                         .form = set.form}
                         : *info;
    step.action = action;
    step.acts = action != NamespaceAction::Edit;
    if (set.is<kind::Delete>())
        return step;
    if (const Result<> merged = mergeEntries(step, set, isCreate ? "" : bytes, origin); !merged)
        return failAt(printable(set.address.toString()), merged.error());
    step.releases = isCreate || !step.entries.empty();
    return step;
}

std::vector<Finding> findingsInText(const TextStep &step, Origin origin)
{
    std::vector<Finding> findings = findingsIn(step, origin);
    const std::optional<DocumentKind> kind = step.info.documentKind();
    if (!kind || step.entries.empty())
        return findings;
    const Document after(*kind, step.target);
    if (const auto fault = after.strictFault(); fault && !Document(*kind, step.before).strictFault())
        findings.insert(findings.begin(),
                        makeFinding(FindingKind::Unparsable, step.info.address, {after.keyAtLine(fault->line)}));
    return findings;
}

} // namespace leto::foreign
