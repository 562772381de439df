#include "app/cli/documents.h"
#include "core/client/comparing.h"
#include "core/model/change/compose.h"

namespace leto::cli {
namespace {

class PromoteCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Carry values from one environment to others"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "Carries values, comments and types to all targets as one change, and creates a target that does not "
            "exist. Secrets, keys that are meant to differ and keys that only the target has stay as they are unless "
            "you name them.\nA document goes by key and keeps its own look, but its lists become the source's. --key "
            "takes "
            "a list or a map too, and content for the whole text.");
        syntax.argument("FROM", m_from, QObject::tr("The source namespace"));
        syntax.argument("TO", m_targets, QObject::tr("The target namespaces"));
        syntax.option("-k,--key", "KEY", m_options.keys,
                      QObject::tr("Only this key; can be repeated. If the source lacks it, it is deleted"));
        syntax.option("--with-secret", "KEY", m_options.secrets, QObject::tr("Carry this secret too; can be repeated"));
        syntax.flag("--prune", m_prune, QObject::tr("Delete the keys that the source lacks"));
        syntax.option("-r,--release", "N", m_release, QObject::tr("Only what this release of the source changed"));
        syntax.flag("--all-namespaces", m_allNamespaces,
                    QObject::tr("FROM and TO are environments (APP/ENV): carry every namespace"));
        m_section.define(syntax);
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
        LETO_TRY(request, parseRequest(catalog));
        LETO_TRY(backend, session.backend());
        LETO_TRY(input, PendingPromotionInput(*backend, catalog, request).wait());
        const std::vector<PromotionRoute> &routes = input.routes;
        if (!m_section.name.empty() && !routes.empty()) {
            LETO_CHECK(m_section.resolve(routes.front().source, m_options.keys));
            if (!m_options.secrets.empty())
                LETO_CHECK(m_section.resolve(routes.front().source, m_options.secrets));
        }
        m_options.prune = m_prune ? Prune::Yes : Prune::No;
        const SecretMatches matches = PendingMatches(*backend, questionsOf(catalog, routes)).wait();
        LETO_TRY(promotion, promote(catalog, routes, input.marks, m_options, matches));

        noticeKeys(session, QObject::tr("%1: skipped, as meant to differ: %2"), promotion.skipped);
        noticeKeys(session, QObject::tr("%1: secrets left as they are (--with-secret or --key carries one): %2"),
                   promotion.secrets);
        noticeKeys(session, QObject::tr("%1: kept, though the source lacks them (--prune or --key deletes): %2"),
                   promotion.kept);
        Change change = promotion.tickedChange();
        if (change.sets.empty()) {
            const auto route = std::ranges::find_if(routes, [](const auto &each) { return each.target.has_value(); });
            if (route == routes.end())
                return fail(ErrorKind::Invalid, QObject::tr("There is nothing to carry, and no target exists"));
            change.sets.push_back(editOf(route->target->info, {}));
        }
        return deliver(session, std::move(change), m_write, [&](JsonWriter &json) {
            writeKeys(json.key("skipped"), promotion.skipped);
            writeKeys(json.key("kept"), promotion.kept);
            writeKeys(json.key("secrets"), promotion.secrets);
        });
    }

private:
    Result<Address> parsePlace(const std::string &text) const
    {
        if (!m_allNamespaces)
            return Address::parse(text);
        LETO_TRY(scope, Scope::parse(text));
        if (scope.parts.size() != 2)
            return fail(ErrorKind::Invalid, QObject::tr("%1 is not an environment: write APP/ENV"), scope.toString());
        return Address{scope.parts[0], scope.parts[1]};
    }

    Result<PromotionRequest> parseRequest(const Catalog &catalog) const
    {
        LETO_TRY(source, parsePlace(m_from));
        if (!m_allNamespaces)
            LETO_CHECK(requireNamespace(catalog, source));
        PromotionRequest request{.source = source, .wholeApp = m_allNamespaces, .release = m_release};
        for (const std::string &text : m_targets) {
            LETO_TRY(target, parsePlace(text));
            request.targets.push_back(std::move(target));
        }
        return request;
    }

    /// One line for each namespace, with its first few keys.
    static void noticeKeys(Session &session, const QString &pattern, std::span<const KeyInNamespace> keys)
    {
        for (auto first = keys.begin(); first != keys.end();) {
            const auto last =
                std::find_if(first, keys.end(), [&](const auto &key) { return key.address != first->address; });
            QStringList names;
            for (const KeyInNamespace &key : std::span(first, last))
                names.append(toQString(shown(key.key)));
            session.notice(fill(pattern, first->address.toShortString(), fewOf(names, 10)));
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
    SectionOption m_section;
    WriteOptions m_write;
};

LETO_COMMAND(PromoteCommand, "promote", Topic::Environments);

} // namespace
} // namespace leto::cli
