#include "core/document/document.h"
#include "core/formats/apollo_file.h"
#include "core/formats/plan/plan.h"
#include "core/formats/report/report.h"
#include "core/formats/table/clipboard.h"
#include "core/importer/export_reader.h"
#include "core/model/change/validate.h"
#include "tests/fuzz/edit_target.h"
#include "tests/fuzz/require.h"

#include <map>

// Beyond not crashing, whatever a reader accepts must survive being written and read again.
namespace leto {
namespace {

std::vector<ItemPtr> itemsOf(const Source &source)
{
    std::vector<ItemPtr> items;
    items.reserve(source.items.size());
    for (const SourceItem &item : source.items)
        items.push_back(
            makeItem({item.key, item.value, item.comment.value_or(""), item.type.value_or(ValueType::String)}));
    return items;
}

template<Format From>
void fuzzItems(std::string_view bytes)
{
    const auto source = readItems(bytes, From);
    if (!source)
        return;
    const std::vector<ItemPtr> items = itemsOf(*source);
    for (const Format format :
         {Format::Properties, Format::Yaml, Format::Json, Format::Env, Format::Csv, Format::Tsv}) {
        const auto written = writeItems(items, format);
        require(written || format == Format::Env, "only .env refuses items");
        if (!written)
            continue;
        const auto again = readItems(*written, format);
        require(again.has_value(), "an export is read");
        require(std::ranges::equal(items, itemsOf(*again),
                                   [format](const ItemPtr &a, const ItemPtr &b) {
                                       return a->key == b->key && a->value.shown() == b->value.shown()
                                           && (format == Format::Json || a->comment == b->comment);
                                   }),
                "an export gives the same items");
    }
}

void fuzzPaste(std::string_view text)
{
    const bool isItems = looksLikeItems(text);
    const auto source = readPastedItems(text);
    require(source || !isItems || !source.error().message.isEmpty(), "a refusal has a message");
    if (const auto cells = readPastedCells(text)) {
        const auto again = readPastedCells(writeCopiedCells(*cells));
        require(again && *again == *cells, "copied cells paste back");
    }
}

void fuzzDocument(std::string_view text)
{
    if (findTextFault(text))
        return;
    for (const DocumentKind kind : {DocumentKind::Yaml, DocumentKind::Json, DocumentKind::Xml}) {
        const auto fault = Document::ofText(kind, std::string(text)).fault();
        require(!fault || (fault->line > 0 && fault->column > 0 && !fault->message.isEmpty()), "a fault has a place");
    }
}

void fuzzPlan(std::string_view bytes)
{
    const auto change = readPlan(bytes);
    if (!change)
        return;
    for (const JsonStyle style : {JsonStyle::Pretty, JsonStyle::Compact}) {
        const auto again = readPlan(writePlan(*change, style));
        require(again && *again == *change, "a plan reads back");
    }
    if (validateChange(*change)) {
        require(!markdownReport(*change).empty(), "a plan has a report");
        require(htmlReport(*change).find("<img") == std::string::npos, "text stays text");
    }
}

void fuzzApollo(std::string_view bytes)
{
    if (const auto source = readIfFromApollo(false, bytes, {}); source && *source) {
        for (const ItemPtr &item : itemsOf(**source))
            require(validateItem(*item).has_value(), "an exported item is valid");
    }
}

void fuzzApolloZip(std::string_view bytes)
{
    if (const auto extract = importer::readExportedZip(bytes)) {
        for (const importer::Incoming &incoming : extract->namespaces)
            require(Address::parse(incoming.address.toString()) == incoming.address, "an archive gives valid names");
    }
}

using Target = void (*)(std::string_view);

Target chosenTarget()
{
    const std::map<QByteArray, Target> targets{
        {"properties", fuzzItems<Format::Properties>},
        {"yaml", fuzzItems<Format::Yaml>},
        {"json", fuzzItems<Format::Json>},
        {"env", fuzzItems<Format::Env>},
        {"csv", fuzzItems<Format::Csv>},
        {"paste", fuzzPaste},
        {"document", fuzzDocument},
        {"edit", fuzzEdit},
        {"plan", fuzzPlan},
        {"apollo", fuzzApollo},
        {"apollo-zip", fuzzApolloZip},
    };
    const auto found = targets.find(qgetenv("LETO_FUZZ_TARGET"));
    require(found != targets.end(), "LETO_FUZZ_TARGET names a target");
    return found->second;
}

} // namespace
} // namespace leto

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size)
{
    static const leto::Target target = leto::chosenTarget();
    target({reinterpret_cast<const char *>(data), size});
    return 0;
}
