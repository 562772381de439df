#pragma once

#include "core/document/node.h"
#include "core/model/address.h"
#include "core/text/faults.h"

/// What each syntax provides: a text as trees, and the splices that make it follow an edit of them. Naming keys,
/// planning an edit and checking its result are the same for all, and are not here.
namespace leto::document {

/// Replaces a span of the old text.
struct Splice {
    Span span;
    std::string text;
};

/// Whose reading of a .env file to take where a shell and Node's dotenv differ.
enum class EnvDialect { Shell, Node };

/// A text that has been read. It is immutable, and the text must outlive it.
class ParsedText {
public:
    virtual ~ParsedText() = default;

    /// `marked` is a copy of `roots` with an edit marked on it. The splices must not overlap; those that start at one
    /// byte are applied in their order. The caller reads the result again, and refuses it unless it is right.
    virtual Result<std::vector<Splice>> splicesFor(std::span<const Node> marked) const = 0;

    /// One for each section, and at least one. A section that holds nothing is an empty map.
    std::vector<Node> roots;
    /// How many names a path can have: 1 for .env and properties, 2 for INI, and otherwise 0, for any, and for lists.
    int depth = 0;
    /// Whether it has numbers, booleans and so on. If not, every value is a string.
    bool hasTypes = true;
    /// False for JSON that has no comment yet, which a strict reader may rely on.
    bool takesComments = true;
    /// Set if the text could be read only with a leniency that its clients lack, such as Maven's `@name@` in YAML.
    std::optional<SyntaxFault> strictFault;
    /// What a document keeps and a table cannot: the first tag such as `!Ref`, and the first key that is a list or map.
    std::optional<SyntaxFault> foreignTag;
    std::optional<SyntaxFault> complexKey;
};

using Parsed = tl::expected<std::unique_ptr<ParsedText>, SyntaxFault>;

// The text is valid UTF-8, and may start with a byte order mark. Each keeps within limits::Nesting and limits::Items.
Parsed parseYaml(std::string_view text);
Parsed parseJson(std::string_view text);
Parsed parseToml(std::string_view text);
Parsed parseIni(std::string_view text);
Parsed parseEnv(std::string_view text, EnvDialect dialect = EnvDialect::Shell);
Parsed parseProperties(std::string_view text);

/// Takes the nodes of a text in its order, without their children. Each root is a section.
class NodeSink {
public:
    virtual ~NodeSink() = default;

    /// Before the node's members. It has its kind, name and line.
    virtual void begin(const Node &node) = 0;
    /// After them. A leaf is whole by now, and may be moved from.
    virtual void end(Node &node) = 0;
};

// These hand the nodes over one by one, and keep none: the roots stay empty.
Parsed streamYaml(std::string_view text, NodeSink &sink);
Parsed streamJson(std::string_view text, NodeSink &sink);
Parsed streamToml(std::string_view text, NodeSink &sink);
Parsed streamIni(std::string_view text, NodeSink &sink);
Parsed streamProperties(std::string_view text, NodeSink &sink);
/// With no dialect, a value that the two read differently is a fault.
Parsed streamEnv(std::string_view text, std::optional<EnvDialect> dialect, NodeSink &sink);

} // namespace leto::document
