#include "core/protocols/spring/property_source.h"

#include "core/document/syntax.h"
#include "core/formats/json/json_writer.h"
#include "core/protocols/spring/profiles.h"
#include "core/protocols/spring/yaml_values.h"

#include <unordered_map>

namespace leto::spring {
namespace {

/// Spring binds on-profile, onProfile and ON_PROFILE alike.
std::string relaxedName(std::string_view key)
{
    std::string name = folded(key);
    std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
    return name;
}

/// Collects one section's properties. Of two with one name, the later counts.
class SourceCollector {
public:
    void add(const std::string &key, std::string_view text, std::string json)
    {
        if (!noteControl(key, text))
            return;
        const auto [place, isNew] = m_places.emplace(key, m_members.size());
        if (isNew)
            m_members.emplace_back(&place->first, std::string());
        m_members[place->second].second = std::move(json);
    }

    void addTree(const document::Node &node, std::string &key)
    {
        if (node.isLeaf())
            return key.empty() || node.kind == document::Node::Kind::Map ? void()
                                                                         : add(key, node.value, jsonOfLeaf(node));
        const std::size_t size = key.size();
        for (const document::Node &child : node.children) {
            const std::string &name = child.name;
            if (node.kind == document::Node::Kind::List)
                key += '[' + std::to_string(&child - node.children.data()) + ']';
            else if (!name.empty() && name.find_first_not_of("0123456789") == std::string::npos)
                key += '[' + name + ']';
            else
                key.append(key.empty() || name.starts_with('[') ? "" : ".").append(name);
            addTree(child, key);
            key.resize(size);
        }
    }

    void finishInto(std::vector<PropertySource> &sources)
    {
        JsonWriter json(JsonStyle::Compact);
        json.beginObject();
        for (const auto &[key, value] : m_members)
            json.key(*key).raw(value);
        m_source.json = json.endObject().take();
        if (!m_members.empty())
            sources.push_back(std::move(m_source));
    }

private:
    /// Returns whether clients get the property.
    bool noteControl(std::string_view key, std::string_view text)
    {
        constexpr std::string_view Group = "spring.profiles.group.";
        if (!sameName(key.substr(0, 7), "spring."))
            return true;
        key = key.substr(0, key.find('['));
        const std::string name = relaxedName(key);
        // Spring Boot before 2.4 wrote spring.profiles, and later ones refuse to start on it.
        if (name == "spring.config.activate.onprofile" || name == "spring.profiles") {
            appendProfiles(m_source.onProfiles, text);
        } else if (name == "spring.config.activate.oncloudplatform") {
            m_source.isForCloudPlatform = true;
        } else if (name == "spring.profiles.include") {
            m_source.includes.append(text).append(",");
        } else if (key.starts_with(Group)) {
            m_source.groups[std::string(key.substr(Group.size()))].append(text).append(",");
        }
        return name != "spring.profiles";
    }

    PropertySource m_source;
    std::unordered_map<std::string, std::size_t> m_places;
    std::vector<std::pair<const std::string *, std::string>> m_members;
};

} // namespace

Result<std::vector<PropertySource>> readPropertySources(bool isYaml, const Snapshot &items)
{
    std::vector<PropertySource> sources;
    if (!isYaml) {
        SourceCollector collector;
        for (const Row &row : items) {
            const std::string &text = row.item->value.exported();
            collector.add(row.item->key, text, JsonWriter(JsonStyle::Compact).value(text).take());
        }
        collector.finishInto(sources);
    } else if (const ItemPtr text = items.find(DocumentKey)) {
        const document::Parsed parsed = document::parseYaml(text->value.exported());
        // The fault's own message can quote a secret.
        if (!parsed)
            return fail(ErrorKind::Invalid, QObject::tr("It is not valid YAML at line %1"), parsed.error().line);
        for (const document::Node &root : (*parsed)->roots) {
            SourceCollector collector;
            std::string key;
            collector.addTree(root, key);
            collector.finishInto(sources);
        }
    }
    return sources;
}

} // namespace leto::spring
