#include "core/formats/keyed_text.h"

#include "core/document/key_names.h"
#include "core/document/outline.h"
#include "core/formats/flattener.h"

namespace leto {
namespace {

using Refusal = tl::unexpected<Notice>;

/// Names the sections that have no profile, together.
constexpr std::string_view SectionsWithoutProfile = "default";

Refusal refuse(int line, const Failure &failure)
{
    return Refusal(Notice{line, failure.value().message});
}

struct Section {
    std::string number;
    std::string profile;
    int line;
    Source source;
};

std::string profileOf(const Source &source)
{
    std::string profile;
    for (const SourceItem &item : source.items) {
        if (document::namesProfile(item.key))
            profile.append(profile.empty() ? "" : ",").append(item.value);
    }
    return profile;
}

/// As Spring does it: a later section overrides an earlier one's keys, and its lists as a whole.
Source mergeSections(std::vector<Section> sections)
{
    if (sections.size() == 1)
        return std::move(sections.front().source);
    std::unordered_map<std::string, const Section *> lastToHave;
    for (const Section &section : sections) {
        for (const SourceItem &item : section.source.items)
            lastToHave[std::string(layerUnitOf(item.key))] = &section;
    }
    Source merged;
    for (Section &section : sections) {
        std::ranges::move(section.source.notices, std::back_inserter(merged.notices));
        for (SourceItem &item : section.source.items) {
            if (lastToHave[std::string(layerUnitOf(item.key))] == &section)
                merged.items.push_back(std::move(item));
        }
    }
    if (!sections.empty())
        merged.notices.push_back(noticeAtLine(
            sections[1].line, QObject::tr("The file's %1 sections were merged; where they differ, the last counts"),
            sections.size()));
    return merged;
}

QString describeSections(std::span<const Section> sections)
{
    QStringList names;
    for (const Section &section : sections) {
        names.append(section.profile.empty() ? fill(QObject::tr("%1 from line %2"), section.number, section.line)
                                             : fill(QObject::tr("%1 from line %2, for %3"), section.number,
                                                    section.line, inQuotes(section.profile)));
    }
    return fewOf(names, 10);
}

tl::expected<Source, Notice> chooseSections(std::vector<Section> sections, const ReadOptions &options)
{
    const std::string &chosen = options.section;
    const auto isChosen = [&](const Section &section) {
        return chosen.empty() || section.number == chosen || section.profile == chosen
            || (section.profile.empty() && chosen == SectionsWithoutProfile);
    };
    std::erase_if(sections,
                  [&](const Section &section) { return section.source.items.empty() && section.number != chosen; });
    const auto hasProfile = [](const Section &section) { return !section.profile.empty(); };
    if (chosen.empty() && sections.size() > 1 && std::ranges::any_of(sections, hasProfile))
        return refuse(
            0,
            fail(ErrorKind::Invalid,
                 QObject::tr("The file has %1 sections: %2. Choose one by its profile or number (--section), or "
                             "\"default\" for those with no profile"),
                 sections.size(), describeSections(sections)));
    const bool needsChosen = !options.withCommonSections || std::ranges::any_of(sections, hasProfile);
    if (!chosen.empty() && needsChosen && std::ranges::none_of(sections, isChosen))
        return refuse(0,
                      fail(ErrorKind::Invalid, QObject::tr("There is no section %1. The sections are %2"),
                           inQuotes(chosen), describeSections(sections)));
    std::erase_if(sections, [&](const Section &section) {
        return !isChosen(section) && (hasProfile(section) || !options.withCommonSections);
    });
    return mergeSections(std::move(sections));
}

document::Parsed flatten(DocumentKind kind, std::string_view text, const ReadOptions &options, Flattener &flattener)
{
    switch (kind) {
    case DocumentKind::Yaml:
        return document::streamYaml(text, flattener);
    case DocumentKind::Json:
        return document::streamJson(text, flattener);
    case DocumentKind::Ini:
        return document::streamIni(text, flattener);
    case DocumentKind::Env:
        return document::streamEnv(text, options.dialect, flattener);
    case DocumentKind::Properties:
        return document::streamProperties(text, flattener);
    default:
        return document::streamToml(text, flattener);
    }
}

Refusal refuseLine(const SyntaxFault &fault)
{
    return refuse(fault.line, failAtLine(fault.line, QStringLiteral("%1"), fault.message));
}

} // namespace

tl::expected<Source, Notice> readKeyedText(DocumentKind kind, std::string_view text, const ReadOptions &options)
{
    Flattener flattener(kind, options.keyStyle.value_or(KeyStyle::Spring), text);
    const document::Parsed parsed = flatten(kind, text, options, flattener);
    if (!parsed)
        return isFlatSyntax(kind) ? refuseLine(parsed.error()) : refuse(parsed.error().line, failAt(parsed.error()));
    if ((*parsed)->complexKey)
        return refuseLine(*(*parsed)->complexKey);
    auto flattened = flattener.take();
    if (!flattened)
        return Refusal(std::move(flattened.error()));
    std::vector<Section> sections;
    for (Flattener::Section &section : *flattened) {
        std::string profile = flattened->size() > 1 || !options.section.empty() ? profileOf(section.source) : "";
        sections.push_back(
            {std::to_string(sections.size() + 1), std::move(profile), section.line, std::move(section.source)});
    }
    auto source = chooseSections(std::move(sections), options);
    if (const std::optional<SyntaxFault> &tag = (*parsed)->foreignTag; source && tag)
        source->notices.push_back(noticeAtLine(tag->line, QStringLiteral("%1"), tag->message));
    return source;
}

} // namespace leto
