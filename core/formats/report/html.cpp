#include "core/formats/report/html.h"

#include "core/model/palette.h"
#include "core/text/characters.h"

namespace leto {
namespace {

constexpr std::string_view PageStyle = R"(:root { color-scheme: light dark; }
body { font: 14px/1.5 system-ui, sans-serif; max-width: 75em; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.5em; overflow-wrap: anywhere; }
h2 { font-size: 1.15em; margin-top: 2em; overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; }
th, td { padding: .25em .6em; text-align: left; vertical-align: top; border-bottom: 1px solid #8884; }
td > div { padding: 0 .4em; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .2em 1.5em; }
dd { margin: 0; }
mark { color: inherit; }
.text { font-family: ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: isolate; }
.prose { white-space: pre-wrap; overflow-wrap: anywhere; }
.quiet { opacity: .75; }
col.keys { width: 30%; }
)";

std::string toneRules(ToneColours ToneStyle::*theme)
{
    constexpr std::array<std::string_view, 4> Classes{"create", "update", "delete", "conflict"};
    const auto hex = [](std::uint32_t colour) { return QStringLiteral("#%1").arg(colour, 6, 16, QLatin1Char('0')); };
    QString rules;
    for (std::size_t i = 0; i < Classes.size(); ++i) {
        const ToneColours colours = styleOf(static_cast<Tone>(i)).*theme;
        rules += fill(QStringLiteral(".%1 { color: %2; background: %3; }\n.%1 mark { background: %4; }\n"),
                      Classes.at(i), hex(colours.text), hex(colours.background), hex(colours.emphasis));
    }
    return toUtf8(rules);
}

} // namespace

std::string escapeHtml(std::string_view text)
{
    constexpr std::array<std::string_view, 5> Entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    std::string out;
    out.reserve(text.size());
    while (!text.empty()) {
        const auto [code, size] = firstCharacter(text);
        if (const std::size_t entity = std::string_view("&<>\"'").find(text.front()); entity != std::string_view::npos)
            out += Entities.at(entity);
        else if (code == '\n' || code == '\t')
            out += text.front();
        else
            appendEscaped(out, text.substr(0, size), {});
        text.remove_prefix(size);
    }
    return out;
}

std::string htmlStyle()
{
    return '\n' + std::string(PageStyle) + toneRules(&ToneStyle::light) + "@media (prefers-color-scheme: dark) {\n"
        + toneRules(&ToneStyle::dark) + "}\n";
}

std::string htmlPage(std::string_view title, std::string_view body, std::string_view style)
{
    std::string page = R"(<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
)";
    page.append("<title>").append(escapeHtml(title)).append("</title>\n<style>").append(style);
    page.append("</style>\n</head>\n<body>\n").append(body).append("</body>\n</html>\n");
    return page;
}

} // namespace leto
