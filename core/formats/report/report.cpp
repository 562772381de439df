#include "core/formats/report/report.h"

#include "core/formats/report/diff_view.h"
#include "core/formats/report/document_entries.h"
#include "core/formats/report/gray_text.h"
#include "core/formats/report/html.h"
#include "core/formats/report/verdicts.h"
#include "core/model/change/digest.h"
#include "core/model/items/secret_text.h"
#include "core/model/palette.h"
#include "core/text/characters.h"

namespace leto {
namespace {

using ReportKind = DiffLine::Kind;

/// One line of what a report says about an entry. It has a label, a text or both.
struct ReportLine {
    ReportKind kind = ReportKind::Same;
    std::string label{};
    std::optional<std::vector<TextPiece>> text{};
    /// A whole value goes in quotation marks, which show its spaces and that it is empty. A line of one does not.
    bool isWhole = true;
};

std::string onOneLine(std::string_view text)
{
    std::string out;
    appendEscaped(out, text, {});
    return out;
}

void addLineDiff(std::vector<ReportLine> &lines, std::string_view before, std::string_view after)
{
    for (const DiffLine &line : diffLines(before, after)) {
        if (line.kind == ReportKind::Gap)
            lines.push_back({line.kind, toUtf8(fill(QObject::tr("… %1 unchanged lines"), line.hidden))});
        else
            lines.push_back({line.kind, {}, splitAtRanges(line.text, line.marks), false});
    }
}

void addField(std::vector<ReportLine> &lines, const Entry &entry, const QString &label, const auto &fieldOf)
{
    const std::string_view before = entry.base ? fieldOf(*entry.base) : "";
    const std::string_view after = entry.wanted ? fieldOf(*entry.wanted) : "";
    const TextMarks marks = entry.base && entry.wanted ? differingRanges(before, after) : TextMarks();
    if (entry.base)
        lines.push_back({ReportKind::Removed, toUtf8(label), splitAtRanges(before, marks.before)});
    if (entry.wanted)
        lines.push_back({ReportKind::Added, toUtf8(label), splitAtRanges(after, marks.after)});
}

/// What stands for the entry's key.
std::string reportNameOf(const ItemChangeSet &set, const Entry &entry)
{
    return hunkLineIn(set, entry) ? toUtf8(describeHunk(entry, syntaxHasKeys(*set.documentKind()))) : entry.key();
}

Change withTextsSplit(Change change)
{
    for (ItemChangeSet &set : change.sets) {
        if (std::optional<SplitText> split = splitWholeText(set))
            set.entries = std::move(split->entries);
    }
    return change;
}

std::vector<ReportLine> reportLinesOf(const ItemChangeSet &set, const Entry &entry)
{
    const auto valueOf = [&](const Item &item) {
        return holdsSecret(entry) ? SecretMask : std::string_view(item.value.shown());
    };
    const EntryFacets facets = facetsOf(entry);
    std::vector<ReportLine> lines;
    if (facets.value && (facets.isMultiLine || hunkLineIn(set, entry)))
        addLineDiff(lines, entry.base ? valueOf(*entry.base) : "", entry.wanted ? valueOf(*entry.wanted) : "");
    else if (facets.value)
        addField(lines, entry, {}, valueOf);
    if (const SecretStep step = secretStepOf(entry); step != SecretStep::None)
        lines.push_back({.label = toUtf8(describeSecretStep(step))});
    if (facets.type)
        addField(lines, entry, QObject::tr("type:"), [](const Item &item) { return nameOf(item.type); });
    if (facets.comment)
        addField(lines, entry, QObject::tr("comment:"),
                 [](const Item &item) { return std::string_view(item.comment); });
    if (!entry.renamedFrom.empty())
        lines.push_back({.label = toUtf8(QObject::tr("renamed from:")), .text = {{{entry.renamedFrom}}}});
    if (facets.place && !set.documentKind())
        lines.push_back({.label = toUtf8(describePlace(entry))});
    if (const QString place = set.documentKind() ? describeInsertion(entry.key()) : QString(); !place.isEmpty())
        lines.push_back({.label = toUtf8(place)});
    for (std::string_view note = entry.note; !note.empty();)
        lines.push_back({ReportKind::Same, toUtf8(QObject::tr("note:")), {{{takeLine(note)}}}, false});
    return lines;
}

/// The label and the text, with the text's pieces as `render` gives them.
std::string renderReportLine(const ReportLine &line, const auto &render)
{
    std::string out = render(TextPiece{line.label});
    if (!line.text)
        return out;
    const std::string_view quote = line.isWhole ? "\"" : "";
    out.append(out.empty() ? "" : " ").append(quote);
    for (const TextPiece &piece : *line.text)
        out += render(piece);
    return out.append(quote);
}

std::string titleOfReport(const Change &change)
{
    return onOneLine(change.title.empty() ? suggestTitle(change) : change.title);
}

std::vector<ReportFact> factsOf(const Change &change, const Change &shown)
{
    std::vector<ReportFact> facts;
    if (!change.author.empty())
        facts.emplace_back(toUtf8(QObject::tr("Author")), onOneLine(change.author));
    facts.emplace_back(toUtf8(QObject::tr("Fingerprint")), toUtf8(shortFingerprint(fingerprint(change))));
    facts.emplace_back(toUtf8(QObject::tr("Entries")), toUtf8(describeCounts(countEntries(shown))));
    for (const QString &line : describeReviews(change))
        facts.emplace_back(toUtf8(QObject::tr("Review")), toUtf8(line));
    return facts;
}

/// More backticks than the text has in a row, so that nothing in it ends the code.
std::string fenceFor(std::string_view text, std::size_t least)
{
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        least = std::max(least, run + 1);
    }
    std::string fence(least, '`');
    return fence;
}

/// In code, no host makes a link, a mention or markup of the text.
std::string codeSpan(const std::string &text)
{
    const std::string fence = fenceFor(text, 1);
    const std::string padding = fence.size() > 1 ? " " : "";
    return fence + padding + text + padding + fence;
}

std::string markdownEntry(const ItemChangeSet &set, const Entry &entry)
{
    const auto signOf = [](ReportKind kind) {
        return kind == ReportKind::Added ? "+" : kind == ReportKind::Removed ? "-" : " ";
    };
    const auto plain = [](const TextPiece &piece) { return onOneLine(piece.text); };
    const std::vector<ReportLine> lines = reportLinesOf(set, entry);
    // Hosts colour a diff by its first column, and know only the ASCII minus there.
    std::string out(entry.wanted ? styleOf(toneOf(entry.kind())).sign : "-");
    out.append(" ").append(onOneLine(reportNameOf(set, entry)));
    const bool hasValueBeside = entry.kind() != EntryKind::Update && !lines.empty() && lines.front().isWhole;
    if (hasValueBeside)
        out.append(" = ").append(renderReportLine(lines.front(), plain));
    out += '\n';
    for (const ReportLine &line : std::span(lines).subspan(hasValueBeside ? 1 : 0))
        out.append(signOf(line.kind)).append("     ").append(renderReportLine(line, plain)).append("\n");
    return out;
}

std::string htmlEntry(const ItemChangeSet &set, const Entry &entry)
{
    const auto marked = [](const TextPiece &piece) {
        const std::string text = escapeHtml(onOneLine(piece.text));
        return piece.isMarked ? "<mark>" + text + "</mark>" : text;
    };
    std::string out = "<tr><th class=\"text ";
    out.append(nameOf(entry.kind())).append("\">").append(styleOf(toneOf(entry.kind())).sign).append(" ");
    out.append(marked({reportNameOf(set, entry)})).append("</th><td>");
    for (const ReportLine &line : reportLinesOf(set, entry)) {
        if (line.kind == ReportKind::Added)
            out.append("<div class=\"text create\">").append(styleOf(Tone::Create).sign);
        else if (line.kind == ReportKind::Removed)
            out.append("<div class=\"text delete\">").append(styleOf(Tone::Delete).sign);
        else
            out.append("<div class=\"text quiet\"> ");
        out.append(" ").append(renderReportLine(line, marked)).append("</div>");
    }
    return out.append("</td></tr>\n");
}

} // namespace

std::string markdownReport(const Change &change)
{
    const Change shown = withTextsSplit(change);
    std::string out = "# " + codeSpan(titleOfReport(shown)) + "\n\n";
    for (const auto &[name, fact] : factsOf(change, shown))
        out.append("- ").append(name).append(": ").append(codeSpan(fact)).append("\n");
    if (const std::string fence = fenceFor(change.description, 3); !change.description.empty()) {
        out.append("\n").append(fence).append("text\n");
        for (std::string_view rest = change.description; !rest.empty();)
            out.append(onOneLine(takePart(rest, '\n'))).append("\n");
        out.append(fence).append("\n");
    }
    for (std::size_t i = 0; i < shown.sets.size(); ++i) {
        const ItemChangeSet &set = shown.sets[i];
        out.append("\n## ").append(codeSpan(onOneLine(set.address.toString())));
        out.append(" ").append(toUtf8(describeCounts(countEntries(set.entries)))).append("\n");
        if (const QString action = describeAction(set); !action.isEmpty())
            out.append("\n**").append(toUtf8(action)).append("**\n");
        if (set.grayAction())
            out.append("\n").append(codeSpan(toUtf8(describeGrayStep(change.sets[i])))).append("\n");
        std::string entries;
        for (const Entry &entry : set.entries)
            entries += markdownEntry(set, entry);
        if (const std::string fence = fenceFor(entries, 3); !entries.empty())
            out.append("\n").append(fence).append("diff\n").append(entries).append(fence).append("\n");
    }
    return out;
}

std::string htmlReportBody(const Change &change, std::span<const ReportFact> moreFacts)
{
    const Change shown = withTextsSplit(change);
    std::string body = "<h1>" + escapeHtml(titleOfReport(shown)) + "</h1>\n";
    if (!change.description.empty())
        body += "<p class=\"prose\">" + escapeHtml(change.description) + "</p>\n";
    body += "<dl>\n";
    std::vector<ReportFact> facts = factsOf(change, shown);
    facts.insert(facts.end(), moreFacts.begin(), moreFacts.end());
    for (const auto &[name, fact] : facts)
        body.append("<dt class=\"quiet\">" + escapeHtml(name) + "</dt><dd class=\"text\">" + escapeHtml(fact)
                    + "</dd>\n");
    body += "</dl>\n";
    for (std::size_t i = 0; i < shown.sets.size(); ++i) {
        const ItemChangeSet &set = shown.sets[i];
        body.append("<h2>").append(escapeHtml(set.address.toString())).append(" <span class=\"quiet\">");
        body.append(toUtf8(describeCounts(countEntries(set.entries)))).append("</span></h2>\n");
        if (const QString action = describeAction(set); !action.isEmpty()) {
            body.append(deletesMuch(set) ? "<p class=\"delete\">" : "<p>");
            body.append("<strong>").append(escapeHtml(toUtf8(action))).append("</strong></p>\n");
        }
        if (set.grayAction())
            body.append("<p><strong>")
                .append(escapeHtml(toUtf8(describeGrayStep(change.sets[i]))))
                .append("</strong></p>\n");
        body += "<table>\n<col class=\"keys\">\n";
        for (const Entry &entry : set.entries)
            body += htmlEntry(set, entry);
        body += "</table>\n";
    }
    return body;
}

std::string htmlReport(const Change &change)
{
    return htmlPage(titleOfReport(change.title.empty() ? withTextsSplit(change) : change), htmlReportBody(change));
}

} // namespace leto
