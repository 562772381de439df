#include "core/protocols/log.h"

#include "core/wire/encode.h"

namespace leto {

void Log::write(std::string_view event, const std::function<void(JsonWriter &)> &addMembers) const
{
    if (!m_sink)
        return;
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("time", wire::formatTime(currentTime())).member("event", event);
    if (addMembers)
        addMembers(json);
    m_sink(json.endObject().take() + '\n');
}

} // namespace leto
