#include "app/desktop/review/change_rows.h"

#include "app/desktop/look/cells.h"
#include "app/desktop/review/change_model.h"
#include "core/formats/report/document_entries.h"
#include "core/formats/report/gray_text.h"
#include "core/model/change/text_diff.h"
#include "core/model/items/secret_text.h"

namespace leto {
namespace {

/// Line diffs are laid out when a change opens, so their total is bounded. The pane below the table shows the rest.
constexpr std::size_t InlineDiffBytes = std::size_t{4} * 1024 * 1024;
constexpr std::size_t InlineDiffOverhead = 512;
constexpr std::size_t InlineLines = 40;
constexpr std::size_t InlineDocumentLines = 2000;

std::string_view valueOf(const ItemPtr &item)
{
    return item ? std::string_view(item->value.shown()) : std::string_view();
}

} // namespace

void ChangeRows::layOut()
{
    m_rows.clear();
    m_lines.clear();
    std::size_t lineBudget = InlineDiffBytes;
    for (std::uint32_t set = 0; set < m_model.change().sets.size(); ++set) {
        const ItemChangeSet &changes = m_model.change().sets[set];
        m_rows.push_back({ChangeRow::Kind::Heading, {set}});
        if (changes.action() != NamespaceAction::Edit || changes.entries.empty()
            || (changes.grayAction() && m_model.change().sets.size() > 1))
            m_rows.push_back({ChangeRow::Kind::Remark, {set}});
        const TextOutcome *outcome = m_model.outcomeOf(set);
        m_textLines = outcome ? splitLines(outcome->before.text()) : std::vector<std::string_view>();
        m_addedLines = 0;
        for (std::uint32_t i = 0; i < changes.entries.size(); ++i) {
            if (const Rename *rename = m_model.renameAt({set, i}); !rename || rename->created.entry == i)
                addEntryRows({set, i}, lineBudget);
        }
        for (std::uint32_t i = 0; outcome && i < outcome->followers.size(); ++i)
            m_rows.push_back({ChangeRow::Kind::Follower, m_rows.back().ref, false, i});
    }
    m_textLines = {};
}

const Entry &ChangeRows::entryOf(const ChangeRow &row) const
{
    return row.kind == ChangeRow::Kind::Follower ? m_model.outcomeOf(row.ref.set)->followers[row.line]
                                                 : m_model.lineEntry(row.ref);
}

std::string ChangeRows::keyOf(const ChangeRow &row) const
{
    return m_model.renameAt(row.ref) && row.isOfEntry() ? entryOf(row).base->key + " → " + entryOf(row).key()
                                                        : entryOf(row).key();
}

void ChangeRows::addEntryRows(EntryRef ref, std::size_t &lineBudget)
{
    const Entry &shown = m_model.lineEntry(ref);
    const ItemChangeSet &set = m_model.change().sets[ref.set];
    EntryFacets facets = facetsOf(shown);
    facets.isMultiLine = facets.isMultiLine || hunkLineIn(set, shown);
    const std::size_t first = m_rows.size();
    const bool isUpdate = shown.kind() == EntryKind::Update;
    const bool hasLines =
        facets.isMultiLine && !m_model.hidesValues(ref) && (facets.value || !isUpdate) && addLineRows(ref, lineBudget);
    const bool onlyDetails = isUpdate && !m_model.renameAt(ref) && !facets.value
        && secretStepOf(shown) == SecretStep::None && (facets.comment || facets.type || facets.place);
    const auto addIf = [&](bool wanted, ChangeRow::Kind kind) {
        if (wanted)
            m_rows.push_back({kind, ref});
    };
    addIf(!hasLines && !onlyDetails, ChangeRow::Kind::Value);
    if (isUpdate || hasLines) {
        addIf(facets.type, ChangeRow::Kind::Type);
        addIf(facets.comment, ChangeRow::Kind::Comment);
        addIf(facets.place, ChangeRow::Kind::Place);
    }
    addIf(m_model.conflicts().contains(ref), ChangeRow::Kind::Theirs);
    addIf(m_model.faults().contains(ref), ChangeRow::Kind::Fault);
    m_rows[first].leads = true;
}

bool ChangeRows::addLineRows(EntryRef ref, std::size_t &lineBudget)
{
    const std::string_view before = valueOf(m_model.lineEntry(ref).base);
    const std::string_view after = valueOf(m_model.lineEntry(ref).wanted);
    const std::size_t cost = before.size() + after.size() + InlineDiffOverhead;
    if (cost > lineBudget)
        return false;
    lineBudget -= cost;
    std::vector<LinePair> pairs = pairLines(before, after, 2);
    if (hunkLineIn(m_model.change().sets[ref.set], m_model.entry(ref)))
        placeHunk(ref, pairs);
    const std::size_t most = m_model.change().sets[ref.set].entries.size() == 1 ? InlineDocumentLines : InlineLines;
    for (LinePair &pair : std::span(pairs).first(std::min(most, pairs.size()))) {
        m_rows.push_back({ChangeRow::Kind::Line, ref, false, static_cast<std::uint32_t>(m_lines.size())});
        m_lines.push_back(std::move(pair));
    }
    if (pairs.size() > most)
        m_rows.push_back({ChangeRow::Kind::More, ref});
    return !pairs.empty();
}

/// Gives the lines of a hunk their numbers in the text, and the lines around them if the text is known.
void ChangeRows::placeHunk(EntryRef ref, std::vector<LinePair> &pairs)
{
    constexpr std::size_t Context = 2;
    const Entry &hunk = m_model.entry(ref);
    const auto above = static_cast<std::size_t>(*hunkLineIn(m_model.change().sets[ref.set], hunk) - 1);
    const std::size_t oldCount = splitLines(valueOf(hunk.base)).size();
    const auto newNumberOf = [this](std::size_t number) {
        return static_cast<std::size_t>(
            std::max<std::ptrdiff_t>(1, static_cast<std::ptrdiff_t>(number) + m_addedLines));
    };
    const auto contextAt = [&](std::size_t index) {
        const std::string_view line = withoutLineEnd(m_textLines[index]);
        return LinePair{{index + 1, line}, {newNumberOf(index + 1), line}};
    };
    for (LinePair &pair : pairs) {
        pair.before.number += pair.before.number > 0 ? above : 0;
        pair.after.number = pair.after.number > 0 ? newNumberOf(pair.after.number + above) : 0;
    }
    const std::size_t below = above + oldCount;
    const bool isInText = below <= m_textLines.size()
        && std::ranges::equal(std::span(m_textLines).subspan(above, oldCount), splitLines(valueOf(hunk.base)));
    for (std::size_t index = above; isInText && index > above - std::min(above, Context); --index)
        pairs.insert(pairs.begin(), contextAt(index - 1));
    m_addedLines += std::ssize(splitLines(valueOf(hunk.wanted))) - static_cast<std::ptrdiff_t>(oldCount);
    for (std::size_t index = below; isInText && index < std::min(below + Context, m_textLines.size()); ++index)
        pairs.push_back(contextAt(index));
}

int ChangeRows::rowOf(EntryRef ref) const
{
    if (const Rename *rename = m_model.renameAt(ref))
        ref = rename->created;
    const auto isBefore = [ref](const ChangeRow &row) { return row.ref < ref || (row.ref == ref && row.isOfSet()); };
    return static_cast<int>(std::ranges::partition_point(m_rows, isBefore) - m_rows.begin());
}

bool ChangeRows::isMasked(const ChangeRow &row) const
{
    if (row.kind == ChangeRow::Kind::Follower)
        return holdsSecret(entryOf(row));
    return (row.kind == ChangeRow::Kind::Value || row.kind == ChangeRow::Kind::Theirs) && m_model.hidesValues(row.ref);
}

std::optional<std::string_view> ChangeRows::textAt(const ChangeRow &row, int column) const
{
    if (row.isOfSet())
        return std::nullopt;
    const bool isBefore = column == ChangeModel::BeforeColumn;
    if (row.kind == ChangeRow::Kind::Line) {
        const LineSide &side = isBefore ? lineAt(row).before : lineAt(row).after;
        return side.number == 0 ? std::nullopt : std::optional(side.text);
    }
    const ItemPtr &after =
        row.kind == ChangeRow::Kind::Theirs ? m_model.conflicts().at(row.ref).theirs : entryOf(row).wanted;
    const ItemPtr &item = isBefore ? entryOf(row).base : after;
    if (!item)
        return std::nullopt;
    if (isMasked(row))
        return SecretMask;
    if (row.kind == ChangeRow::Kind::Type)
        return nameOf(item->type);
    return row.kind == ChangeRow::Kind::Comment ? item->comment : item->value.shown();
}

QString ChangeRows::asideOf(const ChangeRow &row) const
{
    if (row.kind == ChangeRow::Kind::Follower)
        return tr("changes too, through an alias");
    if (row.kind != ChangeRow::Kind::Value)
        return {};
    if (m_model.renameAt(row.ref))
        return renameAside(row.ref);
    const Entry &shown = m_model.entry(row.ref);
    if (shown.kind() == EntryKind::Update)
        return describeSecretStep(secretStepOf(shown));
    const Item &item = shown.wanted ? *shown.wanted : *shown.base;
    QStringList parts;
    const bool isDocument = m_model.change().sets[row.ref.set].documentKind().has_value();
    if (QString place = isDocument ? describeInsertion(item.key) : QString(); !place.isEmpty())
        parts.append(std::move(place));
    if (item.isSecret())
        parts.append(tr("secret"));
    if (item.type != ValueType::String)
        parts.append(toQString(nameOf(item.type)));
    if (!item.comment.empty())
        parts.append("# " + printable(visiblePart(item.comment)));
    if (!shown.renamedFrom.empty())
        parts.append(fill(tr("renamed from %1"), inQuotes(shown.renamedFrom)));
    if (shown.after && !isDocument)
        parts.append(describePlace(shown));
    return parts.join(u"  ·  ");
}

QString ChangeRows::renameAside(EntryRef ref) const
{
    const Entry &whole = m_model.lineEntry(ref);
    QStringList parts{tr("renamed")};
    if (whole.base->isSecret() != whole.wanted->isSecret())
        parts.append(describeSecretStep(secretStepOf(whole)));
    if (m_model.entry(ref).after && !m_model.change().sets[ref.set].documentKind())
        parts.append(describePlace(m_model.entry(ref)));
    return parts.join(u"  ·  ");
}

QString ChangeRows::labelOf(const ChangeRow &row) const
{
    switch (row.kind) {
    case ChangeRow::Kind::Comment:
        return tr("comment");
    case ChangeRow::Kind::Type:
        return tr("type");
    case ChangeRow::Kind::Place:
        return tr("order");
    case ChangeRow::Kind::Theirs:
        return tr("theirs");
    default:
        return row.leads && m_model.conflicts().contains(row.ref) ? tr("mine") : QString();
    }
}

QString ChangeRows::sentenceOf(const ChangeRow &row) const
{
    const ItemChangeSet &set = m_model.change().sets[row.ref.set];
    switch (row.kind) {
    case ChangeRow::Kind::Remark:
        if (QString action = set.grayAction() ? describeGrayStep(set) : describeAction(set); !action.isEmpty())
            return action;
        return tr("No key differs.");
    case ChangeRow::Kind::Line:
        return lineAt(row).hidden > 0
            ? plural(lineAt(row).hidden, tr("⋯ %1 unchanged line"), tr("⋯ %1 unchanged lines"))
            : QString();
    case ChangeRow::Kind::More:
        return tr("⋯ more lines differ. Select this row to read them all below.");
    case ChangeRow::Kind::Place:
        return describePlace(m_model.entry(row.ref));
    case ChangeRow::Kind::Fault:
        return m_model.faults().at(row.ref);
    default:
        return {};
    }
}

} // namespace leto
