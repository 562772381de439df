#pragma once

#include "core/protocols/replies/replies.h"
#include "core/protocols/spring/spring_access.h"

namespace leto::spring {

/// A namespace, as one file of a Spring Cloud Config repository.
struct File {
    std::string_view name;
    /// APP-ENV.yml, APP-default.yml or APP.yml.
    enum class Layer { Environment, DefaultProfile, Base } layer;
    bool isOfSharedApp;
    Supplies supplies;
};

/// The files that a client may be given. Within a layer, earlier ones override later ones.
struct Files {
    std::vector<File> files{};
    /// If set, there is no answer until this namespace has been loaded and offered.
    std::optional<NamespaceInfo> missing{};
};

Files findFiles(const DeliveryView &view, const Reader &reader, const Admitted &admitted);

ReplyKey replyKeyOf(const ClientCall &call, const Admitted &admitted, std::span<const File> files);
/// The body lacks the members before "propertySources", which echo the request.
Rendering renderingOf(const std::string &app, const Admitted &admitted, std::vector<File> files);
/// All of the response but that body.
http::Response frameOf(const ClientCall &call);

} // namespace leto::spring
