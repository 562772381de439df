#include "app/cli/change_printer.h"

#include "app/cli/table.h"
#include "core/compare/document_edits.h"
#include "core/document/key_names.h"
#include "core/formats/plan/model_json.h"
#include "core/formats/report/diff_view.h"
#include "core/formats/report/document_entries.h"
#include "core/formats/report/gray_text.h"
#include "core/formats/report/verdicts.h"
#include "core/model/change/digest.h"
#include "core/model/items/secret_text.h"
#include "core/text/characters.h"

namespace leto::cli {
namespace {

constexpr std::string_view DetailIndent = "      ";

/// The text in a tone, with the ranges emphasised. Quoted, it is what shown() gives.
std::string tonedRanges(const Output &output, Tone tone, std::string_view text, std::span<const TextRange> ranges,
                        bool quoted)
{
    const std::string quote = quoted ? output.toned(tone, "\"") : std::string();
    std::string result = quote;
    for (const TextPiece &piece : splitAtRanges(text, ranges)) {
        std::string escaped;
        appendEscaped(escaped, piece.text, quoted ? "\\\"" : "");
        result += piece.isMarked ? output.emphasised(tone, escaped) : output.toned(tone, escaped);
    }
    return result + quote;
}

std::string oldAndNew(const Output &output, std::string_view before, std::string_view after)
{
    const TextMarks marks = output.isTerminal() ? differingRanges(before, after) : TextMarks();
    return tonedRanges(output, Tone::Delete, before, marks.before, needsQuotes(before)) + " → "
        + tonedRanges(output, Tone::Create, after, marks.after, needsQuotes(after));
}

void printDetail(Output &output, const QString &name, const std::string &text)
{
    output.line(std::string(DetailIndent) + output.quiet(toUtf8(name) + ':') + ' ' + text);
}

void printDetails(Output &output, const Entry &entry, const EntryFacets &facets)
{
    const bool isUpdate = entry.kind() == EntryKind::Update;
    const Item &item = entry.wanted ? *entry.wanted : *entry.base;
    if (facets.comment)
        printDetail(output, QObject::tr("comment"),
                    isUpdate ? oldAndNew(output, entry.base->comment, item.comment) : shown(item.comment));
    if (facets.type)
        printDetail(output, QObject::tr("type"),
                    isUpdate ? oldAndNew(output, nameOf(entry.base->type), nameOf(item.type))
                             : std::string(nameOf(item.type)));
    if (!entry.renamedFrom.empty())
        printDetail(output, QObject::tr("renamed from"), shown(entry.renamedFrom));
    if (!entry.note.empty())
        printDetail(output, QObject::tr("note"), label(entry.note));
}

std::string_view valueOrEmpty(const ItemPtr &item)
{
    return item ? std::string_view(item->value.shown()) : std::string_view();
}

void printFacets(Output &output, const Entry &entry, const EntryFacets &facets, const QString &remark, bool conflicts)
{
    const Tone tone = conflicts ? Tone::Conflict : toneOf(entry.kind());
    const bool showsLines = facets.isMultiLine && (facets.value || entry.kind() != EntryKind::Update);
    std::string text = "  " + output.toned(tone, std::string(styleOf(tone).sign) + ' ' + shown(entry.key()));
    if (holdsSecret(entry))
        text += facets.value ? " = " + output.toned(toneOf(entry.kind()), SecretMask) : "";
    else if (entry.kind() != EntryKind::Update && !showsLines)
        text +=
            " = " + output.toned(toneOf(entry.kind()), shown(valueOrEmpty(entry.wanted ? entry.wanted : entry.base)));
    else if (facets.value && !showsLines)
        text += " = " + oldAndNew(output, entry.base->value.shown(), entry.wanted->value.shown());
    const QString action = conflicts && !entry.wanted ? QObject::tr("to be deleted") : QString();
    for (const QString &aside : {action, describeSecretStep(secretStepOf(entry)), describePlace(entry), remark}) {
        if (!aside.isEmpty())
            text += "  " + output.quiet('(' + toUtf8(aside) + ')');
    }
    output.line(text);
    if (showsLines)
        printLineDiff(output, valueOrEmpty(entry.base), valueOrEmpty(entry.wanted), DetailIndent);
    printDetails(output, entry, facets);
}

} // namespace

void printEntry(Output &output, const Entry &entry, const QString &remark, bool conflicts)
{
    printFacets(output, entry, facetsOf(entry), remark, conflicts);
}

void printDocumentEntry(Output &output, const Entry &entry, const QString &remark, bool conflicts)
{
    EntryFacets facets = facetsOf(entry);
    facets.isMultiLine = facets.isMultiLine || (hunkLineOf(entry.key()) && !holdsSecret(entry));
    facets.type = facets.type && entry.kind() == EntryKind::Update;
    printFacets(output, entry, facets, remark, conflicts);
}

void printLineDiff(Output &output, std::string_view before, std::string_view after, std::string_view indent)
{
    for (const DiffLine &line : diffLines(before, after)) {
        std::string text(indent);
        if (line.kind == DiffLine::Kind::Gap) {
            text += output.quiet(
                toUtf8(plural(line.hidden, QObject::tr("… %1 unchanged line"), QObject::tr("… %1 unchanged lines"))));
        } else if (line.kind == DiffLine::Kind::Same) {
            appendEscaped(text.append("  "), line.text, {});
        } else {
            const Tone tone = line.kind == DiffLine::Kind::Added ? Tone::Create : Tone::Delete;
            text += output.toned(tone, styleOf(tone).sign) + ' '
                + tonedRanges(output, tone, line.text, line.marks, line.text.ends_with(' '));
        }
        output.line(text);
    }
}

void printSet(Output &output, const ItemChangeSet &set, const Standings *standings, std::span<const Entry> previewed)
{
    const std::optional<SplitText> split = splitWholeText(set);
    const std::vector<Entry> &entries = split ? split->entries : set.entries;
    const std::string address = output.bold(set.address.toString());
    output.line(entries.empty() ? address : address + "  " + tonedCounts(output, countEntries(entries)));
    if (const std::string action = toUtf8(describeAction(set)); !action.empty())
        output.line("  " + (deletesMuch(set) ? output.emphasised(Tone::Delete, action) : action));
    else if (set.entries.empty() && !set.grayAction())
        output.line("  " + output.quiet(toUtf8(QObject::tr("No changes"))));
    if (set.grayAction())
        output.line("  " + output.bold(toUtf8(describeGrayStep(set))));
    const auto print = set.documentKind() ? printDocumentEntry : printEntry;
    for (const Entry &entry : entries) {
        const Standing standing = standings ? standings->of(entry) : Standing::Applies;
        print(output, entry, describeStanding(standing), standing == Standing::Conflicts);
    }
    if (!set.documentKind() || set.grayAction() || hasWholeText(set))
        return;
    for (const Entry &entry : followersIn(previewed, entries))
        printDocumentEntry(output, entry, QObject::tr("follows through an alias"));
}

void printChange(Output &output, const Change &change, const Preview *preview)
{
    for (std::size_t set = 0; set < change.sets.size(); ++set) {
        std::optional<Standings> standings;
        if (preview && !preview->submitted)
            standings.emplace(*preview, change, set);
        const bool isPreviewed = standings && set < preview->sets.size();
        printSet(output, change.sets[set], standings ? &*standings : nullptr,
                 isPreviewed ? std::span<const Entry>(preview->sets[set].entries) : std::span<const Entry>());
        output.line();
    }
}

std::string titleOf(const Change &change)
{
    return change.title.empty() ? suggestTitle(change) : change.title;
}

void printChangeHeading(Output &output, const Change &change)
{
    Table table;
    table.add({toUtf8(QObject::tr("Title:")), label(titleOf(change))});
    std::string heading = toUtf8(QObject::tr("Description:"));
    for (std::string_view rest = change.description; !rest.empty();)
        table.add({std::exchange(heading, {}), label(takePart(rest, '\n'))});
    table.add({toUtf8(QObject::tr("Author:")), label(change.author)});
    table.add({toUtf8(QObject::tr("Fingerprint:")), toUtf8(shortFingerprint(fingerprint(change)))});
    for (const QString &line : describeReviews(change))
        table.add({toUtf8(QObject::tr("Review:")), toUtf8(line)});
    table.print(output);
    output.line();
}

void printConflicts(Output &output, std::span<const Conflict> conflicts)
{
    const Address *address = nullptr;
    for (const Conflict &exact : conflicts) {
        const Conflict conflict = masked(exact);
        if (!address || *address != conflict.address)
            output.line(output.bold(conflict.address.toString()));
        address = &exact.address;
        const std::string sign(styleOf(Tone::Conflict).sign);
        output.line("  " + output.toned(Tone::Conflict, sign + ' ' + shown(conflict.key))
                    + (conflict.changedIn ? "  " + output.quiet(toUtf8(describeOtherChange(conflict))) : ""));

        const std::array sides{std::pair(QObject::tr("base"), conflict.base),
                               std::pair(QObject::tr("theirs"), conflict.theirs),
                               std::pair(QObject::tr("mine"), conflict.mine)};
        const bool byLines = valueOrEmpty(conflict.base).find('\n') != std::string_view::npos;
        for (const auto &[name, item] : sides) {
            if (!item) {
                printDetail(output, name, output.quiet(toUtf8(QObject::tr("(absent)"))));
            } else if (!byLines || (item != conflict.base && item->value.shown() == conflict.base->value.shown())) {
                printDetail(output, name, shownItem(*item, true));
            } else if (item != conflict.base) {
                printDetail(output, name, output.quiet(toUtf8(QObject::tr("(the lines that differ from the base)"))));
                printLineDiff(output, conflict.base->value.shown(), item->value.shown(),
                              std::string(DetailIndent) + "  ");
            }
        }
    }
}

std::string tonedCounts(const Output &output, const EntryCounts &counts)
{
    std::string text;
    for (const auto &[tone, count] : {std::pair(Tone::Create, counts.creates), std::pair(Tone::Update, counts.updates),
                                      std::pair(Tone::Delete, counts.deletes)}) {
        const std::string part = std::string(styleOf(tone).sign) + std::to_string(count);
        text += (text.empty() ? "" : " ") + (count == 0 ? output.quiet(part) : output.toned(tone, part));
    }
    return text;
}

std::string shownItem(const Item &item, bool withDetails)
{
    std::string text = shown(item.value.shown());
    if (withDetails && item.type != ValueType::String)
        text.append("  [").append(nameOf(item.type)).append("]");
    if (withDetails && !item.comment.empty())
        text += "  # " + shown(item.comment);
    return text;
}

void writeStampMembers(JsonWriter &json, const Stamp &stamp)
{
    json.member("release", stamp.release).member("author", stamp.author).member("time", toIsoString(stamp.time));
}

std::string titleWithCircumstances(const Output &output, const ChangeRecord &record)
{
    std::string title = label(record.title);
    for (const QString &phrase : describeHelpers(record))
        title += " (" + toUtf8(phrase) + ')';
    if (!record.emergency.empty())
        title += ' ' + output.toned(Tone::Delete, toUtf8(fill(QObject::tr("[emergency: %1]"), record.emergency)));
    return title;
}

void writeCircumstances(JsonWriter &json, const ChangeRecord &record)
{
    if (!record.approvers.empty()) {
        json.key("approvers").beginArray(JsonStyle::Inline);
        for (const std::string &approver : record.approvers)
            json.value(approver);
        json.endArray();
    }
    if (!record.releasedBy.empty())
        json.member("releasedBy", record.releasedBy);
    if (!record.onBehalfOf.empty())
        json.member("onBehalfOf", record.onBehalfOf);
    if (!record.emergency.empty())
        json.member("emergency", record.emergency);
}

void writeOutcomeMembers(JsonWriter &json, const Outcome &outcome)
{
    json.member("address", outcome.address.toString());
    json.member("action", nameOf(outcome.action)).member("release", outcome.release);
    if (outcome.gray)
        json.member("gray", nameOf(*outcome.gray));
    writeJson(json.member("released", outcome.released).key("counts"), outcome.counts);
}

} // namespace leto::cli
