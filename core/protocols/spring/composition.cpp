#include "core/protocols/spring/composition.h"

#include "core/formats/json/json_writer.h"
#include "core/model/spring_names.h"
#include "core/protocols/replies/supplies.h"
#include "core/protocols/spring/property_source.h"
#include "core/service/catalog/known_environments.h"

namespace leto::spring {
namespace {

class Composer {
public:
    Composer(const std::string &app, const Admitted &admitted) : m_app(app), m_admitted(admitted) {}

    Result<std::string> run(std::span<const File> files)
    {
        for (const File &file : files) {
            LETO_TRY(sealed, servedItems(file.supplies));
            LETO_TRY(items, clearItemsOf(file.supplies, sealed));
            Result<std::vector<PropertySource>> sources =
                readPropertySources(servedKind(file.supplies).has_value(), items);
            if (!sources)
                return failAt(placeOf(file), sources.error());
            m_files.push_back({file, std::move(*sources)});
        }
        LETO_CHECK(expandProfiles());

        m_json.beginArray();
        bool hasEnvironment = false;
        for (std::size_t i = m_profiles.size(); i-- > 0;) {
            if (m_profiles[i] == DefaultEnvironment)
                LETO_CHECK(write(File::Layer::DefaultProfile, '-' + m_profiles[i]));
            else if (isOwnEnvironment(m_profiles[i]) && !std::exchange(hasEnvironment, true))
                LETO_CHECK(write(File::Layer::Environment, '-' + m_profiles[i]));
        }
        LETO_CHECK(write(File::Layer::Base, {}));
        return R"("propertySources":)" + m_json.endArray().take() + '}';
    }

private:
    struct ReadFile {
        const File &file;
        std::vector<PropertySource> sources;
    };

    static QString placeOf(const File &file)
    {
        return printable(file.supplies[file.supplies[0].from ? 0 : 1].from->info.address.toString());
    }

    bool isOwnEnvironment(std::string_view profile) const
    {
        const bool isAlias = sameName(service::apolloAliasOf(profile), m_admitted.env)
            && !m_admitted.environments->contains(folded(profile));
        return !sameName(profile, DefaultEnvironment) && (sameName(profile, m_admitted.env) || isAlias);
    }

    /// As in Spring Boot, only sections that hold for everyone can add profiles.
    Result<> expandProfiles()
    {
        Profiles asked;
        std::map<std::string, std::string> groups;
        for (const ReadFile &each : m_files) {
            for (std::size_t i = each.sources.size(); each.file.layer == File::Layer::Base && i-- > 0;) {
                if (const PropertySource &source = each.sources[i]; !source.isConditional()) {
                    appendProfiles(asked, source.includes);
                    groups.insert(source.groups.begin(), source.groups.end());
                }
            }
        }
        asked.insert(asked.end(), m_admitted.profiles.begin(), m_admitted.profiles.end());
        // A stack, on which a group's members follow it.
        std::ranges::reverse(asked);
        while (!asked.empty()) {
            const std::string profile = std::move(asked.back());
            asked.pop_back();
            if (std::ranges::count(m_profiles, profile) > 0)
                continue;
            if (namesEnvironment(profile, *m_admitted.environments) && !isOwnEnvironment(profile))
                return refuseProfile(profile, m_admitted.env);
            Profiles members;
            appendProfiles(members, groups[profile]);
            asked.insert(asked.end(), members.rbegin(), members.rend());
            m_profiles.push_back(profile);
        }
        return {};
    }

    /// A section for "!dev" is not for dev's clients, also when they leave out that profile.
    Result<bool> holds(const PropertySource &source) const
    {
        const auto isAsked = [this](std::string_view profile) { return std::ranges::count(m_profiles, profile) > 0; };
        const auto isAskedOrOwn = [&](std::string_view profile) {
            return isAsked(profile) || isOwnEnvironment(profile);
        };
        bool isActive = source.onProfiles.empty();
        for (const std::string &expression : source.onProfiles) {
            LETO_TRY(asAsked, matchesProfiles(expression, isAsked));
            LETO_TRY(asOwn, matchesProfiles(expression, isAskedOrOwn));
            isActive = isActive || (asAsked && asOwn);
        }
        return isActive && !source.isForCloudPlatform;
    }

    /// Clients tell a profile's own file by the `suffix` in its name, and let it override their local ones.
    Result<> write(File::Layer layer, const std::string &suffix)
    {
        for (const auto &[file, sources] : m_files) {
            const std::size_t dot = file.name.find('.');
            const std::string name = "leto:" + (file.isOfSharedApp ? std::string(SharedApp) : m_app) + suffix
                + std::string(dot == std::string_view::npos ? ".properties" : file.name.substr(dot));
            for (std::size_t i = sources.size(); file.layer == layer && i-- > 0;) {
                const Result<bool> isActive = holds(sources[i]);
                if (!isActive)
                    return failAt(placeOf(file), isActive.error());
                if (!*isActive)
                    continue;
                m_json.beginObject().member(
                    "name", sources.size() == 1 ? name : name + " (document #" + std::to_string(i) + ')');
                m_json.key("source").raw(sources[i].json).endObject();
            }
        }
        return {};
    }

    const std::string &m_app;
    const Admitted &m_admitted;
    std::vector<ReadFile> m_files;
    /// With those that the files add.
    Profiles m_profiles;
    JsonWriter m_json{JsonStyle::Compact};
};

} // namespace

Result<std::string> compose(const std::string &app, const Admitted &admitted, std::span<const File> files)
{
    return Composer(app, admitted).run(files);
}

} // namespace leto::spring
