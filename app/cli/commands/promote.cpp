#include "app/cli/documents.h"
#include "app/cli/secrets.h"
#include "core/client/comparing.h"
#include "core/model/change/compose.h"
#include "core/secrets/sealing.h"

namespace leto::cli {
namespace {

class PromoteCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Promote values from one environment to others"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "Carries values, comments and types to all targets as one change, and creates a target that does not "
            "exist. Secrets, keys that are meant to differ and keys that only the target has stay as they are unless "
            "you name them.\nA document goes by key and keeps its own look, but its lists become the source's. --key "
            "takes "
            "a list or a map too, and content for the whole text.");
        syntax.argument("FROM", m_from, QObject::tr("The source namespace, or a pattern such as */staging"));
        syntax.argument("TO", m_targets, QObject::tr("The target namespaces. A pattern stands for those that exist"));
        defineFromStore(syntax, m_fromStore);
        syntax.option("-k,--key", "KEY", m_options.keys,
                      QObject::tr("Only this key; can be repeated. If the source lacks it, it is deleted"));
        syntax.option("--with-secret", "KEY", m_options.secrets,
                      QObject::tr("Promote this secret too; can be repeated"));
        syntax.flag("--prune", m_prune, QObject::tr("Delete the keys that the source lacks"));
        syntax.option("-r,--release", "N", m_release, QObject::tr("Only what this release of the source changed"));
        syntax.flag("--all-namespaces", m_allNamespaces,
                    QObject::tr("FROM and TO are environments (APP/ENV): promote every namespace"));
        m_section.define(syntax);
        m_write.define(syntax);
        syntax.examples = {"promote shop/staging shop/prod --key cache.ttl --key legacy.mode",
                           "promote '*/staging' '*/prod' --key log.level",
                           "promote shop/staging shop/prod --from-store https://leto-test.example.com",
                           "promote shop/dev/db shop/staging/db shop/prod/db --release 7",
                           "promote shop/staging shop/prod --all-namespaces --prune -o launch.letoplan"};
    }

    Result<Status> run(Session &session) override
    {
        if (m_release && m_allNamespaces)
            return fail(ErrorKind::Invalid, QObject::tr("--release cannot be used with --all-namespaces"));
        LETO_TRY(source, m_fromStore ? session.otherStore(*m_fromStore) : &session);
        LETO_TRY(catalog, session.catalogFor(commonApp()));
        LETO_TRY(backend, session.backend());
        LETO_TRY(input, loadInput(session, *source, {*backend, catalog}));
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
        noticeKeys(session, QObject::tr("%1: skipped secrets (--with-secret or --key promotes one): %2"),
                   promotion.secrets);
        noticeKeys(session, QObject::tr("%1: kept, though the source lacks them (--prune or --key deletes): %2"),
                   promotion.kept);
        Change change = promotion.tickedChange();
        if (change.sets.empty()) {
            const auto route = std::ranges::find_if(routes, [](const auto &each) { return each.target.has_value(); });
            if (route == routes.end())
                return fail(ErrorKind::Invalid, QObject::tr("There is nothing to promote, and no target exists"));
            change.sets.push_back(editOf(route->target->info, {}));
        }
        if (m_fromStore)
            LETO_CHECK(sealAnew(session, *source, change));
        return deliver(session, std::move(change), m_write, [&](JsonWriter &json) {
            writeKeys(json.key("skipped"), promotion.skipped);
            writeKeys(json.key("kept"), promotion.kept);
            writeKeys(json.key("secrets"), promotion.secrets);
        });
    }

private:
    /// Empty unless the source and all targets name the same one.
    std::string_view commonApp() const
    {
        const auto appOf = [](std::string_view text) { return takePart(text, '/'); };
        const auto isSame = [&](const std::string &target) { return sameName(appOf(target), appOf(m_from)); };
        return std::ranges::all_of(m_targets, isSame) ? appOf(m_from) : std::string_view();
    }

    Result<Scope> parsePlace(const std::string &text) const
    {
        if (!m_allNamespaces && !Scope::isPattern(text))
            LETO_CHECK(Address::parse(text));
        if (!m_allNamespaces)
            return Scope::parsePattern(text);
        LETO_TRY(scope, Scope::parse(text));
        if (scope.parts.size() != 2)
            return fail(ErrorKind::Invalid, QObject::tr("%1 is not an environment: write APP/ENV"), scope.toString());
        return std::move(scope);
    }

    /// With --all-namespaces, one address stands for its environment.
    Result<std::vector<Address>> addressesIn(const Catalog &catalog, const Scope &place) const
    {
        if (!Scope::isPattern(place.toString()))
            return std::vector{place.carryOver({})};
        std::vector<Address> addresses;
        for (const NamespaceInfo &info : catalog.within(place)) {
            Address address = m_allNamespaces ? Address{info.address.app, info.address.env} : info.address;
            if (addresses.empty() || addresses.back() != address)
                addresses.push_back(std::move(address));
        }
        if (addresses.empty())
            return fail(ErrorKind::NotFound, QObject::tr("No namespace matches %1"), place.toString());
        return addresses;
    }

    /// Where both are patterns, each source goes to the target with the same names in place of the stars.
    Result<std::vector<Address>> targetsOf(Session &session, const Catalog &catalog, const Address &source) const
    {
        std::vector<Address> targets;
        for (const std::string &text : m_targets) {
            LETO_TRY(place, parsePlace(text));
            if (!Scope::isPattern(m_from) || !Scope::isPattern(text)) {
                LETO_TRY(addresses, addressesIn(catalog, place));
                std::erase_if(addresses, [&](const Address &own) {
                    return Scope::isPattern(text) && !m_fromStore && own == source;
                });
                std::ranges::move(addresses, std::back_inserter(targets));
                continue;
            }
            const Address target = place.carryOver(source);
            if (const Scope own = m_allNamespaces ? Scope{{target.app, target.env}} : Scope::of(target);
                catalog.within(own).empty())
                session.notice(fill(QObject::tr("Skipped %1, which does not exist."), own.toString()));
            else
                targets.push_back(target);
        }
        return targets;
    }

    Result<PromotionInput> loadInput(Session &session, Session &source, const Connected &target) const
    {
        LETO_TRY(backend, source.backend());
        LETO_TRY(catalog, m_fromStore ? source.catalogFor(m_from) : target.catalog);
        LETO_TRY(place, parsePlace(m_from));
        LETO_TRY(addresses, addressesIn(catalog, place));
        PromotionInput input;
        for (const Address &address : addresses) {
            if (!m_allNamespaces)
                LETO_CHECK(requireNamespace(catalog, address));
            LETO_TRY(targets, targetsOf(session, target.catalog, address));
            LETO_TRY(part,
                     PendingPromotionInput({*backend, catalog}, target, {address, targets, m_allNamespaces, m_release})
                         .wait());
            std::ranges::move(part.routes, std::back_inserter(input.routes));
            std::ranges::move(part.marks, std::back_inserter(input.marks));
        }
        return input;
    }

    /// A secret that was named is revealed by its own store, which audits that, and sealed for this one.
    Result<> sealAnew(Session &session, Session &source, Change &change) const
    {
        for (ItemChangeSet &set : change.sets) {
            for (Entry &entry : set.entries) {
                if (!entry.wanted || !entry.wanted->isSecret() || (entry.base && sameValue(*entry.base, *entry.wanted)))
                    continue;
                LETO_TRY(key, publicKey(session, m_write.dryRun));
                const Result<Item> clear = source.call(request::RevealSecret{*entry.wanted});
                if (!clear)
                    return failAt(fill(QObject::tr("The secret %1 cannot be promoted"), inQuotes(entry.key())),
                                  clear.error());

                LETO_TRY(sealed, sealItem(*withValue(*entry.wanted, clear->value), key, set.address));
                entry.wanted = std::move(sealed);
            }
        }
        return {};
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
    std::optional<QString> m_fromStore;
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
