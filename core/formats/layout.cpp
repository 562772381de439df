#include "core/formats/layout.h"

#include "core/formats/format.h"

#include <QDir>
#include <QRegularExpression>

namespace leto {
namespace {

using Placed = Result<std::optional<Address>>;

/// With its dot.
std::string extensionIn(std::string_view file)
{
    return std::string(file.substr(std::min(file.rfind('.'), file.size())));
}

std::string stemOf(std::string_view file)
{
    return std::string(file.substr(0, file.rfind('.')));
}

std::vector<std::string> partsOfPath(const QString &path)
{
    std::vector<std::string> parts;
    for (const QString &part : path.split(u'/'))
        parts.push_back(toUtf8(part));
    return parts;
}

std::string suffixOfEnvironment(const Address &address)
{
    return sameName(address.env, DefaultEnvironment) ? "" : '-' + address.env;
}

/// A folder for each part of the address that the scope lacks, and none for the default cluster.
class FolderLayout : public Layout {
public:
    explicit FolderLayout(Scope scope) : m_scope(std::move(scope)) {}

    std::size_t depth() const override { return 3 - m_scope.parts.size(); }

    Placed addressOf(const QString &path, const Surroundings &) const override
    {
        std::vector<std::string> parts = m_scope.parts;
        std::ranges::move(partsOfPath(path), std::back_inserter(parts));
        if (parts.size() == 1)
            return std::nullopt;
        if (parts.size() == 2 && !m_scope.parts.empty())
            return fail(ErrorKind::Invalid,
                        QObject::tr("In an app's folder, a file belongs in the folder of its environment"));
        return Address{parts[0], parts.size() > 2 ? parts[1] : std::string(DefaultEnvironment),
                       parts.size() > 3 ? parts[2] : std::string(DefaultCluster), parts.back()};
    }

    std::optional<QString> pathOf(const Address &address) const override
    {
        std::string path = m_scope.parts.empty() ? address.app + '/' : "";
        path += m_scope.parts.size() < 2 ? address.env + '/' : "";
        path += sameName(address.cluster, DefaultCluster) ? "" : address.cluster + '/';
        return toQString(path + address.name);
    }

private:
    const Scope m_scope;
};

/// APP-PROFILE.yml, as a Spring Cloud Config server reads it.
class SpringLayout : public Layout {
public:
    std::size_t depth() const override { return 0; }

    Placed addressOf(const QString &path, const Surroundings &surroundings) const override
    {
        const std::string stem = stemOf(toUtf8(path));
        const std::string extension = extensionIn(toUtf8(path));
        Address address{stem, std::string(DefaultEnvironment), std::string(DefaultCluster), Stem + extension};
        const bool isKnownApp = !surroundings.catalog.within({{stem}}).empty();
        // From the right, so that of api.yml and api-gateway.yml the latter has api-gateway-prod.yml.
        for (std::size_t dash = stem.rfind('-'); !isKnownApp && dash != std::string::npos && dash > 0;
             dash = stem.rfind('-', dash - 1)) {
            const std::string app = stem.substr(0, dash);
            const std::string profile = stem.substr(dash + 1);
            if (!isEnvironmentName(profile, surroundings.catalog) && !hasFileOf(app, surroundings.files))
                continue;
            // The environment of that name is for the file with no profile.
            if (sameName(profile, DefaultEnvironment))
                return Address{app, address.env, address.cluster, OfDefaultProfile + extension};
            return Address{app, profile, address.cluster, address.name};
        }
        return address;
    }

    std::optional<QString> pathOf(const Address &address) const override
    {
        const std::string stem = stemOf(address.name);
        const bool isOfDefaultProfile = stem == OfDefaultProfile && sameName(address.env, DefaultEnvironment);
        if (!sameName(address.cluster, DefaultCluster) || (!sameName(stem, Stem) && !isOfDefaultProfile))
            return std::nullopt;
        return toQString(address.app + (isOfDefaultProfile ? "-default" : suffixOfEnvironment(address))
                         + extensionIn(address.name));
    }

private:
    static constexpr const char *Stem = "application";
    static constexpr const char *OfDefaultProfile = "application-default";

    static bool hasFileOf(const std::string &app, const QStringList &files)
    {
        return std::ranges::any_of(std::array{".yml", ".yaml", ".properties"}, [&](const char *extension) {
            return std::ranges::binary_search(files, toQString(app + extension));
        });
    }
};

/// APP/values-ENV.yaml.
class HelmLayout : public Layout {
public:
    std::size_t depth() const override { return 1; }

    Placed addressOf(const QString &path, const Surroundings &) const override
    {
        static const QRegularExpression form(QStringLiteral(R"(\A([^/]+)/values(?:[-.]([^/]+))?(\.ya?ml)\z)"));
        const QRegularExpressionMatch parts = form.match(path);
        if (!parts.hasMatch())
            return std::nullopt;
        return Address{toUtf8(parts.captured(1)),
                       parts.hasCaptured(2) ? toUtf8(parts.captured(2)) : std::string(DefaultEnvironment),
                       std::string(DefaultCluster), "values" + toUtf8(parts.captured(3))};
    }

    std::optional<QString> pathOf(const Address &address) const override
    {
        if (!sameName(address.cluster, DefaultCluster) || stemOf(address.name) != "values"
            || documentKindOfName(address.name) != DocumentKind::Yaml)
            return std::nullopt;
        return toQString(address.app + "/values" + suffixOfEnvironment(address) + extensionIn(address.name));
    }
};

/// A part that the pattern lacks is the default one. An extension at its end belongs to the namespace's name.
class PatternLayout : public Layout {
public:
    static Result<std::shared_ptr<const Layout>> parse(const QString &pattern, std::string_view app)
    {
        static const QRegularExpression token(QStringLiteral(R"(\{(app|env|cluster|namespace)\}|[^{}]+|.)"));
        const QStringList folders = pattern.split(u'/');
        if (!pattern.contains(app.empty() ? u"{app}" : u"{") || folders.contains(u"") || folders.contains(u"..")
            || pattern.contains(u'\\'))
            return fail(ErrorKind::Invalid,
                        QObject::tr("%1 is not a layout. Give spring, helm, tree, or a path within the folder that has "
                                    "{app}, such as {app}/{env}/{namespace}"),
                        inQuotes(toUtf8(pattern)));
        QString expression;
        QStringList seen;
        for (const QRegularExpressionMatch &part : token.globalMatch(pattern)) {
            const QString name = part.captured(1);
            if (part.captured() == u'{' || part.captured() == u'}')
                return fail(ErrorKind::Invalid,
                            QObject::tr("The layout %1 can name only {app}, {env}, {cluster} and {namespace}"),
                            inQuotes(toUtf8(pattern)));
            if (name.isEmpty())
                expression += QRegularExpression::escape(part.captured());
            else
                expression +=
                    fill(seen.contains(name) ? QStringLiteral("\\k<%1>") : QStringLiteral("(?<%1>[^/]+)"), name);
            seen << name;
        }
        return std::make_shared<PatternLayout>(pattern, expression, app);
    }

    PatternLayout(const QString &pattern, const QString &expression, std::string_view app)
        : m_pattern(pattern), m_app(app), m_form(QRegularExpression::anchoredPattern(expression)),
          m_extension(extensionIn(toUtf8(pattern.mid(pattern.lastIndexOf(u'}') + 1))))
    {
    }

    std::size_t depth() const override { return m_pattern.count(u'/'); }

    Placed addressOf(const QString &path, const Surroundings &) const override
    {
        const QRegularExpressionMatch parts = m_form.match(path);
        const auto part = [&parts](const char *name, std::string_view otherwise) {
            return parts.hasCaptured(name) ? toUtf8(parts.captured(name)) : std::string(otherwise);
        };
        if (!parts.hasMatch())
            return std::nullopt;
        return Address{part("app", m_app), part("env", DefaultEnvironment), part("cluster", DefaultCluster),
                       part("namespace", DefaultNamespace) + m_extension};
    }

    std::optional<QString> pathOf(const Address &address) const override
    {
        if (!address.name.ends_with(m_extension))
            return std::nullopt;
        const QString path =
            QString(m_pattern)
                .replace(QStringLiteral("{app}"), toQString(address.app))
                .replace(QStringLiteral("{env}"), toQString(address.env))
                .replace(QStringLiteral("{cluster}"), toQString(address.cluster))
                .replace(QStringLiteral("{namespace}"), toQString(address.name).chopped(std::ssize(m_extension)));
        return addressOf(path, {{}, {}}).value_or(std::nullopt) == address ? std::optional(path) : std::nullopt;
    }

private:
    const QString m_pattern;
    const std::string m_app;
    const QRegularExpression m_form;
    const std::string m_extension;
};

} // namespace

bool isEnvironmentName(std::string_view name, const Catalog &catalog)
{
    return isUsualEnvironment(name) || std::ranges::any_of(catalog.environments, [name](const Environment &known) {
               return sameName(known.name, name);
           });
}

Result<std::shared_ptr<const Layout>> Layout::parse(std::string_view text, std::optional<std::string_view> app)
{
    if (sameName(text, "spring"))
        return std::make_shared<SpringLayout>();
    if (sameName(text, "helm"))
        return std::make_shared<HelmLayout>();
    if (sameName(text, "tree"))
        return std::make_shared<FolderLayout>(Scope());
    return PatternLayout::parse(QDir::fromNativeSeparators(toQString(text)), app.value_or(""));
}

Result<std::shared_ptr<const Layout>> Layout::ofScope(const Scope &scope)
{
    if (scope.parts.empty() || scope.parts.size() > 2 || std::ranges::count(scope.parts, "*") > 0)
        return fail(ErrorKind::Invalid,
                    QObject::tr("A folder holds one app or one environment: give APP or APP/ENV, or else a layout"));
    return std::make_shared<FolderLayout>(scope);
}

Result<std::shared_ptr<const Layout>> Layout::forExport(std::string_view text, const Scope &scope)
{
    if (!text.empty())
        return parse(text, scope.app());
    return std::ranges::count(scope.parts, "*") == 0 && !scope.parts.empty() ? ofScope(scope) : parse("tree");
}

std::optional<std::string_view> Layout::recognise(const Surroundings &surroundings)
{
    std::array<std::size_t, Names.size()> votes{};
    auto &[spring, helm, tree] = votes;
    std::size_t ofOneApp = 0;
    for (const QString &path : surroundings.files) {
        const std::vector<std::string> parts = partsOfPath(path);
        const std::optional<Format> format = formatOfFile(path);
        if (!format && !documentKindOfName(parts.back()))
            continue;
        if (parts.size() == 1)
            spring += format == Format::Yaml || format == Format::Properties ? 1 : 0;
        else if (isEnvironmentName(parts[0], surroundings.catalog))
            ++ofOneApp;
        else if (HelmLayout().addressOf(path, surroundings).value_or(std::nullopt))
            ++helm;
        else if (parts.size() > 2
                 && (isEnvironmentName(parts[1], surroundings.catalog) || parts[1] == DefaultEnvironment))
            ++tree;
    }
    // A repository can have a stray file at its top, such as that of its pipeline.
    auto *const most = std::ranges::max_element(votes);
    if (*most <= ofOneApp || std::ranges::count(votes, *most) > 1)
        return std::nullopt;
    return Names.at(most - votes.begin());
}

} // namespace leto
