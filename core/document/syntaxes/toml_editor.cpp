#include "core/document/syntaxes/brackets.h"
#include "core/document/syntaxes/toml_strings.h"
#include "core/document/syntaxes/toml_text.h"

#include <algorithm>

namespace leto::document::syntaxes {
namespace {

/// What an old node covers of the text, with all below it.
struct TomlExtent {
    const Node *node = nullptr;
    /// Itself if it is a value. For a table, the first and last of the values in its own section or braces.
    const Node *firstValue = nullptr;
    const Node *lastValue = nullptr;
    /// After its last line.
    std::size_t end = 0;
};

/// A new key and value, and the old one that it is to follow or precede.
struct TomlAddition {
    const Node *node;
    std::string_view prefix;
    const Node *sibling;
    bool follows;
};

bool isListOfTables(const Node &node)
{
    const auto isTable = [](const Node &child) { return child.kind == Node::Kind::Map; };
    return node.kind == Node::Kind::List && !node.isLeaf() && std::ranges::all_of(node.children, isTable);
}

class TomlEditor {
public:
    explicit TomlEditor(const TomlText &toml)
        : m_toml(toml), m_extents(toml.places.size()), m_splicer(toml.text, "#", "#"),
          m_brackets(m_splicer, {.step = "  ", .padding = " "}, std::bind_front(&TomlEditor::writeMember, this))
    {
        measure(toml.roots.front());
        const auto pair = std::ranges::find_if(toml.places, [](const auto &own) { return !isEmpty(own.place.key); });
        if (pair != toml.places.end())
            m_separator = separatorOf(pair->place);
    }

    Result<std::vector<Splice>> run(const Node &root)
    {
        if (root.kind != Node::Kind::Map)
            return fail(ErrorKind::Invalid, QObject::tr("A TOML document must be a table"));
        LETO_CHECK(editTable(root, {}));
        return m_splicer.take();
    }

private:
    TomlForm formOf(const Node &node) const { return m_toml.places[node.place].form; }
    const Place &placeOf(const Node &node) const { return m_toml.places[node.place].place; }
    const TomlExtent &extentOf(const Node &node) const { return m_extents[node.place]; }
    bool isInSections(const Node &node) const
    {
        return formOf(node) != TomlForm::Value && formOf(node) != TomlForm::Dotted;
    }

    std::string_view separatorOf(const Place &place) const
    {
        const std::string_view separator = slice(m_toml.text, {place.key.end, place.value.begin});
        return separator.size() > 3 ? " = " : separator;
    }

    /// A table that is not inline cannot be given another kind of value where it stands.
    bool isRewritten(const Node &node) const
    {
        return node.mark == Mark::Replaced && formOf(node) != TomlForm::Value
            && (formOf(node) != TomlForm::Section || node.kind != Node::Kind::Map);
    }

    void measure(const Node &node)
    {
        TomlExtent extent{.node = &node, .end = placeOf(node).endsLine() ? placeOf(node).nextLine : 0};
        for (const Node &child : node.children) {
            measure(child);
            const TomlExtent &inner = extentOf(child);
            extent.end = std::max(extent.end, inner.end);
            if (isInSections(child))
                continue;
            if (!extent.firstValue || placeOf(*inner.firstValue).begin < placeOf(*extent.firstValue).begin)
                extent.firstValue = inner.firstValue;
            if (!extent.lastValue || placeOf(*inner.lastValue).begin > placeOf(*extent.lastValue).begin)
                extent.lastValue = inner.lastValue;
        }
        if (formOf(node) == TomlForm::Value)
            extent.firstValue = extent.lastValue = &node;
        m_extents[node.place] = extent;
    }

    // New text

    /// `like` is the value whose quotes a string is to have.
    Result<std::string> writeScalar(const Node &node, std::string_view like) const
    {
        if (node.type == ValueType::String)
            return writeTomlString(node.value, like, m_splicer.lineEnd());
        if (node.type == ValueType::Json && node.value == "null")
            return fail(ErrorKind::Invalid, QObject::tr("TOML has no null. Give the key a value, or delete it"));
        return node.value;
    }

    Result<std::string> writeMember(const Member &member, const Member *sibling, Layout layout) const
    {
        const Node &node = *member.node;
        std::string text;
        if (member.hasKey)
            text.append(member.prefix)
                .append(writeTomlKey(node.name))
                .append(sibling ? separatorOf(*sibling->place) : m_separator);
        const std::string_view like = sibling ? slice(m_toml.text, sibling->place->value) : "";
        // An inline table is one line.
        layout.isSpread = node.kind == Node::Kind::List && isSpread(like);
        LETO_TRY(value,
                 node.kind != Node::Kind::Scalar
                     ? m_brackets.write(node, layout)
                     : writeScalar(node, like.starts_with('\'') && !like.starts_with("'''") ? "''" : ""));
        return text + value;
    }

    /// A new key as lines. A table becomes dotted keys, unless its sibling is an inline one.
    Result<std::string> linesOfKey(const Node &node, const std::string &prefix, const Node *sibling) const
    {
        if (node.kind == Node::Kind::Map && !node.isLeaf() && (!sibling || sibling->kind != Node::Kind::Map)) {
            std::string lines;
            for (const Node &child : node.children) {
                LETO_TRY(own, linesOfKey(child, prefix + writeTomlKey(node.name) + '.', sibling));
                lines += own;
            }
            return lines;
        }
        const Member model{sibling ? &placeOf(*sibling) : nullptr, sibling};
        const std::string_view indent = sibling ? slice(m_toml.text, model.place->indent) : "";
        LETO_TRY(text,
                 writeMember({nullptr, &node, false, true, prefix}, sibling ? &model : nullptr,
                             {.indent = std::string(indent), .step = "  ", .padding = " "}));
        return m_splicer.linesOf(indent, text, node.above, node.beside);
    }

    static std::string pathBelow(const std::string &path, const Node &node)
    {
        return path + (path.empty() ? "" : ".") + writeTomlKey(node.name);
    }

    static bool fitsSections(const Node &node)
    {
        return (node.kind == Node::Kind::Map && !node.isLeaf()) || isListOfTables(node);
    }

    /// A new table or list of tables, as sections. `like` is a table whose indents they get, or null.
    Result<> addSections(const Node &node, const std::string &path, bool isElement, const Node *like,
                         std::vector<std::string> &sections) const
    {
        if (node.kind == Node::Kind::List) {
            for (const Node &element : node.children)
                LETO_CHECK(addSections(element, path, true, like, sections));
            return {};
        }
        if (isElement || !std::ranges::all_of(node.children, fitsSections)) {
            std::string lines =
                m_splicer.linesOf(like ? slice(m_toml.text, placeOf(*like).indent) : "",
                                  isElement ? "[[" + path + "]]" : '[' + path + ']', node.above, node.beside);
            for (const Node &child : node.children) {
                if (fitsSections(child))
                    continue;
                LETO_TRY(own, linesOfKey(child, {}, like ? extentOf(*like).firstValue : nullptr));
                lines += own;
            }
            sections.push_back(std::move(lines));
        }
        for (const Node &child : node.children) {
            if (fitsSections(child))
                LETO_CHECK(addSections(child, pathBelow(path, child), false, like, sections));
        }
        return {};
    }

    // Values

    Result<> setComments(const Node &node) { return m_splicer.setComments(placeOf(node), node); }

    Result<> editValue(const Node &node)
    {
        const Place &place = placeOf(node);
        const std::string_view old = slice(m_toml.text, place.value);
        if (node.mark == Mark::Entered && !place.isHollow)
            return editMembers(node);
        if (node.mark != Mark::Kept && node.kind == Node::Kind::Scalar) {
            LETO_TRY(text, writeScalar(node, old));
            m_splicer.replace(place.value, std::move(text));
        } else if (node.mark != Mark::Kept) {
            LETO_CHECK(m_brackets.replace(place, node, node.kind == Node::Kind::List && isSpread(old)));
        }
        return setComments(node);
    }

    /// The new children of a table, each with the last value of the children before it, or else the first value.
    std::vector<TomlAddition> additionsTo(const Node &table) const
    {
        std::vector<TomlAddition> additions;
        const std::string_view prefix = slice(m_toml.text, m_toml.places[table.place].prefix);
        const Node *previous = nullptr;
        for (const Node &child : table.children) {
            const bool isNew = table.mark == Mark::Replaced || child.mark == Mark::Inserted;
            if (!isNew && !isInSections(child)
                && (!previous || placeOf(*previous).begin < placeOf(*extentOf(child).lastValue).begin))
                previous = extentOf(child).lastValue;
            if (isNew || isRewritten(child))
                additions.push_back({&child, prefix, previous, previous != nullptr});
        }
        const auto &old = extentOf(table).node->children;
        const auto first = std::ranges::find_if(old, [&](const Node &child) { return !isInSections(child); });
        for (TomlAddition &addition : additions) {
            if (!addition.follows && first != old.end())
                addition.sibling = extentOf(*first).firstValue;
        }
        return additions;
    }

    /// Lists what stands between the braces of an inline table, each with a number that sorts it.
    void collectMembers(const Node &table, bool isRemoved, std::vector<std::pair<std::size_t, Member>> &members) const
    {
        for (const Node &child : table.children) {
            if (!isRemoved && child.mark == Mark::Inserted)
                continue;
            const bool goes = isRemoved || child.mark == Mark::Removed || isRewritten(child);
            if (formOf(child) == TomlForm::Value)
                members.push_back({placeOf(child).begin, {&placeOf(child), &child, goes, true}});
            else
                collectMembers(goes ? *extentOf(child).node : child, goes, members);
        }
        if (isRemoved)
            return;
        for (const auto &[node, prefix, sibling, follows] : additionsTo(table))
            members.push_back({placeOf(*sibling).begin + (follows ? 1 : -1), {nullptr, node, false, true, prefix}});
    }

    Result<> editMembers(const Node &node)
    {
        std::vector<Member> members;
        if (node.kind == Node::Kind::List) {
            for (const Node &child : node.children)
                members.push_back(
                    {child.mark == Mark::Inserted ? nullptr : &placeOf(child), &child, child.mark == Mark::Removed});
        } else {
            std::vector<std::pair<std::size_t, Member>> numbered;
            collectMembers(node, false, numbered);
            std::ranges::stable_sort(numbered, {}, &std::pair<std::size_t, Member>::first);
            for (const auto &entry : numbered)
                members.push_back(entry.second);
        }
        LETO_CHECK(m_brackets.edit(members));
        for (const Member &member : members) {
            if (member.place && !member.isRemoved)
                LETO_CHECK(editValue(*member.node));
        }
        return {};
    }

    // Tables that are lines

    void removeChildren(const Node &node)
    {
        for (const Node &child : extentOf(node).node->children)
            remove(child);
    }

    void remove(const Node &node)
    {
        if (formOf(node) == TomlForm::Value) {
            m_splicer.removeLines(placeOf(node));
            return;
        }
        if (formOf(node) == TomlForm::Section)
            m_splicer.removeHeader(placeOf(node));
        removeChildren(node);
    }

    Result<> editChild(const Node &child, const std::string &path)
    {
        if (child.mark == Mark::Removed || isRewritten(child))
            remove(child);
        else if (formOf(child) == TomlForm::Value)
            return editValue(child);
        else if (child.mark == Mark::Kept)
            return setComments(child);
        else
            return formOf(child) == TomlForm::Sections ? editSections(child, path) : editTable(child, path);
        return {};
    }

    Result<> editSections(const Node &list, const std::string &path)
    {
        const Node &first =
            *std::ranges::find_if(list.children, [](const Node &element) { return element.mark != Mark::Inserted; });
        const Node *previous = first.mark == Mark::Removed ? &first : nullptr;
        for (const Node &element : list.children) {
            if (element.kind != Node::Kind::Map)
                return fail(ErrorKind::Invalid, QObject::tr("Each element of %1 must be a table"), inQuotes(path));
            if (element.mark != Mark::Inserted) {
                LETO_CHECK(editChild(element, path));
                previous = &element;
                continue;
            }
            std::vector<std::string> sections;
            LETO_CHECK(addSections(element, path, true, previous ? previous : &first, sections));
            for (const std::string &lines : sections) {
                if (previous)
                    m_splicer.insertSectionAfter(extentOf(*previous).end, lines);
                else
                    m_splicer.insertSectionBefore(placeOf(first), lines);
            }
        }
        return {};
    }

    /// The sibling section that new ones take after, and whether the table's tables are written as sections at all.
    std::pair<const Node *, bool> sectionStyleIn(const Node &table) const
    {
        const auto &old = extentOf(table).node->children;
        const auto section = std::ranges::find_if(old, [&](const Node &child) { return isInSections(child); });
        const bool hasOthers =
            std::ranges::any_of(old, [](const Node &child) { return child.kind == Node::Kind::Map; });
        const Node *like = section != old.end() && formOf(*section) == TomlForm::Section ? &*section : nullptr;
        if (formOf(table) == TomlForm::Dotted)
            return {like, false};
        return {like,
                formOf(table) == TomlForm::Implied || (table.place == 0 ? !hasOthers || like : section != old.end())};
    }

    /// Where the first key of a section goes.
    void insertFirstKeys(const Node &table, const std::string &path, std::string lines)
    {
        if (formOf(table) == TomlForm::Implied) {
            m_splicer.insertSectionAfter(extentOf(table).end, m_splicer.linesOf("", '[' + path + ']') + lines);
        } else if (table.place > 0) {
            m_splicer.insertLines(placeOf(table).nextLine, std::move(lines));
        } else {
            const Place *header = nullptr;
            for (const TomlPlace &own : std::span(m_toml.places).subspan(1)) {
                if (own.form == TomlForm::Section && (!header || own.place.begin < header->begin))
                    header = &own.place;
            }
            const std::size_t start = header ? m_splicer.startOfSection(*header) : m_toml.text.size();
            if (header && start == header->above.begin)
                lines += m_splicer.lineEnd();
            m_splicer.insertLines(start, m_splicer.gapAfterComment(start) + lines);
        }
    }

    Result<> editTable(const Node &table, const std::string &path)
    {
        if (table.mark == Mark::Replaced) {
            removeChildren(table);
        } else {
            for (const Node &child : table.children) {
                if (child.mark != Mark::Inserted && (child.mark != Mark::Kept || child.hasNewComment))
                    LETO_CHECK(editChild(child, pathBelow(path, child)));
            }
        }
        const auto [like, usesSections] = sectionStyleIn(table);
        std::string firstKeys;
        std::vector<std::string> sections;
        for (const auto &[node, prefix, sibling, follows] : additionsTo(table)) {
            if (usesSections && fitsSections(*node)) {
                LETO_CHECK(addSections(*node, pathBelow(path, *node), false, like, sections));
                continue;
            }
            LETO_TRY(lines, linesOfKey(*node, std::string(prefix), sibling));
            if (sibling)
                m_splicer.insertLines(follows ? placeOf(*sibling).nextLine : placeOf(*sibling).above.begin, lines);
            else
                firstKeys += lines;
        }
        if (!firstKeys.empty())
            insertFirstKeys(table, path, std::move(firstKeys));
        for (const std::string &lines : sections)
            m_splicer.insertSectionAfter(extentOf(table).end > 0 ? extentOf(table).end : m_toml.text.size(), lines);
        return table.place > 0 && formOf(table) == TomlForm::Section ? setComments(table) : Result<>();
    }

    const TomlText &m_toml;
    /// By Node::place.
    std::vector<TomlExtent> m_extents;
    std::string_view m_separator = " = ";
    Splicer m_splicer;
    BracketWriter m_brackets;
};

} // namespace

Result<std::vector<Splice>> TomlText::splicesFor(std::span<const Node> marked) const
{
    return TomlEditor(*this).run(marked.front());
}

} // namespace leto::document::syntaxes
