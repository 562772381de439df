#include "core/formats/report/diff_view.h"

#include "core/model/change/text_diff.h"
#include "core/model/items/secret_text.h"
#include "core/text/characters.h"

namespace leto {
namespace {

/// Scripts from U+2000 on include those that put no spaces between words.
std::vector<std::string_view> splitWords(std::string_view text)
{
    std::vector<std::string_view> tokens;
    bool isInWord = false;
    for (std::size_t i = 0; i < text.size();) {
        const auto [code, size] = firstCharacter(text.substr(i));
        const bool isWordPart = code < 0x2000 && QChar::isLetterOrNumber(code);
        if (!tokens.empty() && ((isWordPart && isInWord) || QChar::isMark(code)))
            tokens.back() = {tokens.back().data(), tokens.back().size() + size};
        else
            tokens.push_back(text.substr(i, size));
        isInWord = isWordPart;
        i += size;
    }
    return tokens;
}

void markTokens(std::vector<TextRange> &ranges, std::string_view text, std::span<const std::string_view> tokens)
{
    if (tokens.empty())
        return;
    const auto begin = static_cast<std::size_t>(tokens.front().data() - text.data());
    const std::size_t end = tokens.back().data() - text.data() + tokens.back().size();
    if (!ranges.empty() && ranges.back().end == begin)
        ranges.back().end = end;
    else
        ranges.push_back({begin, end});
}

void markLinePair(DiffLine &removed, std::string_view oldLine, DiffLine &added, std::string_view newLine)
{
    if (oldLine.substr(removed.text.size()) != newLine.substr(added.text.size())) {
        removed.text = oldLine;
        added.text = newLine;
    }
    TextMarks marks = differingRanges(removed.text, added.text);
    removed.marks = std::move(marks.before);
    added.marks = std::move(marks.after);
}

} // namespace

TextMarks differingRanges(std::string_view before, std::string_view after)
{
    const std::vector<std::string_view> oldTokens = splitWords(before);
    const std::vector<std::string_view> newTokens = splitWords(after);
    TextMarks marks;
    for (const Hunk &hunk : diffTokens(oldTokens, newTokens)) {
        markTokens(marks.before, before, std::span(oldTokens).first(hunk.oldEnd).subspan(hunk.oldBegin));
        markTokens(marks.after, after, std::span(newTokens).first(hunk.newEnd).subspan(hunk.newBegin));
    }
    return marks;
}

std::vector<TextPiece> splitAtRanges(std::string_view text, std::span<const TextRange> ranges)
{
    std::vector<TextPiece> pieces;
    std::size_t done = 0;
    for (const auto [begin, end] : ranges) {
        if (begin > done)
            pieces.push_back({text.substr(done, begin - done), false});
        pieces.push_back({text.substr(begin, end - begin), true});
        done = end;
    }
    if (done < text.size())
        pieces.push_back({text.substr(done), false});
    return pieces;
}

std::string_view withoutLineEnd(std::string_view line)
{
    line.remove_suffix(line.ends_with("\r\n") ? 2 : line.ends_with('\n') ? 1 : 0);
    return line;
}

std::vector<DiffLine> diffLines(std::string_view before, std::string_view after, std::size_t context)
{
    using Kind = DiffLine::Kind;
    const std::vector<std::string_view> oldLines = splitLines(before);
    const std::vector<std::string_view> newLines = splitLines(after);
    context = std::min(context, oldLines.size());
    std::vector<DiffLine> rows;
    std::size_t oldAt = 0;
    std::size_t newAt = 0;
    const auto addSame = [&](std::size_t oldEnd, std::size_t leading, std::size_t trailing) {
        const std::size_t count = oldEnd - oldAt;
        // A gap of one line would take as much room as the line.
        const std::size_t hidden = count > leading + trailing + 1 ? count - leading - trailing : 0;
        for (std::size_t i = 0; i < count; ++i, ++oldAt, ++newAt) {
            if (i < leading || i >= leading + hidden)
                rows.push_back({Kind::Same, oldAt + 1, newAt + 1, withoutLineEnd(oldLines[oldAt])});
            else if (i == leading)
                rows.push_back({.kind = Kind::Gap, .hidden = hidden});
        }
    };
    for (const Hunk &hunk : diffTokens(oldLines, newLines)) {
        addSame(hunk.oldBegin, rows.empty() ? 0 : context, context);
        const std::size_t firstRemoved = rows.size();
        for (; oldAt < hunk.oldEnd; ++oldAt)
            rows.push_back({Kind::Removed, oldAt + 1, 0, withoutLineEnd(oldLines[oldAt])});
        const std::size_t firstAdded = rows.size();
        for (; newAt < hunk.newEnd; ++newAt)
            rows.push_back({Kind::Added, 0, newAt + 1, withoutLineEnd(newLines[newAt])});
        for (std::size_t i = 0; i < std::min(hunk.oldEnd - hunk.oldBegin, hunk.newEnd - hunk.newBegin); ++i)
            markLinePair(rows[firstRemoved + i], oldLines[hunk.oldBegin + i], rows[firstAdded + i],
                         newLines[hunk.newBegin + i]);
    }
    addSame(oldLines.size(), context, 0);
    return rows;
}

EntryFacets facetsOf(const Entry &entry)
{
    static const Item absent{};
    const Item &base = entry.base ? *entry.base : absent;
    const Item &wanted = entry.wanted ? *entry.wanted : absent;
    return {
        .value = !entry.base || !entry.wanted || !sameValue(base, wanted),
        .comment = base.comment != wanted.comment,
        .type = base.type != wanted.type,
        .place = entry.after.has_value(),
        .isMultiLine = !holdsSecret(entry)
            && (base.value.shown().find('\n') != std::string::npos
                || wanted.value.shown().find('\n') != std::string::npos),
    };
}

QString describePlace(const Entry &entry)
{
    if (!entry.after)
        return {};
    if (entry.after->empty())
        return entry.base ? QObject::tr("moved to the top") : QObject::tr("placed first");
    return fill(entry.base ? QObject::tr("moved after %1") : QObject::tr("placed after %1"), inQuotes(*entry.after));
}

QString describeAction(const ItemChangeSet &set)
{
    switch (set.action()) {
    case NamespaceAction::Create:
        return QObject::tr("This creates the namespace.");
    case NamespaceAction::Delete:
        return plural(set.baseItemCount, QObject::tr("This deletes the whole namespace and its %1 key."),
                      QObject::tr("This deletes the whole namespace and its %1 keys."));
    case NamespaceAction::Restore:
        return QObject::tr("This restores the deleted namespace.");
    case NamespaceAction::MakePublic:
        return QObject::tr("This makes the namespace public: the clients of every app can read it.");
    case NamespaceAction::MakePrivate:
        return QObject::tr("This makes the namespace private: only its own app can read it.");
    case NamespaceAction::Edit:
        break;
    }
    if (set.form.layersByKey && !deletesMuch(set))
        return QObject::tr("From now on this document is laid over the public one by key.");
    if (deletesMuch(set))
        return fill(QObject::tr("This deletes %1 of the namespace's %2 keys."), countEntries(set.entries).deletes,
                    set.baseItemCount);
    return set.releasesEmpty() && set.entries.empty() ? QObject::tr("This releases the namespace with no keys.")
                                                      : QString();
}

QString describeCounts(const EntryCounts &counts)
{
    return fill(QStringLiteral("+%1 ~%2 −%3"), counts.creates, counts.updates, counts.deletes);
}

} // namespace leto
