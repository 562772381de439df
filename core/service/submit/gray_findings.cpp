#include "core/service/submit/gray_findings.h"

#include "core/document/document.h"
#include "core/model/change/entry_effect.h"
#include "core/service/submit/document_gray.h"

#include "core/document/key_names.h"
#include <set>
#include <unordered_set>

namespace leto::service {
namespace {

struct GrayKeys {
    std::set<std::string> hidden{};
    std::set<std::string> leaving{};
    /// Only if new edits come too.
    std::set<std::string> joining{};
};

bool haveSameValue(const ItemPtr &a, const ItemPtr &b)
{
    return a && b ? sameValue(*a, *b) : a == b;
}

GrayKeys compareTableGrays(const ItemChangeSet &sent, const Gray &before, std::span<const Entry> after)
{
    std::unordered_map<std::string_view, const Entry *> staying;
    for (const Entry &entry : after)
        staying.emplace(entry.key(), &entry);
    std::unordered_set<std::string_view> released;
    GrayKeys keys;
    // From the set as it was sent: a value that is released already is no less hidden.
    for (const Entry &entry : sent.is<kind::SendGray>() ? std::span<Entry>() : std::span(sent.entries)) {
        if (sent.is<kind::EndGray>())
            released.insert(entry.key());
        const auto gray = staying.find(entry.key());
        if (gray != staying.end() && !onlyMoves(entry) && !sameItem(gray->second->base, gray->second->wanted)
            && !haveSameValue(gray->second->wanted, entry.wanted))
            keys.hidden.insert(entry.key());
    }
    for (const Entry &entry : before.entries) {
        const auto kept = staying.find(entry.key());
        if (kept == staying.end() && !released.contains(entry.key()))
            keys.leaving.insert(entry.key());
        else if (kept != staying.end() && *kept->second == entry)
            keys.joining.insert(entry.key());
    }
    if (keys.joining.size() == after.size())
        keys.joining.clear();
    return keys;
}

std::set<std::string> keysWithOtherValues(const Snapshot &a, const Snapshot &b)
{
    std::set<std::string> keys;
    for (const Snapshot *side : {&a, &b}) {
        for (const Row &row : *side) {
            if (!haveSameValue(a.find(row.item->key), b.find(row.item->key)))
                keys.insert(row.item->key);
        }
    }
    return keys;
}

/// By what clients get, since one entry can stand for many keys: a whole text, or an element that shifts its list.
GrayKeys compareDocumentGrays(const ItemChangeSet &sent, const ServablePtr &before, const ServablePtr &after)
{
    const Snapshot usualBefore = keysGivenBy(before, false);
    const Snapshot chosenBefore = keysGivenBy(before, true);
    const Snapshot usualAfter = keysGivenBy(after, false);
    const Snapshot chosenAfter = keysGivenBy(after, true);
    GrayKeys keys;
    std::unordered_set<std::string_view> released;
    if (!sent.is<kind::SendGray>()) {
        keys.hidden = keysWithOtherValues(usualBefore, usualAfter);
        for (const Entry &entry : sent.entries) {
            if (!onlyMoves(entry))
                keys.hidden.insert(entry.key());
            if (sent.is<kind::EndGray>())
                released.insert(layerUnitOf(entry.key()));
        }
        std::erase_if(keys.hidden, [&](const std::string &key) {
            return haveSameValue(usualAfter.find(key), chosenAfter.find(key));
        });
    }
    if (released.contains(DocumentKey) || sent.is<kind::Edit>())
        return keys;
    for (const std::string &key : keysWithOtherValues(usualBefore, chosenBefore)) {
        if (haveSameValue(chosenBefore.find(key), chosenAfter.find(key)))
            keys.joining.insert(key);
        else if (haveSameValue(usualAfter.find(key), chosenAfter.find(key)) && !released.contains(layerUnitOf(key)))
            keys.leaving.insert(key);
    }
    if (keys.joining.size() == keysWithOtherValues(usualAfter, chosenAfter).size())
        keys.joining.clear();
    return keys;
}

} // namespace

std::vector<Finding> findGrayConsequences(const ItemChangeSet &sent, const Step &step, const ServablePtr &before,
                                          const ServablePtr &after)
{
    const Gray *left = after && after->gray ? &*after->gray : nullptr;
    const GrayKeys keys = step.info.documentKind()
        ? compareDocumentGrays(sent, before, after)
        : compareTableGrays(sent, *before->gray, left ? std::span(left->entries) : std::span<Entry>());
    const std::vector audience{toUtf8(describeAudience(before->gray->audience))};
    std::vector<Finding> findings;
    const auto add = [&](FindingKind kind, const std::set<std::string> &found, std::vector<std::string> names) {
        if (!found.empty())
            findings.push_back(makeFinding(kind, step.info.address, {found.begin(), found.end()}, std::move(names)));
    };
    add(FindingKind::HiddenByGray, keys.hidden, audience);
    add(FindingKind::LeavesGray, keys.leaving, {});
    if (step.gray != GrayAction::Send || !left)
        return findings;
    add(FindingKind::JoinsGray, keys.joining, {});
    if (before->gray->audience != left->audience)
        findings.push_back(makeFinding(FindingKind::GrayAudience, step.info.address, {}, audience));
    return findings;
}

Snapshot keysGivenBy(const ServablePtr &servable, bool withGray)
{
    if (!servable)
        return {};
    return keysOf(servable->info.documentKind(), Supply{servable, withGray}.items().value_or(Snapshot()));
}

} // namespace leto::service
