#include "app/desktop/document/highlighter.h"

#include "app/desktop/look/exact_text_edit.h"
#include "app/desktop/look/theme.h"

#include <QRegularExpression>

namespace leto {
namespace {

using Token = Highlighter::Token;

/// Colouring a minified megabyte would make every key press slow.
constexpr qsizetype MostColouredCharacters = 4000;
/// A block's state is the number of the rule whose span is open, or this plus the indentation of a YAML key whose value
/// is a block scalar.
constexpr int BlockScalarState = 1000;

struct SyntaxRule {
    /// It has no capturing group.
    const char *pattern;
    Token token;
    /// If set, the pattern opens a span, which may run over several lines and ends with this.
    const char *closer = nullptr;
};

/// Of the rules that match, the one that starts first wins, and then the one listed first.
struct Syntax {
    std::vector<SyntaxRule> rules;
    QRegularExpression expression{};

    explicit Syntax(std::vector<SyntaxRule> list) : rules(std::move(list))
    {
        QStringList groups;
        for (const SyntaxRule &rule : rules)
            groups += '(' + QLatin1String(rule.pattern) + ')';
        expression.setPattern(groups.join('|'));
    }
};

const Syntax &syntaxOf(DocumentKind kind)
{
    static const Syntax Yaml({
        {R"((?<!\S)#.*)", Token::Comment},
        {R"(^(?:---|\.\.\.)(?!\S)|(?<!\S)(?:[&*!]\S+|[|>][-+\d]*(?=\s*(?:#|$))|-(?!\S)))", Token::Markup},
        {R"re((?<![^\s{,])(?:"(?:[^"\\]|\\.)*+"|'[^']*+'|[^\s"'#{\[,](?:[^\s:,]|:(?=\S)| (?!#))*+)(?=:(?!\S)))re",
         Token::Key},
        {R"re((?<![^\s\[{,])(?:"(?:[^"\\]|\\.)*+"?|'[^']*+'?))re", Token::Text},
        {R"((?<=[:,-] |[\[,])(?:true|false|null|~|[-+]?\d[\d_]*(?:\.\d+)?)(?=\s*(?:[,\]}]|\s#|$)))", Token::Literal},
    });
    static const Syntax Json({
        {"//.*", Token::Comment},
        {R"(/\*)", Token::Comment, "*/"},
        {R"re("(?:[^"\\]|\\.)*+"(?=\s*:))re", Token::Key},
        {R"re("(?:[^"\\]|\\.)*+"?)re", Token::Text},
        {R"(\b(?:true|false|null)\b|-?\b\d[\d.]*(?:[eE][-+]?\d+)?)", Token::Literal},
    });
    static const Syntax Xml({
        {"<!--", Token::Comment, "-->"},
        {R"(<!\[CDATA\[)", Token::Text, "]]>"},
        {R"(<[/?!]?[^\s<>/?]*|[/?]?>)", Token::Key},
        {R"re((?<=\s)[\w:.-]++(?=\s*=\s*["']))re", Token::Markup},
        {R"re((?<==)\s*(?:"[^"]*"|'[^']*'))re", Token::Text},
        {R"(&#?\w+;)", Token::Literal},
    });
    static const Syntax Toml({
        {"#.*", Token::Comment},
        {R"(""")", Token::Text, R"(""")"},
        {"'{3}", Token::Text, "'''"},
        {R"re(^\s*\[\[?(?:[\w. -]|"[^"]*"|'[^']*')++\]\]?(?=\s*(?:#|$)))re", Token::Markup},
        {R"re((?:[\w.-]|"[^"]*"|'[^']*')++(?=\s*=))re", Token::Key},
        {R"re("(?:[^"\\]|\\.)*+"?|'[^']*+'?)re", Token::Text},
        {R"(\b(?:true|false|inf|nan)\b|[-+]?\b\d[\w.:+-]*)", Token::Literal},
    });
    static const Syntax Ini({
        {R"(^\s*[;#].*)", Token::Comment},
        {R"(^\s*\[[^\]]*\])", Token::Markup},
        {R"(^[^=:]*[^=:\s](?=\s*[=:]))", Token::Key},
    });
    static const Syntax Env({
        {R"((?<!\S)#.*)", Token::Comment},
        {R"(^\s*export(?=\s))", Token::Markup},
        {R"((?:^|(?<=^export ))\s*[\w.-]++(?=\s*=))", Token::Key},
        {R"re((?<==)(?:"(?:[^"\\]|\\.)*+"|'[^']*+'))re", Token::Text},
        {"(?<==)\"", Token::Text, "\""},
        {"(?<==)'", Token::Text, "'"},
    });
    switch (kind) {
    case DocumentKind::Yaml:
        return Yaml;
    case DocumentKind::Json:
        return Json;
    case DocumentKind::Xml:
        return Xml;
    case DocumentKind::Toml:
        return Toml;
    case DocumentKind::Env:
        return Env;
    default:
        return Ini;
    }
}

} // namespace

Highlighter::Highlighter(DocumentKind kind, QTextDocument *document) : QSyntaxHighlighter(document), m_kind(kind) {}

QColor Highlighter::colourOf(Token token)
{
    // Green, amber, red and violet are taken: they mean change.
    constexpr std::array<QRgb, 5> Light{0x1A4FB4, 0x0B6670, 0xA3246B, 0x636B76, 0x7A4E2D};
    constexpr std::array<QRgb, 5> Dark{0x8DB9FF, 0x7AD6DE, 0xF5A3CF, 0x9AA3AE, 0xD9B595};
    return {(isDarkTheme() ? Dark : Light).at(static_cast<std::size_t>(token))};
}

void Highlighter::highlightBlock(const QString &text)
{
    setCurrentBlockState(-1);
    // A piece of a huge line may start anywhere, so its colours would be guesses.
    const bool isPiece =
        ExactTextEdit::continuesLine(currentBlock()) || ExactTextEdit::continuesLine(currentBlock().next());
    if (m_kind == DocumentKind::Text || isPiece || continuesBlockScalar(text))
        return;
    const Syntax &syntax = syntaxOf(m_kind);
    const int open = previousBlockState();
    qsizetype position = open >= 0 && open < BlockScalarState ? markSpan(text, 0, 0, open) : 0;
    const QString start = text.left(MostColouredCharacters);
    qsizetype keyColumn = 0;
    while (position < start.size()) {
        const QRegularExpressionMatch match = syntax.expression.match(start, position);
        if (!match.hasMatch())
            break;
        const int number = match.lastCapturedIndex() - 1;
        const SyntaxRule &rule = syntax.rules.at(number);
        if (rule.closer) {
            position = markSpan(text, match.capturedStart(), match.capturedEnd(), number);
            continue;
        }
        mark(match.capturedStart(), match.capturedLength(), rule.token);
        position = match.capturedEnd();
        const QChar first = match.capturedView().front();
        if (rule.token == Token::Key || (rule.token == Token::Markup && first == '-'))
            keyColumn = match.capturedStart();
        if (m_kind == DocumentKind::Yaml && rule.token == Token::Markup && (first == '|' || first == '>'))
            setCurrentBlockState(BlockScalarState + static_cast<int>(keyColumn));
    }
}

bool Highlighter::continuesBlockScalar(const QString &line)
{
    if (previousBlockState() < BlockScalarState)
        return false;
    const auto content = std::ranges::find_if(line, [](QChar character) { return !character.isSpace(); });
    if (content != line.end() && content - line.begin() <= previousBlockState() - BlockScalarState)
        return false;
    setCurrentBlockState(previousBlockState());
    mark(0, line.size(), Token::Text);
    return true;
}

qsizetype Highlighter::markSpan(const QString &line, qsizetype begin, qsizetype searchFrom, int rule)
{
    const SyntaxRule &span = syntaxOf(m_kind).rules.at(rule);
    const QLatin1String closer(span.closer);
    const qsizetype found = line.indexOf(closer, searchFrom);
    const qsizetype end = found < 0 ? line.size() : found + closer.size();
    setCurrentBlockState(found < 0 ? rule : -1);
    mark(begin, end - begin, span.token);
    return end;
}

void Highlighter::mark(qsizetype begin, qsizetype length, Token token)
{
    setFormat(static_cast<int>(begin), static_cast<int>(length), colourOf(token));
}

} // namespace leto
