#include "core/document/yaml/layout_reader.h"

#include "core/document/yaml/events.h"
#include "core/document/yaml/scalar_types.h"
#include "core/model/limits.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace leto::document::yaml {
namespace {

std::string_view viewOf(const yaml_char_t *text)
{
    return text ? reinterpret_cast<const char *>(text) : "";
}

Style styleOfScalar(const yaml_event_t &event)
{
    switch (event.data.scalar.style) {
    case YAML_SINGLE_QUOTED_SCALAR_STYLE:
        return Style::Single;
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE:
        return Style::Double;
    case YAML_LITERAL_SCALAR_STYLE:
        return Style::Literal;
    case YAML_FOLDED_SCALAR_STYLE:
        return Style::Folded;
    default:
        return event.data.scalar.length == 0 ? Style::Empty : Style::Plain;
    }
}

/// What nodes amount to with every alias expanded.
struct Weight {
    std::size_t nodes = 0;
    std::size_t leaves = 0;
    std::size_t bytes = 0;
    std::size_t depth = 0;
};

/// Events give no place for indicators, anchors and comments. They are found between the scalars, whose ends they give.
class LayoutReader {
public:
    LayoutReader(Layout &layout, Events &events)
        : m_layout(layout), m_text(layout.text), m_events(events), m_at(m_text.begin())
    {
    }

    std::optional<SyntaxFault> read()
    {
        while (!m_fault) {
            const yaml_event_t *event = m_events.next();
            if (!event)
                return m_events.fault();
            if (event->type == YAML_STREAM_END_EVENT)
                break;
            handle(*event);
        }
        if (m_layout.places.empty()) {
            m_layout.places.push_back({.type = ValueType::Json, .hasIndicator = false, .endId = 1, .line = 1});
            m_layout.sections.push_back({0, m_text.size()});
        }
        return m_fault;
    }

private:
    struct Open {
        Place *place;
        /// m_total before it.
        Weight before;
        std::size_t depth = 1;
        Place *lastMember = nullptr;
        /// The member whose key has been read.
        std::optional<Place> member{};
    };

    struct Anchor {
        PlaceId place;
        /// Nothing while it is open.
        std::optional<Weight> weight{};
    };

    void handle(const yaml_event_t &event)
    {
        switch (event.type) {
        case YAML_DOCUMENT_START_EVENT:
            if (m_layout.sections.size() == limits::Sections)
                return refuse(m_events.offsetOf(event.start_mark), tooManySectionsMessage());
            m_anchors = decltype(m_anchors)();
            m_hasStartMarker = !event.data.document_start.implicit;
            if (m_hasStartMarker)
                m_at = m_events.offsetOf(event.end_mark);
            return;
        case YAML_DOCUMENT_END_EVENT:
            m_layout.sections.back().end = m_events.offsetOf(event.start_mark);
            if (!event.data.document_end.implicit)
                m_at = m_events.offsetOf(event.end_mark);
            return;
        case YAML_SCALAR_EVENT:
            return addScalar(event);
        case YAML_ALIAS_EVENT:
            return addAlias(event);
        case YAML_SEQUENCE_START_EVENT: {
            const auto &list = event.data.sequence_start;
            return open(event, Node::Kind::List, list.style == YAML_FLOW_SEQUENCE_STYLE, list.anchor, list.tag);
        }
        case YAML_MAPPING_START_EVENT: {
            const auto &map = event.data.mapping_start;
            return open(event, Node::Kind::Map, map.style == YAML_FLOW_MAPPING_STYLE, map.anchor, map.tag);
        }
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT:
            return close(event);
        default:
            return;
        }
    }

    SyntaxFault faultAtByte(std::size_t offset, QString message) const
    {
        const std::size_t begin = m_text.begin();
        return faultAt(m_text[{begin, m_text.size()}], std::clamp(offset, begin, m_text.size()) - begin,
                       std::move(message));
    }

    void refuse(std::size_t offset, QString message)
    {
        if (!m_fault)
            m_fault = faultAtByte(offset, std::move(message));
    }

    /// Adds the place of the node that the event starts, as far as its indicator.
    Place &beginNode(const yaml_event_t &event)
    {
        const auto id = static_cast<PlaceId>(m_layout.places.size());
        const std::size_t eventBegin = m_events.offsetOf(event.start_mark);
        std::size_t token = m_text.nextToken(m_at);
        Open *parent = m_open.empty() ? nullptr : &m_open.back();
        if (parent && parent->member) {
            Place &place = m_layout.places.emplace_back(*std::exchange(parent->member, std::nullopt));
            place.id = id;
            place.hasIndicator = m_text[token] == ':' && token < eventBegin;
            place.indicatorEnd = place.hasIndicator ? token + 1 : place.isInFlow ? m_at : m_text.endOf(m_at);
            return place;
        }

        Place &place = m_layout.places.emplace_back();
        place.id = place.firstId = id;
        place.line = m_events.lineOf(event.start_mark);
        if (!parent) {
            m_layout.sections.push_back({id, 0});
            place.hasIndicator = m_hasStartMarker;
            place.start = place.commentsBegin = place.lineBegin = token;
            place.indicatorEnd = m_hasStartMarker ? m_at : token;
            return place;
        }
        place.parent = parent->place->id;
        place.isKey = parent->place->kind == Node::Kind::Map;
        place.isInFlow = parent->place->style != Style::Block;
        if (place.isInFlow && m_text[token] == ',')
            token = m_text.nextToken(token + 1);
        place.start = token;
        const bool hasSign = place.isKey ? m_text[token] == '?' && token < eventBegin : !place.isInFlow;
        place.indicatorEnd = hasSign ? token + 1 : token;
        for (std::size_t at = token; hasSign && at < eventBegin; ++at)
            place.line -= m_text[at] == '\n';
        findComments(place, *parent);
        return place;
    }

    void findComments(Place &place, const Open &parent) const
    {
        const Place &outer = *parent.place;
        const bool isInList = outer.parent != NoPlace && m_layout.places[outer.parent].kind == Node::Kind::List;
        const bool isFirst = m_text.isFirstOnLine(place.start);
        if (isInList && !parent.lastMember && (outer.style == Style::Pair || (!place.isInFlow && !isFirst))) {
            place.lineBegin = outer.lineBegin;
            place.commentsBegin = outer.commentsBegin;
        } else if (isFirst || !place.isInFlow) {
            // If it is not the first, it follows the ":" of a key that has a "?".
            const std::size_t before = isFirst ? m_at : outer.start;
            place.lineBegin = m_text.startOf(place.start);
            place.commentsBegin =
                commentsAbove(place.lineBegin, before == m_text.begin() ? before : m_text.after(before));
        } else {
            place.commentsBegin = place.lineBegin = place.start;
        }
    }

    /// Comments that are indented further than a line are what remains of the member before: keys commented out.
    std::size_t commentsAbove(std::size_t line, std::size_t from) const
    {
        const std::size_t deepest = m_text.afterBlanks(line) - line + 1;
        std::size_t begin = line;
        for (; from < line; from = m_text.after(from)) {
            const std::size_t sign = m_text.afterBlanks(from);
            begin = m_text[sign] == '#' && sign - from <= deepest ? std::min(begin, from) : line;
        }
        return begin;
    }

    void readProperties(Place &place, std::string_view anchor, std::string_view tag)
    {
        place.propertiesEnd = place.indicatorEnd;
        for (int left = !anchor.empty() + !tag.empty(); left > 0; --left) {
            const std::size_t begin = m_text.nextToken(place.propertiesEnd);
            const bool isAnchor = m_text[begin] == '&';
            const std::string_view stops = m_text[begin + 1] == '<' || !place.isInFlow ? " \t" : " \t,";
            std::size_t end = isAnchor ? begin + 1 + anchor.size() : begin;
            while (!isAnchor && !m_text.isEnd(end) && stops.find(m_text[end]) == std::string_view::npos) {
                if (m_text[end++] == '>')
                    break;
            }
            (isAnchor ? place.anchor : place.tagSpan) = {begin, end};
            place.propertiesEnd = end;
        }
        place.begin = place.headEnd = place.end = place.propertiesEnd;
        place.tag = tagNamed(tag);
        if (place.tag == Tag::Foreign && !m_layout.foreignTag)
            m_layout.foreignTag = faultAtByte(
                place.tagSpan.begin, fill(QObject::tr("Tags such as %1 are not part of the values"), inQuotes(tag)));
        if (!anchor.empty())
            m_anchors[anchorNameOf(place)] = {place.id};
    }

    std::string_view anchorNameOf(const Place &place) const
    {
        return m_text[{place.anchor.begin + 1, place.anchor.end}];
    }

    void addScalar(const yaml_event_t &event)
    {
        Place &place = beginNode(event);
        readProperties(place, viewOf(event.data.scalar.anchor), viewOf(event.data.scalar.tag));
        place.style = styleOfScalar(event);
        if (place.style != Style::Empty) {
            place.begin = m_text.nextToken(place.propertiesEnd);
            place.headEnd = place.end = m_events.offsetOf(event.end_mark);
        }
        const bool isPlain = place.style <= Style::Plain;
        place.value = m_events.scalarOf(event, place.begin + (isPlain ? 0 : 1), m_layout.decoded);
        place.type = typeOfScalar(place.value, isPlain, place.tag);
        if (place.isBlockScalar())
            measureBlockScalar(place);
        const Weight weight{1, 1, place.value.size(), 0};
        count(place, place.isKey ? Weight() : weight);
        finish(place, weight);
    }

    /// Its event ends after the blank lines that follow it.
    void measureBlockScalar(Place &place)
    {
        const std::size_t eventEnd = place.end;
        const int around = m_layout.indentAround(place);
        for (place.headEnd = place.begin + 1;; ++place.headEnd) {
            const char sign = m_text[place.headEnd];
            if (sign >= '1' && sign <= '9')
                place.indent = std::max(around, 0) + sign - '0';
            else if (sign == '+')
                place.keepsBlankLines = true;
            else if (sign != '-')
                break;
        }
        place.end = m_text.endOf(place.headEnd);
        for (std::size_t line = m_text.after(place.end); line < eventEnd; line = m_text.after(line)) {
            const int spaces = m_text.spacesAt(line);
            const bool isBlank = m_text.isEnd(line + spaces);
            if (!isBlank && place.indent == 0)
                place.indent = spaces;
            if (!isBlank || place.keepsBlankLines || (place.indent > 0 && spaces > place.indent))
                place.end = m_text.endOf(line);
        }
        if (!place.isKey)
            m_layout.blockScalars.push_back(place.id);
    }

    void addAlias(const yaml_event_t &event)
    {
        Place &place = beginNode(event);
        readProperties(place, {}, {});
        place.begin = m_events.offsetOf(event.start_mark);
        place.headEnd = place.end = m_events.offsetOf(event.end_mark);
        const std::string_view name = viewOf(event.data.alias.anchor);
        const auto found = m_anchors.find(name);
        if (found == m_anchors.end() || !found->second.weight)
            return refuse(place.begin, fill(QObject::tr("The alias *%1 refers to no finished anchor above it"), name));
        place.style = Style::Alias;
        place.target = found->second.place;
        place.kind = m_layout.places[place.target].kind;
        m_layout.aliases.push_back(place.id);
        const Weight weight = place.isKey ? Weight() : *found->second.weight;
        count(place, weight);
        finish(place, weight);
    }

    void open(const yaml_event_t &event, Node::Kind kind, bool isFlow, const yaml_char_t *anchor,
              const yaml_char_t *tag)
    {
        Place &place = beginNode(event);
        readProperties(place, viewOf(anchor), viewOf(tag));
        place.kind = kind;
        place.begin = m_text.nextToken(place.propertiesEnd);
        if (!isFlow) {
            place.style = Style::Block;
            place.indent = static_cast<int>(place.begin - m_text.startOf(place.begin));
            if (place.hasIndicator || place.hasProperties())
                m_at = place.propertiesEnd;
        } else if (m_text[place.begin] != '?' && m_events.offsetOf(event.end_mark) > place.begin) {
            place.style = Style::Flow;
            m_at = place.begin + 1;
        } else {
            place.style = Style::Pair;
            m_at = place.begin;
        }
        const Weight before = m_total;
        count(place, {.nodes = 1, .depth = 1});
        m_open.push_back({&place, before});
    }

    void close(const yaml_event_t &event)
    {
        Place &place = *m_open.back().place;
        const Weight before = m_open.back().before;
        const std::size_t depth = m_open.back().depth;
        m_open.pop_back();
        place.end = place.style == Style::Flow ? m_events.offsetOf(event.end_mark) : m_at;
        if (place.style != Style::Block)
            place.headEnd = place.end;
        if (place.kind == Node::Kind::Map)
            checkKeys(place);
        if (place.memberCount == 0)
            count(place, {.leaves = 1});
        finish(place,
               {m_total.nodes - before.nodes, m_total.leaves - before.leaves, m_total.bytes - before.bytes, depth});
    }

    void checkKeys(const Place &map)
    {
        boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> names(map.memberCount);
        for (const Place *member = m_layout.find(map.firstMember); member && !m_fault;
             member = m_layout.find(member->nextMember)) {
            if (member->isMerge && !canMerge(m_layout.resolved(*member)))
                refuse(member->start, QObject::tr("\"<<\" can merge only maps"));
            else if (!member->isMerge && !names.insert(member->name).second)
                refuse(member->start, fill(QObject::tr("The key %1 is in this map twice"), inQuotes(member->name)));
        }
    }

    bool canMerge(const Place &source) const
    {
        if (source.kind != Node::Kind::List)
            return source.kind == Node::Kind::Map;
        const Place *member = m_layout.find(source.firstMember);
        while (member && member->kind == Node::Kind::Map)
            member = m_layout.find(member->nextMember);
        return !member;
    }

    void count(const Place &place, const Weight &weight)
    {
        m_total.nodes += weight.nodes;
        m_total.leaves += weight.leaves;
        m_total.bytes += weight.bytes;
        if (m_open.size() + weight.depth > limits::Nesting)
            refuse(place.begin, tooDeepMessage());
        else if (m_total.leaves > limits::Items || m_total.nodes > limits::Nodes)
            refuse(place.begin,
                   fill(QObject::tr("The document expands to more values than the limit of %1"), limits::Items));
        else if (m_total.bytes > limits::FileBytes)
            refuse(place.begin,
                   fill(QObject::tr("The document expands to more than the limit of %1 MiB"),
                        limits::FileBytes / limits::MiB));
    }

    void finish(Place &place, const Weight &weight)
    {
        if (place.style != Style::Empty || place.hasIndicator || place.hasProperties())
            m_at = place.end;
        place.endId = static_cast<PlaceId>(m_layout.places.size());
        if (place.anchor != Span()) {
            if (Anchor &anchor = m_anchors[anchorNameOf(place)]; anchor.place == place.id)
                anchor.weight = weight;
        }
        if (m_open.empty())
            return;
        Open &parent = m_open.back();
        parent.depth = std::max(parent.depth, weight.depth + 1);
        if (place.isKey)
            return finishKey(place, parent);
        (parent.lastMember ? parent.lastMember->nextMember : parent.place->firstMember) = place.id;
        parent.lastMember = &place;
        ++parent.place->memberCount;
    }

    void finishKey(const Place &key, Open &map)
    {
        const Place &named = m_layout.resolved(key);
        // Names are compared with each other, so an alias must not multiply a long one.
        const bool isName =
            key.kind == Node::Kind::Scalar && (&named == &key || named.value.size() <= limits::KeyCharacters);
        if (!isName && !m_layout.complexKey)
            m_layout.complexKey = faultAtByte(key.begin,
                                              QObject::tr("A list or a map cannot be a key. If it is text, such as "
                                                          "{{name}}, put it in quotation marks"));
        map.member = Place{
            .keyStyle = key.style,
            .isMerge =
                key.style == Style::Plain && key.value == "<<" && (key.tag == Tag::None || key.tag == Tag::Other),
            .isInFlow = key.isInFlow,
            .parent = key.parent,
            .firstId = key.id,
            .line = key.line,
            .commentsBegin = key.commentsBegin,
            .lineBegin = key.lineBegin,
            .start = key.start,
            .name = isName ? named.value : m_text[{key.begin, key.end}],
        };
        count(key, {.bytes = map.member->name.size()});
        if (key.style < Style::Alias && key.anchor == Span())
            m_layout.places.pop_back();
    }

    Layout &m_layout;
    const Lines &m_text;
    Events &m_events;
    /// The end of the last token that has a place.
    std::size_t m_at;
    bool m_hasStartMarker = false;
    std::vector<Open> m_open;
    std::unordered_map<std::string_view, Anchor> m_anchors;
    Weight m_total;
    std::optional<SyntaxFault> m_fault;
};

} // namespace

tl::expected<Layout, SyntaxFault> readLayout(std::string_view text)
{
    const Lines lines(text);
    if (auto fault = findExcessDirective(text.substr(lines.begin())))
        return tl::unexpected(std::move(*fault));
    std::optional<SyntaxFault> strictFault;
    while (true) {
        Layout layout{.text = lines, .strictFault = strictFault};
        Events events(text, lines.begin(), strictFault.has_value());
        auto fault = LayoutReader(layout, events).read();
        if (!fault)
            return layout;
        if (strictFault || !events.isAtPlaceholder())
            return tl::unexpected(std::move(*fault));
        strictFault = {fault->line, fault->column,
                       QObject::tr("Clients cannot parse a Maven placeholder such as @name@ unless it is in quotation "
                                   "marks")};
    }
}

} // namespace leto::document::yaml
