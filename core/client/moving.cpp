#include "core/client/moving.h"

#include "core/client/foreign/file_listing.h"
#include "core/document/document.h"
#include "core/document/key_names.h"
#include "core/model/items/secret_text.h"

namespace leto {
namespace {

void noteWhatDiffers(std::vector<std::string> &notes, const NamespaceState &source)
{
    std::vector<std::string> encrypted;
    std::vector<std::string> inSections;
    for (const Row &row : keysOf(source)) {
        if (isCiphertext(row.item))
            encrypted.push_back(row.item->key);
        if (!source.info.documentKind() && !splitSection(row.item->key).section.empty())
            inSections.push_back(row.item->key);
    }
    const std::string address = source.info.address.toShortString();
    if (!encrypted.empty())
        notes.push_back(
            toUtf8(fill(QObject::tr("%1: Leto serves encrypted values as they are. Set these again as secrets: %2"),
                        address, fewKeys(encrypted))));
    if (!inSections.empty())
        notes.push_back(
            toUtf8(fill(QObject::tr("%1: a table has no sections. Move these keys to their environment: %2"), address,
                        fewKeys(inSections))));
}

} // namespace

Result<Move> composeMove(Backend &source, const Connected &target, const Scope &scope)
{
    LETO_TRY(catalog, source.call(request::GetCatalog{scope}).result());
    if (!catalog.storeId.empty() && catalog.storeId == target.catalog.storeId)
        return fail(ErrorKind::Invalid, QObject::tr("The source is this very store"));
    std::vector<PendingPromotionInput> pending;
    for (const NamespaceInfo &info : catalog.within(scope))
        pending.emplace_back(Connected{source, catalog}, target, PromotionRequest{info.address, {info.address}});
    if (pending.empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no namespace in %1"), scope.toString());
    Move move;
    std::vector<PromotionRoute> routes;
    for (const PendingPromotionInput &each : pending) {
        LETO_TRY(input, each.wait());
        noteWhatDiffers(move.notes, input.routes.front().source);
        routes.push_back(std::move(input.routes.front()));
    }
    LETO_TRY(promotion, promote(target.catalog, routes, {}));
    move.change = promotion.tickedChange();
    move.change.title = toUtf8(fill(QObject::tr("Move in from %1"), source.location()));
    for (const auto &[address, key] : promotion.secrets)
        move.notes.push_back(toUtf8(fill(QObject::tr("%1: the secret %2 is left out. Promote it by name"),
                                         address.toShortString(), inQuotes(key))));
    // Only a store that keeps files has this to say.
    for (const ListedFile &file : source.call(request::ListFiles{}).result().value_or(FileListing()).files) {
        if (!file.address && scope == Scope())
            move.notes.push_back(toUtf8(fill(QStringLiteral("%1: %2"), file.path, describeLeftOut(file))));
    }
    return move;
}

} // namespace leto
