#pragma once

#include <string>
#include <string_view>

namespace leto {

/// UTF-8 as the content of an element or a quoted attribute. Line feeds and tabs stay; other control, zero-width and
/// direction characters become visible escapes.
std::string escapeHtml(std::string_view text);

/// A light and dark style sheet. It has a class for each Tone (create, update, delete, conflict), <mark> within those,
/// and the classes text (monospaced, spaces kept), prose (lines kept) and quiet.
std::string htmlStyle();

/// A page that loads nothing and runs nothing. `title` is text and `body` is markup.
std::string htmlPage(std::string_view title, std::string_view body, std::string_view style = htmlStyle());

} // namespace leto
