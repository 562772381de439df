#include "core/formats/format.h"
#include "core/formats/plan/plan.h"
#include "core/formats/report/report.h"
#include "core/model/change/digest.h"
#include "tests/bench/support/bench.h"

using namespace leto;
using namespace leto::bench;
using leto::test::must;

namespace {

constexpr std::size_t GoalCount = 100'000;

std::vector<ItemPtr> asVariables(std::vector<ItemPtr> items)
{
    for (ItemPtr &item : items) {
        Item variable = *item;
        std::ranges::replace_if(
            variable.key, [](unsigned char c) { return !std::isalnum(c); }, '_');
        item = makeItem(std::move(variable));
    }
    return items;
}

/// Groups of ten keys in groups of a hundred, as people nest them. Leto's own exports are flat.
std::string nested(std::span<const ItemPtr> items, Format format)
{
    const bool isJson = format == Format::Json;
    std::string text = isJson ? "{" : "";
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i % 100 == 0)
            text.append(isJson && i > 0 ? "}},\n" : "")
                .append("\"service" + std::to_string(i))
                .append(isJson ? "\": {\n" : "\":\n");
        if (i % 10 == 0)
            text.append(isJson && i % 100 > 0 ? "},\n" : "")
                .append("  \"part" + std::to_string(i % 100))
                .append(isJson ? "\": {\n" : "\":\n");
        text.append(isJson && i % 10 > 0 ? "   ," : "    ").append("\"key" + std::to_string(i % 10) + "\": ");
        appendJsonString(text, items[i]->value.shown());
        text += '\n';
    }
    return text.append(isJson ? "}}}" : "");
}

Change changeOf(std::span<const ItemPtr> items)
{
    ItemChangeSet set{.address = {"shop", "prod"}, .namespaceId = newId()};
    for (std::size_t i = 0; i < items.size(); ++i) {
        const ItemPtr other = makeItem({items[i]->key, items[(i + 1) % items.size()]->value.shown()});
        set.entries.push_back({i % 10 < 3 ? nullptr : other, i % 10 < 7 ? items[i] : nullptr});
    }
    return {.id = newId(), .sets = {std::move(set)}};
}

void measureSize(std::size_t count)
{
    heading(fill("Formats and plans, %1 keys", count));
    const double scale = double(count) / GoalCount;
    const auto measure = [&](const QString &name, std::optional<double> goal, const std::function<void()> &work) {
        report(name, medianMilliseconds(count > GoalCount ? 1 : 5, work), "ms",
               goal ? std::optional(*goal * scale) : goal);
    };
    const auto measureReading = [&](const QString &name, const std::string &text, Format format) {
        measure(name, 400, [&] {
            if (must(readItems(text, format)).items.size() != count)
                qFatal("Keys were lost");
        });
    };

    const std::vector<ItemPtr> items = sampleItems(count);
    for (const Format format :
         {Format::Properties, Format::Yaml, Format::Json, Format::Env, Format::Csv, Format::Tsv}) {
        const std::vector<ItemPtr> fitting = format == Format::Env ? asVariables(items) : items;
        std::string text;
        measure(fill("Write %1", nameOf(format)), 400, [&] { text = must(writeItems(fitting, format)); });
        measureReading(fill("Read %1", nameOf(format)), text, format);
        if (format == Format::Yaml || format == Format::Json)
            measureReading(fill("Read nested %1", nameOf(format)), nested(items, format), format);
    }

    const QTemporaryDir folder;
    const QString path = folder.filePath("change.letoplan");
    const Change change = changeOf(items);
    measure("Write a plan", 400, [&] { writePlan(change); });
    must(savePlan(path, change));
    measure("Load, validate and fingerprint a plan", 500, [&] { fingerprint(must(loadPlan(path))); });
    if (count == GoalCount) {
        measure("Markdown report", {}, [&] { markdownReport(change); });
        measure("HTML report", {}, [&] { htmlReport(change); });
    }
}

} // namespace

int main()
{
    heading("A plan of 100 entries, as the body of a request");
    const Change batch = changeOf(sampleItems(100));
    const std::string body = writePlan(batch, JsonStyle::Compact);
    report("Read", 1000 * medianMilliseconds(2000, [&] { must(readPlan(body)); }), "µs", 100);
    report("Write", 1000 * medianMilliseconds(2000, [&] { writePlan(batch, JsonStyle::Compact); }), "µs", 100);
    measureSize(GoalCount);
    measureSize(10 * GoalCount);
}
