#pragma once

#include "core/model/records/catalog.h"
#include "tests/support/testing.h"

#include <rapidcheck.h>

namespace leto::test {

inline NamespaceState stateAt(std::string_view address, Snapshot items)
{
    const NamespaceInfo info{std::string(address), must(Address::parse(address)), 1, items.size()};
    return {info, {.number = 1}, std::move(items)};
}

/// Draws from few keys and values, so that two of them overlap. For use inside rc::check.
inline Snapshot drawSnapshot()
{
    Snapshot snapshot;
    for (int count = *rc::gen::inRange(0, 14); count > 0; --count) {
        snapshot.put({makeItem({std::string(1, *rc::gen::inRange('a', 'l')), *rc::gen::element<std::string>("", "1"),
                                *rc::gen::element<std::string>("", "note"),
                                *rc::gen::element(ValueType::String, ValueType::Number)}),
                      nullptr});
    }
    return snapshot;
}

} // namespace leto::test
