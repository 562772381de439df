#include "app/cli/documents.h"

#include "app/cli/change_printer.h"
#include "core/client/comparing.h"
#include "core/compare/document_edits.h"
#include "core/document/edit.h"

namespace leto::cli {
namespace {

Result<> requireSections(const Address &address, const std::optional<Document> &document)
{
    if (!document)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is a table, and only a document has sections"),
                    address.toShortString());
    return requireKeys(address, *document);
}

} // namespace

std::optional<Document> documentOf(const NamespaceState &state)
{
    return documentAt(state.info.address, state.info.form, state);
}

std::optional<Document> documentAt(const Address &address, DocumentForm form,
                                   const std::optional<NamespaceState> &target)
{
    const std::optional<DocumentKind> kind = address.documentKind(form);
    return kind ? std::optional(Document(*kind, target ? target->items : Snapshot())) : std::nullopt;
}

Result<> requireKeys(const Address &address, const Document &document)
{
    if (document.hasKeys())
        return {};
    const QString why = document.isSecret() ? QObject::tr("it is secret as a whole")
        : document.fault() ? fill(QObject::tr("it has a syntax error at line %1"), document.fault()->line)
                           : QObject::tr("it is XML, plain text or a single value");
    return fail(ErrorKind::Invalid, QObject::tr("%1 has no keys, since %2. Its whole text is the key \"content\"."),
                address.toShortString(), why);
}

void SectionOption::define(Syntax &syntax)
{
    syntax.option("--section", "NAME", name,
                  QObject::tr("In a document: the section with this Spring profile or number"));
}

Result<std::string> SectionOption::keyIn(const Address &address, const std::optional<Document> &document,
                                         const std::string &key) const
{
    if (name.empty())
        return key;
    LETO_CHECK(requireSections(address, document));
    return document->keyIn(name, key);
}

Result<> SectionOption::resolve(const NamespaceState &state, std::span<std::string> keys) const
{
    if (name.empty())
        return {};
    if (keys.empty())
        return fail(ErrorKind::Invalid, QObject::tr("--section needs a key"));
    const std::optional<Document> document = documentOf(state);
    for (std::string &key : keys) {
        LETO_TRY(full, keyIn(state.info.address, document, key));
        key = std::move(full);
    }
    return {};
}

Result<Snapshot> SectionOption::keysIn(const Address &address, const std::optional<Document> &document) const
{
    LETO_CHECK(requireSections(address, document));
    return name.empty() ? document->keys() : document->keysIn(name);
}

Result<> setText(Session &session, const Catalog &catalog, const WriteOptions &options,
                 const std::optional<NamespaceState> &target, std::string text, ItemChangeSet &set)
{
    const Document current = *documentAt(set.address, set.form, target);
    LETO_TRY(backend, session.backend());
    LETO_TRY(secretKeys, await(secretKeysAt(*backend, catalog, set.address)));
    Result<DocumentDiff> found = diffText(current, std::move(text), secretKeys);
    if (!found)
        return failAt(printable(set.address.toShortString()), found.error());
    set.entries = std::move(found->entries);
    LETO_CHECK(sealDifference(set, found->toSeal, secretKeys, catalog.publicKey));
    const bool takesGrayBack = options.gray.isGiven() || set.entries.empty();
    return addGrayKeys(
        session, options, target, [&](const std::string &key) { return takesGrayBack || key != DocumentKey; },
        set.entries);
}

Result<> addFollowers(const WriteOptions &options, const Document &current, ItemChangeSet &set)
{
    if ((!options.planPath && !options.proposes()) || options.gray.isGiven() || set.entries.empty())
        return {};
    LETO_TRY(merge, mergeDocument(set.address, current, set.entries));
    std::ranges::copy(followersIn(merge.entries, set.entries), std::back_inserter(set.entries));
    return {};
}

void noticeGains(Session &session, const Address &address, std::span<const Entry> gains)
{
    session.notice(fill(gains.empty() ? QObject::tr("By key, the clients of %1 get the values that they get now.")
                                      : QObject::tr("By key, the clients of %1 get these changes:"),
                        address.toShortString()));
    for (const Entry &entry : gains)
        printEntry(session.err, entry);
}

} // namespace leto::cli
