#include "core/client/nacos/config_map.h"

#include "core/client/foreign/text_namespace.h"

namespace leto::nacos {
namespace {

constexpr std::string_view DefaultGroup = "DEFAULT_GROUP";

/// A data id need not have an extension. Its type then stands in.
std::string fileNameOf(const Listed &config)
{
    if (foreign::namespaceOfFile({{}, {}, {}, config.key.dataId}))
        return config.key.dataId;
    const std::string type = folded(config.type);
    const bool isSyntax = type == "yaml" || type == "json" || type == "xml" || type == "properties" || type == "toml";
    return config.key.dataId + '.' + (isSyntax ? type : "txt");
}

} // namespace

std::string typeOf(const NamespaceInfo &info)
{
    static const std::map<DocumentKind, std::string> types{{DocumentKind::Yaml, "yaml"},
                                                           {DocumentKind::Json, "json"},
                                                           {DocumentKind::Xml, "xml"},
                                                           {DocumentKind::Properties, "properties"}};
    const auto found = types.find(info.documentKind().value_or(DocumentKind::Properties));
    return found == types.end() ? "text" : found->second;
}

Result<ConfigMap> ConfigMap::of(const std::string &layout, const Listing &listing)
{
    ConfigMap map;
    LETO_TRY(parsed, Layout::parse(layout));
    map.m_layoutText = layout;
    map.m_layout = std::move(parsed);
    for (const Space &space : listing.spaces) {
        // An id is often a UUID, so the name that the console shows is preferred wherever it can be one.
        const auto claims = std::ranges::count_if(listing.spaces, [&](const Space &other) {
            return sameName(other.name, space.name) || sameName(other.id, space.name);
        });
        map.m_spaces.push_back({space.id, claims == 1 && validateName(space.name) ? space.name : space.id});
        if (space.id != PublicSpace)
            map.m_settings.environments.push_back({map.m_spaces.back().name});
    }
    for (const Listed &config : listing.configs)
        map.m_keys.insert(config.key);
    std::unordered_map<std::string, std::string> owners;
    for (const Listed &config : listing.configs) {
        ListedFile &file =
            map.m_files.emplace_back(ListedFile{config.key.space + '/' + config.key.group + '/' + config.key.dataId});
        const Result<NamespaceInfo> info = map.namespaceOf(config);
        if (!info) {
            file.reason = info.error().message;
        } else if (const auto [owner, isFree] = owners.emplace(info->id, file.path); !isFree) {
            file.reason = fill(QObject::tr("%1 has its address"), owner->second);
        } else {
            file.address = info->address;
            map.m_placed.push_back({config, *info});
        }
    }
    for (const std::string &space : listing.forbidden)
        map.m_files.push_back({space + "/*", {}, QObject::tr("you may not read this namespace")});
    std::ranges::sort(map.m_files, {}, &ListedFile::path);
    return map;
}

FileListing ConfigMap::listing() const
{
    return {m_layoutText, {}, m_files};
}

Address ConfigMap::respelt(Address address) const
{
    for (const Placed &each : m_placed)
        foreign::takeSpelling(address, each.info.address);
    return address;
}

bool ConfigMap::hasSpaceFor(std::string_view environment) const
{
    return std::ranges::any_of(m_spaces, [&](const Space &space) { return sameName(space.name, environment); });
}

Result<NamespaceInfo> ConfigMap::namespaceOf(const Listed &config) const
{
    const ConfigKey &key = config.key;
    LETO_TRY(file, m_layout->addressOf(toQString(fileNameOf(config)), {{}, m_settings}));
    const auto nowhere = [] { return fail(ErrorKind::Invalid, QObject::tr("the layout has no place for it")); };
    if (!file)
        return nowhere();
    const Address inLayout = *file;
    file->env = std::ranges::find(m_spaces, key.space, &Space::id)->name;
    file->cluster = key.group == DefaultGroup ? DefaultCluster : key.group;
    if (const std::string &profile = inLayout.env; profile != DefaultEnvironment) {
        const std::optional<QString> plain =
            m_layout->pathOf({inLayout.app, std::string(DefaultEnvironment), inLayout.cluster, inLayout.name});
        if (key.space == PublicSpace && !hasSpaceFor(profile))
            file->env = profile;
        else if (!sameName(profile, file->env) || (plain && m_keys.contains({key.space, key.group, toUtf8(*plain)})))
            file->name.insert(file->name.rfind('.'), '-' + profile);
    }
    const std::optional<NamespaceInfo> info = foreign::namespaceOfFile(std::move(*file));
    if (!info)
        return nowhere();
    LETO_CHECK(foreign::validateAddress(info->address));
    return *info;
}

Result<ConfigKey> ConfigMap::keyFor(const NamespaceInfo &info) const
{
    const Address file = foreign::fileOfNamespace(info);
    const auto space =
        std::ranges::find_if(m_spaces, [&](const Space &known) { return sameName(known.name, file.env); });
    const auto isProfileInPublic = [](const Placed &each) {
        return each.listed.key.space == PublicSpace && each.info.address.env != PublicSpace;
    };
    if (space == m_spaces.end() && std::ranges::none_of(m_placed, isProfileInPublic))
        return fail(ErrorKind::NotFound, QObject::tr("Nacos has no namespace %1. Create it in the console first"),
                    inQuotes(file.env));

    // As the layout has it: with no profile, with the environment as that, or with the end of the name.
    std::vector<Address> forms{{file.app, std::string(DefaultEnvironment), std::string(DefaultCluster), file.name},
                               {file.app, file.env, std::string(DefaultCluster), file.name}};
    const auto namesItsSpace = [](const Placed &each) {
        return each.listed.key.dataId.find('-' + each.info.address.env + '.') != std::string::npos;
    };
    if (2 * std::ranges::count_if(m_placed, namesItsSpace) > std::ssize(m_placed))
        std::swap(forms[0], forms[1]);
    if (const std::size_t dot = file.name.rfind('.'), dash = file.name.rfind('-', dot); dash != std::string::npos)
        forms.push_back({file.app, file.name.substr(dash + 1, dot - dash - 1), std::string(DefaultCluster),
                         file.name.substr(0, dash) + file.name.substr(dot)});
    for (const Address &form : forms) {
        const std::optional<QString> dataId = m_layout->pathOf(form);
        const Listed config{{space == m_spaces.end() ? std::string(PublicSpace) : space->id,
                             sameName(file.cluster, DefaultCluster) ? std::string(DefaultGroup) : file.cluster,
                             toUtf8(dataId.value_or(QString()))},
                            typeOf(info),
                            {}};
        if (dataId && namespaceOf(config).value_or(NamespaceInfo()).id == info.id)
            return config.key;
    }
    return fail(ErrorKind::Invalid, QObject::tr("The layout %1 has no data id for %2"), inQuotes(m_layoutText),
                info.address.toString());
}

} // namespace leto::nacos
