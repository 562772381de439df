#include "core/service/served/served_keys.h"

namespace leto::service {

Result<ServedKeys> ServedKeys::of(Supplies supplies)
{
    LETO_TRY(own, supplies[0].items());
    LETO_TRY(inherited, supplies[1].items());
    LETO_TRY(items, servedItems(supplies, own, inherited));
    ServedKeys served;
    served.m_supplies = std::move(supplies);
    const ServablePtr &first = served.own().from ? served.own().from : served.inherited().from;
    const std::optional<DocumentKind> kind = first ? first->info.documentKind() : std::nullopt;
    if (!kind) {
        served.m_keys = std::move(items);
        served.m_ownKeys = std::move(own);
        served.m_inheritedKeys = std::move(inherited);
        return served;
    }
    const ItemPtr text = own.find(DocumentKey);
    const bool layersByKey = first->info.form.layersByKey;
    const bool isOverridden = text && inherited.find(DocumentKey) && !(layersByKey && text->value.encoded().empty());
    const Document whole(*kind, std::move(items));
    const auto documents = std::make_shared<const Documents>(
        Documents{whole, served.inherited().from ? Document(*kind, std::move(own)) : whole,
                  served.inherited().from ? Document(*kind, std::move(inherited)) : Document()});
    served.m_keys = whole.keys();
    served.m_ownKeys = isOverridden || documents->inherited.stored().isEmpty() ? documents->own.keys() : Snapshot();
    served.m_inheritedKeys = documents->inherited.keys();
    served.m_replacesInherited =
        isOverridden && !(layersByKey && documents->own.hasKeys() && documents->inherited.hasKeys());
    served.m_documents = documents;
    return served;
}

bool ServedKeys::overrides(std::string_view key) const
{
    // A document's list, or a value in place of a map, also hides keys that the override does not have.
    return m_replacesInherited || m_ownKeys.find(key)
        || (m_documents && m_inheritedKeys.find(key) && !m_keys.find(key));
}

const Supply &ServedKeys::sourceOf(std::string_view key) const
{
    return overrides(key) ? own() : inherited();
}

int ServedKeys::lineOf(std::string_view key) const
{
    const KeyPlace *place =
        m_documents ? (overrides(key) ? m_documents->own : m_documents->inherited).placeOf(key) : nullptr;
    return place ? place->line : 0;
}

} // namespace leto::service
