#pragma once

#include "core/text/faults.h"

#include <yaml.h>

#include <deque>

namespace leto::document::yaml {

/// libyaml's events for a text, and their places in bytes.
class Events {
public:
    /// Reads from `begin` on. If `takesPlaceholders`, a plain scalar may start with Maven's `@name@`.
    Events(std::string_view text, std::size_t begin, bool takesPlaceholders);
    ~Events();
    Events(const Events &) = delete;
    Events &operator=(const Events &) = delete;

    /// Valid until the next call. Null if the text has a fault().
    const yaml_event_t *next();
    SyntaxFault fault();
    /// Whether the fault is one that `takesPlaceholders` gets past.
    bool isAtPlaceholder();

    /// Quick for a mark near the one before.
    std::size_t offsetOf(const yaml_mark_t &mark);
    /// From 1, counting only the line ends that an editor shows.
    int lineOf(const yaml_mark_t &mark);
    /// A view of the text if the scalar is written from `begin` on as it is, and otherwise of a string added to
    /// `decoded`.
    std::string_view scalarOf(const yaml_event_t &event, std::size_t begin, std::deque<std::string> &decoded) const;

private:
    void hidePlaceholders();

    std::string_view m_text;
    std::size_t m_begin;
    /// The text with m_standIn, a character that it cannot otherwise hold, for the first "@" of each placeholder.
    std::string m_disguised;
    std::string m_standIn;
    yaml_parser_t m_parser{};
    yaml_event_t m_event{};
    /// Marks count characters. This is the last one asked for, in characters and bytes, and the Unicode line ends
    /// before it.
    std::size_t m_index = 0;
    std::size_t m_offset;
    int m_unicodeBreaks = 0;
};

/// libyaml compares each %TAG directive with all the others, and copies its prefix for every use.
std::optional<SyntaxFault> findExcessDirective(std::string_view text);

} // namespace leto::document::yaml
