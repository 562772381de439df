#include "core/service/served/served_state.h"

#include "core/document/gray.h"
#include "core/document/layers.h"
#include "core/model/limits.h"
#include "core/service/served/grays.h"
#include "core/service/submit/merged_change.h"
#include "core/store/tables/served_tables.h"

namespace leto {

using service::Step;

namespace {

Reader readerAt(const Address &address)
{
    return {address.env, address.app, address.cluster};
}

/// A public namespace's gray change can be for other apps alone. Its owner's clients then stand for those that only
/// read it.
bool canChoose(const Servable &servable, const Address &client)
{
    return servable.gray
        && (sameName(servable.info.address.app, client.app)
            || std::ranges::any_of(servable.gray->audience, [&](const AudienceRule &rule) {
                   return rule.app.empty() || sameName(rule.app, client.app);
               }));
}

/// Each of its parts is within the limit, and they together need not be.
Result<Snapshot> withinLimit(Result<Snapshot> layered)
{
    const ItemPtr text = layered ? layered->find(DocumentKey) : nullptr;
    if (text && text->value.plainOrEmpty().size() > limits::ValueBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The document would pass the limit of %1 MiB"),
                    limits::ValueBytes / limits::MiB);
    return layered;
}

Result<Snapshot> layerByKey(DocumentKind kind, const Snapshot &own, const Snapshot &inherited)
{
    LETO_TRY(layered, layOver(Document(kind, inherited), Document(kind, own)));
    return withinLimit(layered.stored());
}

QString nameOfSupply(const Supply &supply)
{
    const QString address = printable(supply.from->info.address.toShortString());
    return supply.withGray ? fill(QObject::tr("%1 with its gray change"), address) : address;
}

} // namespace

Result<Snapshot> Supply::items() const
{
    if (!from)
        return Snapshot();
    if (!withGray || !from->gray)
        return from->items;
    Result<Snapshot> layered =
        from->grayItems ? *from->grayItems : leto::withGray(from->info.documentKind(), from->items, *from->gray);
    if (!layered)
        return failAt(fill(QObject::tr("The gray change of %1 cannot be laid over its release"),
                           from->info.address.toShortString()),
                      layered.error());
    return layered;
}

bool isInAudience(const Reader &reader, const Servable &servable)
{
    return servable.gray
        && isChosen(servable.gray->audience, servable.info.id, {reader.app, reader.address(), reader.label});
}

Result<Snapshot> servedItems(const Supplies &supplies)
{
    LETO_TRY(own, supplies[0].items());
    LETO_TRY(inherited, supplies[1].items());
    return servedItems(supplies, own, inherited);
}

Result<Snapshot> servedItems(const Supplies &supplies, const Snapshot &own, const Snapshot &inherited)
{
    if (!supplies[0].from || !supplies[1].from)
        return supplies[0].from ? own : inherited;
    const NamespaceInfo &info = supplies[0].from->info;
    Result<Snapshot> items = inherited;
    if (info.documentKind() != supplies[1].from->info.documentKind()) {
        items = fail(ErrorKind::Invalid, QObject::tr("One is a document and the other a table"));
    } else if (info.form.layersByKey && own.find(DocumentKey)) {
        items = layerByKey(*info.documentKind(), own, inherited);
    } else {
        // A text that is replaced takes its secrets with it.
        for (const Row &row : info.documentKind() && own.find(DocumentKey) ? inherited : Snapshot()) {
            if (row.item->isSecret())
                items->remove(row.item->key);
        }
        for (const Row &row : own)
            items->put(row);
    }
    if (!items)
        return failAt(
            fill(QObject::tr("%1 cannot be laid over %2"), nameOfSupply(supplies[0]), nameOfSupply(supplies[1])),
            items.error());
    return items;
}

ServedState::ServedState(Ledger &ledger, std::span<const Step> steps) : m_ledger(ledger)
{
    for (const Step &step : steps) {
        if (step.hasEffect())
            m_steps.emplace(folded(step.info.address.toString()), &step);
        if (step.changesSharing() || step.action == NamespaceAction::Restore)
            m_namingSteps.push_back(&step);
    }
}

Result<ServablePtr> ServedState::find(const Address &address)
{
    std::string key = folded(address.toString());
    if (const auto known = m_found.find(key); known != m_found.end())
        return known->second;
    const auto step = m_steps.find(key);
    LETO_TRY(servable, load(address, step == m_steps.end() ? nullptr : step->second));
    return m_found.emplace(std::move(key), std::move(servable)).first->second;
}

Result<ServablePtr> ServedState::load(const Address &address, const Step *step)
{
    const NamespaceInfo *info = step ? &step->info : m_ledger.find(address);
    if (!info || (step && step->action == NamespaceAction::Delete))
        return ServablePtr();
    Servable servable{*info};
    if (step && step->releases) {
        servable.items = step->position.items;
        ++servable.info.release;
    } else if (info->release > 0) {
        LETO_TRY(head, m_ledger.head(*info));
        servable.items = std::move(head.items);
    }
    LETO_TRY(gray, step && step->gray ? step->grayAfter : service::loadGray(m_ledger, *info));
    servable.gray = std::move(gray);
    if (servable.gray && info->documentKind())
        servable.grayItems = withinLimit(withGray(info->documentKind(), servable.items, *servable.gray));
    return std::make_shared<const Servable>(std::move(servable));
}

Result<std::string> ServedState::ownerOf(std::string_view name)
{
    LETO_TRY(names, m_ledger.settings<store::PublicNames>());
    const store::PublicName *known = names->find(name);
    for (const Step *step : m_namingSteps) {
        const Address &address = step->info.address;
        if (!sameName(names->nameFor(address), name))
            continue;
        if (step->changesSharing())
            return step->action == NamespaceAction::MakePublic ? address.app : std::string();
        if (known && sameName(known->shared.app, address.app))
            return address.app;
    }
    return known && !known->dormant ? known->shared.app : std::string();
}

Result<bool> ServedState::isShared(const Address &address)
{
    LETO_TRY(names, m_ledger.settings<store::PublicNames>());
    LETO_TRY(owner, ownerOf(names->nameFor(address)));
    return sameName(owner, address.app);
}

Result<Supplies> ServedState::supplies(const Reader &reader, const std::string &name,
                                       const std::function<bool(const Servable &)> &isChosen)
{
    LETO_TRY(owner, ownerOf(name));
    Result<> loaded;
    const auto findOne = [&](std::string_view app, std::string_view cluster) {
        const Result<ServablePtr> found = find({std::string(app), reader.env, std::string(cluster), name});
        if (!found)
            loaded = Failure(found.error());
        return found.value_or(nullptr);
    };
    Supplies found = findSupplies(reader, owner, findOne, isChosen);
    LETO_CHECK(std::move(loaded));
    return found;
}

Result<Supplies> ServedState::suppliesFor(const Reader &reader, const std::string &name)
{
    return supplies(reader, name, [&](const Servable &servable) { return isInAudience(reader, servable); });
}

Result<Supplies> ServedState::suppliesAt(const Address &address, std::span<const std::string> grayIds)
{
    return supplies(readerAt(address), address.name, [&](const Servable &servable) {
        return std::ranges::count(grayIds, servable.info.id) > 0 && canChoose(servable, address);
    });
}

Result<Supplies> ServedState::usualSuppliesAt(const Address &address, std::vector<std::string> &grayIds)
{
    return supplies(readerAt(address), address.name, [&](const Servable &servable) {
        if (canChoose(servable, address) && std::ranges::count(grayIds, servable.info.id) == 0)
            grayIds.push_back(servable.info.id);
        return false;
    });
}

} // namespace leto
