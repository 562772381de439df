#pragma once

#include "core/model/names.h"

#include <cstdint>

namespace leto {

/// What a store can remove once it is old. Releases and the timeline always stay.
enum class Retained { Receipts, Proposals, Audit };

template<>
struct EnumNames<Retained> {
    static constexpr std::array<std::string_view, 3> values{"receipts", "proposals", "audit"};
};

struct Retention {
    Retained what = Retained::Receipts;
    /// 0 keeps them for good.
    std::int64_t days = 0;
};

} // namespace leto
