#include "app/cli/writing.h"
#include "core/compare/promotion.h"
#include "core/model/compose.h"

#include <set>

namespace leto::cli {
namespace {

class PromoteCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Carry values from one environment to others"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "Carries values, comments and types to all targets as one change, and creates a target that does not "
            "exist. Keys that are meant to differ, and keys that only the target has, stay as they are unless --key "
            "names them.");
        syntax.argument("FROM", m_from, QObject::tr("The source namespace"));
        syntax.argument("TO", m_targets, QObject::tr("The target namespaces"));
        syntax.option("-k,--key", "KEY", m_options.keys,
                      QObject::tr("Only this key; can be repeated. If the source lacks it, it is deleted"));
        syntax.flag("--prune", m_prune, QObject::tr("Delete the keys that the source lacks"));
        syntax.option("-r,--release", "N", m_release, QObject::tr("Only what this release of the source changed"));
        syntax.flag("--all-namespaces", m_allNamespaces,
                    QObject::tr("FROM and TO are environments (APP/ENV): carry every namespace"));
        m_write.define(syntax);
        syntax.examples = {"promote shop/staging shop/prod --key cache.ttl --key legacy.mode",
                           "promote shop/dev/db shop/staging/db shop/prod/db --release 7",
                           "promote shop/staging shop/prod --all-namespaces --prune -o launch.letoplan"};
    }

    Result<Status> run(Session &session) override
    {
        if (m_release && m_allNamespaces)
            return fail(ErrorKind::Invalid,
                        QObject::tr("--release goes with one namespace, not with --all-namespaces"));
        LETO_TRY(catalog, session.catalog());
        LETO_TRY(routes, loadRoutes(session, catalog));
        LETO_TRY(marks, loadMarks(session, routes));
        m_options.prune = m_prune ? Prune::Yes : Prune::No;
        LETO_TRY(promotion, promote(catalog, routes, marks, m_options));

        const std::vector<KeyInNamespace> kept = promotion.unticked();
        noticeKeys(session, QObject::tr("%1: skipped, as meant to differ: %2"), promotion.skipped);
        noticeKeys(session, QObject::tr("%1: kept, though the source lacks them (--prune or --key deletes): %2"), kept);
        Change change = promotion.tickedChange();
        if (change.sets.empty()) {
            const auto route = std::ranges::find_if(routes, [](const auto &each) { return each.target.has_value(); });
            if (route == routes.end())
                return fail(ErrorKind::Invalid, QObject::tr("There is nothing to carry, and no target exists"));
            change.sets.push_back(editOf(route->target->info, {}));
        }
        return deliver(session, std::move(change), m_write, [&](JsonWriter &json) {
            writeKeys(json.key("skipped"), promotion.skipped);
            writeKeys(json.key("kept"), kept);
        });
    }

private:
    using Pairs = std::vector<std::pair<NamespaceInfo, Address>>;

    Result<Pairs> pairsFor(const Catalog &catalog, const std::string &target) const
    {
        if (m_allNamespaces) {
            LETO_TRY(from, Scope::parse(m_from));
            LETO_TRY(to, Scope::parse(target));
            return counterparts(catalog, from, to);
        }
        LETO_TRY(from, Address::parse(m_from));
        LETO_TRY(to, Address::parse(target));
        LETO_TRY(source, requireNamespace(catalog, from));
        return Pairs{{source, to}};
    }

    Result<std::vector<PromotionRoute>> loadRoutes(Session &session, const Catalog &catalog) const
    {
        // Each source is read once, so that all targets get the same release of it.
        std::map<std::string, PromotionRoute> sources;
        std::vector<PromotionRoute> routes;
        for (const std::string &target : m_targets) {
            LETO_TRY(pairs, pairsFor(catalog, target));
            for (const auto &[info, to] : pairs) {
                if (!sources.contains(info.id)) {
                    LETO_TRY(start, loadSource(session, info));
                    sources.emplace(info.id, std::move(start));
                }
                LETO_TRY(state, readTarget(session, catalog, to, true));
                PromotionRoute &route = routes.emplace_back(sources.at(info.id));
                route.to = to;
                route.target = std::move(state);
            }
        }
        return routes;
    }

    Result<PromotionRoute> loadSource(Session &session, const NamespaceInfo &info) const
    {
        LETO_TRY(source, session.read(info, m_release));
        PromotionRoute route{std::move(source), {}};
        if (m_release) {
            LETO_TRY(backend, session.backend());
            LETO_TRY(changes, await(backend->changesOf(info.id, *m_release)));
            route.onlyChanges = std::move(changes.entries);
        }
        return route;
    }

    static Result<std::vector<Mark>> loadMarks(Session &session, std::span<const PromotionRoute> routes)
    {
        std::set<std::string> apps;
        for (const PromotionRoute &route : routes) {
            apps.insert(folded(route.source.info.address.app));
            if (route.target)
                apps.insert(folded(route.to.app));
        }
        std::vector<Mark> marks;
        for (const std::string &app : apps) {
            LETO_TRY(own, session.marks(app));
            std::ranges::move(own, std::back_inserter(marks));
        }
        return marks;
    }

    /// One line for each namespace, with its first few keys.
    static void noticeKeys(Session &session, const QString &pattern, std::span<const KeyInNamespace> keys)
    {
        constexpr std::ptrdiff_t Named = 10;
        for (auto first = keys.begin(); first != keys.end();) {
            const auto last =
                std::find_if(first, keys.end(), [&](const auto &key) { return key.address != first->address; });
            QStringList names;
            for (const KeyInNamespace &key : std::span(first, std::min(last - first, Named)))
                names.append(toQString(shown(key.key)));
            QString list = names.join(u", ");
            if (last - first > Named)
                list = fill(QObject::tr("%1 and %2 more"), list, last - first - Named);
            session.notice(fill(pattern, first->address.toShortString(), list));
            first = last;
        }
    }

    static void writeKeys(JsonWriter &json, std::span<const KeyInNamespace> keys)
    {
        json.beginArray();
        for (const auto &[address, key] : keys)
            json.beginObject(JsonStyle::Inline).member("address", address.toString()).member("key", key).endObject();
        json.endArray();
    }

    std::string m_from;
    std::vector<std::string> m_targets;
    PromotionOptions m_options;
    bool m_prune = false;
    std::optional<ReleaseNumber> m_release;
    bool m_allNamespaces = false;
    WriteOptions m_write;
};

LETO_COMMAND(PromoteCommand, "promote", Topic::Environments);

} // namespace
} // namespace leto::cli
