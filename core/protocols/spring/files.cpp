#include "core/protocols/spring/files.h"

#include "core/formats/json/json_writer.h"
#include "core/model/spring_names.h"
#include "core/protocols/replies/supplies.h"
#include "core/protocols/spring/composition.h"

namespace leto::spring {

Files findFiles(const DeliveryView &view, const Reader &reader, const Admitted &admitted)
{
    constexpr qsizetype Most = 18;
    QVarLengthArray<Wanted, Most> wanted;
    QVarLengthArray<File::Layer, Most> layers;
    const auto want = [&](File::Layer layer, std::string_view env, std::span<const std::string_view> names) {
        for (const bool isOfSharedApp : {false, true}) {
            if (isOfSharedApp && sameName(reader.app, SharedApp))
                continue;
            for (const std::string_view name : names) {
                wanted.append({env, name, isOfSharedApp});
                layers.append(layer);
            }
        }
    };
    // Also where the request does not name it, since a group of profiles can.
    if (!sameName(admitted.env, DefaultEnvironment))
        want(File::Layer::Environment, admitted.env, Names);
    if (std::ranges::count(admitted.profiles, DefaultEnvironment) > 0)
        want(File::Layer::DefaultProfile, DefaultEnvironment, DefaultProfileNames);
    want(File::Layer::Base, DefaultEnvironment, Names);

    Files found;
    const auto take = [&](std::size_t index, Supplies supplies) {
        const auto i = static_cast<qsizetype>(index);
        found.files.push_back({wanted[i].name, layers[i], wanted[i].isOfSharedApp, std::move(supplies)});
    };
    found.missing = view.findEach(reader, {wanted.data(), static_cast<std::size_t>(wanted.size())}, std::ref(take));
    return found;
}

ReplyKey replyKeyOf(const ClientCall &call, const Admitted &admitted, std::span<const File> files)
{
    ReplyKey key;
    key.place.reserve(256);
    key.place.append(1, static_cast<char>(call.route))
        .append(call.reader.app)
        .append("/")
        .append(admitted.env)
        .append("/");
    for (const File &file : files) {
        appendPlaceOf(key.place, file.supplies);
        key.version.append(releaseKeyOf(file.supplies)).append(",");
    }
    key.place.append("/").append(call.name);
    // A profile that a file includes is refused once it has become an environment.
    for (const std::string &env : *admitted.environments)
        key.version.append(env).append("/");
    return key;
}

Rendering renderingOf(const std::string &app, const Admitted &admitted, std::vector<File> files)
{
    return {false, [app, admitted, files = std::move(files)] { return compose(app, admitted, files); }};
}

http::Response frameOf(const ClientCall &call)
{
    std::string lead;
    lead.reserve(128);
    lead.append(R"({"name":")").append(call.reader.app).append(R"(","profiles":[)");
    appendJsonString(lead, call.name);
    lead.append(R"(],"label":)");
    if (call.reader.label.empty())
        lead.append("null");
    else
        appendJsonString(lead, call.reader.label);
    lead.append(R"(,"version":null,"state":null,)");
    return {.contentType = http::JsonInUtf8, .lead = std::move(lead)};
}

} // namespace leto::spring
