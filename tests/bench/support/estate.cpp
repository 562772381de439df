#include "tests/bench/support/estate.h"

#include "core/model/change/compose.h"
#include "tests/bench/support/bench.h"

namespace leto::bench {

void fillEstate(Backend &backend, int namespaces)
{
    std::vector<ItemChangeSet> sets;
    for (int i = 0; i < namespaces; ++i) {
        const std::string env = std::array{"dev", "test", "staging", "prod"}.at(i / 5 % 4);
        std::vector<Entry> entries{{nullptr, makeItem({"region", "region-" + env})}};
        for (ItemPtr &item : sampleItems(49, i))
            entries.push_back({nullptr, std::move(item)});
        sets.push_back(creationOf({"app" + std::to_string(i / 20), env, "default", "n" + std::to_string(i % 5)},
                                  std::move(entries)));
        if (sets.size() < 500 && i + 1 < namespaces)
            continue;
        if (const Result<Receipt> receipt = backend.submit(makeChange({}, std::exchange(sets, {}), "Fill")).result();
            !receipt)
            qFatal("%s", qPrintable(receipt.error().message));
    }
}

} // namespace leto::bench
