#pragma once

#include "core/formats/json/json_writer.h"

#include <functional>

namespace leto {

/// Structured logging: one JSON object a line, with "time" and "event" first. Values and tokens never go into it.
class Log {
public:
    /// Gets each line, with its line feed, from any thread.
    using Sink = std::function<void(std::string_view line)>;

    explicit Log(Sink sink = {}) : m_sink(std::move(sink)) {}

    void write(std::string_view event, const std::function<void(JsonWriter &)> &addMembers = {}) const;

private:
    Sink m_sink;
};

} // namespace leto
