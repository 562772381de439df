#include "app/cli/change_printer.h"
#include "app/cli/documents.h"
#include "app/cli/listing.h"
#include "core/compare/gray_document.h"
#include "core/model/change/compose.h"
#include "core/model/change/merge.h"
#include "core/wire/served_routes.h"

namespace leto::cli {
namespace {

class GrayListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List the gray changes, which only some clients get"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "To start one, give --gray-ip, --gray-label or --gray-percent to a command that changes items.");
        syntax.argument("PREFIX", m_prefix, QObject::tr("An app, an environment or an address"));
        syntax.examples = {"gray list", "gray list shop/prod"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, Scope::parse(m_prefix.value_or("")));
        LETO_TRY(catalog, session.catalog(scope));
        std::vector<Gray> grays;
        for (const NamespaceInfo &info : catalog.within(scope)) {
            if (info.gray == 0)
                continue;
            LETO_TRY(gray, session.call(request::GetGray{info.id}));
            if (gray)
                grays.push_back(std::move(*gray));
        }
        return printListing(
            session, grays,
            {QObject::tr("Namespace"), QObject::tr("Clients"), QObject::tr("Author"), QObject::tr("Title")},
            QObject::tr("There is no gray change."), [](const Gray &gray) {
                return std::vector<std::string>{gray.address.toShortString(), toUtf8(describeAudience(gray.audience)),
                                                label(gray.author), label(gray.title)};
            });
    }

private:
    std::optional<std::string> m_prefix;
};

/// A command about the gray change of one namespace.
class OneGrayCommand : public Command {
public:
    Result<Status> run(Session &session) final
    {
        LETO_TRY(address, Address::parse(m_address));
        LETO_TRY(catalog, session.catalogFor(m_address));
        LETO_TRY(info, requireNamespace(catalog, address));
        LETO_TRY(gray, requireGray(session, info));
        info.gray = gray.revision;
        return runOn(session, catalog, info, gray);
    }

    bool appliesTo(const NamespaceInfo &info) const final { return info.gray != 0; }

protected:
    void defineAddress(Syntax &syntax) { syntax.argument("ADDRESS", m_address, QObject::tr("The namespace")); }
    virtual Result<Status> runOn(Session &session, const Catalog &catalog, const NamespaceInfo &info,
                                 const Gray &gray) = 0;

private:
    std::string m_address;
};

class GrayShowCommand : public OneGrayCommand {
public:
    QString summary() const override { return QObject::tr("Print a gray change and who gets it"); }

    void define(Syntax &syntax) override
    {
        defineAddress(syntax);
        syntax.examples = {"gray show shop/prod"};
    }

private:
    Result<Status> runOn(Session &session, const Catalog & /*catalog*/, const NamespaceInfo &info,
                         const Gray &gray) override
    {
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            wire::encode(json, gray);
            session.print(json);
        } else {
            session.out.line(
                fill(QObject::tr("%1, sent by %2 at %3"), gray.title, gray.author, toIsoString(gray.time)));
            printSet(session.out, wideningOf(info, gray, gray.audience));
        }
        return Status::Done;
    }
};

class GrayWidenCommand : public OneGrayCommand {
public:
    QString summary() const override { return QObject::tr("Serve a gray change to more clients"); }

    void define(Syntax &syntax) override
    {
        defineAddress(syntax);
        m_audience.define(syntax);
        syntax.flag("--only", m_only, QObject::tr("Choose these clients instead of the earlier ones"));
        m_write.defineBasics(syntax);
        syntax.examples = {"gray widen shop/prod --gray-percent 50", "gray widen shop/prod --only --gray-label canary"};
    }

private:
    Result<Status> runOn(Session &session, const Catalog &catalog, const NamespaceInfo &info, const Gray &gray) override
    {
        if (!m_audience.isGiven())
            return fail(ErrorKind::Invalid,
                        QObject::tr("Choose the clients with --gray-ip, --gray-label or --gray-percent"));
        const AudienceRule &clients = m_audience.clients;
        const auto isWider = [&](const AudienceRule &rule) {
            const auto isLess = [](std::int64_t given, std::int64_t present) { return given != 0 && given < present; };
            return sameName(rule.app, clients.app)
                && (isLess(clients.percent, rule.percent) || isLess(clients.labelPercent, rule.labelPercent));
        };
        if (!m_only && std::ranges::any_of(gray.audience, isWider))
            return fail(ErrorKind::Invalid,
                        QObject::tr("The gray change of %1 goes to more clients already: %2. To narrow it, add --only"),
                        gray.address.toShortString(), describeAudience(gray.audience));
        const Audience audience = withClients(m_only ? Audience() : gray.audience, clients);
        return deliver(session, makeChange(catalog, {wideningOf(info, gray, audience)}, gray.title), m_write);
    }

    GrayOptions m_audience;
    bool m_only = false;
    WriteOptions m_write;
};

class GrayReleaseCommand : public OneGrayCommand {
public:
    QString summary() const override { return QObject::tr("Release a gray change to all clients"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("A key that a release has changed since the gray change was sent is a conflict.");
        defineAddress(syntax);
        syntax.flag("--keep-gray", m_keepGray, QObject::tr("Resolve each conflict with the gray change's value"));
        m_write.defineBasics(syntax);
        syntax.examples = {"gray release shop/prod"};
    }

private:
    Result<Status> runOn(Session &session, const Catalog &catalog, const NamespaceInfo &info, const Gray &gray) override
    {
        ItemChangeSet set = releaseToAllOf(info, gray);
        if (m_keepGray && info.documentKind()) {
            LETO_TRY(current, session.read(info));
            LETO_TRY(entries, keepingGray(Document(*info.documentKind(), current.items), gray));
            set.entries = std::move(entries);
        } else if (m_keepGray) {
            LETO_TRY(current, session.read(info));
            for (Entry &entry : std::exchange(set.entries, {})) {
                const ItemPtr theirs = current.items.find(entry.key());
                if (mergeItem(info.address, entry, theirs))
                    set.entries.push_back(std::move(entry));
                else if (std::optional<Entry> mine = overrule(std::move(entry), theirs))
                    set.entries.push_back(std::move(*mine));
            }
        }
        return deliver(session, makeChange(catalog, {std::move(set)}, gray.title), m_write);
    }

    bool m_keepGray = false;
    WriteOptions m_write;
};

class GrayConvertCommand : public OneGrayCommand {
public:
    QString summary() const override { return QObject::tr("Turn a gray change of a whole text into one by key"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("A document's gray change that comes from Apollo or an earlier version hides all "
                                     "later releases from its clients. By key, it hides only the keys that it changes. "
                                     "What those clients gain is printed first.");
        defineAddress(syntax);
        m_write.defineBasics(syntax);
        syntax.examples = {"gray convert shop/prod/app.yml --dry-run"};
    }

private:
    Result<Status> runOn(Session &session, const Catalog &catalog, const NamespaceInfo &info, const Gray &gray) override
    {
        LETO_TRY(released, session.read(info));
        LETO_TRY(conversion, convertGray(released, gray));
        noticeGains(session, info.address, conversion.gains);
        return deliver(session, makeChange(catalog, {std::move(conversion.set)}, gray.title), m_write);
    }

    WriteOptions m_write;
};

class GrayAbandonCommand : public OneGrayCommand {
public:
    QString summary() const override { return QObject::tr("Drop a gray change, so that all clients get the release"); }

    void define(Syntax &syntax) override
    {
        defineAddress(syntax);
        m_write.defineBasics(syntax);
        syntax.examples = {"gray abandon shop/prod"};
    }

private:
    Result<Status> runOn(Session &session, const Catalog &catalog, const NamespaceInfo &info,
                         const Gray & /*gray*/) override
    {
        return deliver(session, makeChange(catalog, {abandonmentOf(info)}), m_write);
    }

    WriteOptions m_write;
};

LETO_COMMAND(GrayListCommand, "gray list", Topic::Releases);
LETO_COMMAND(GrayShowCommand, "gray show", Topic::Releases);
LETO_COMMAND(GrayWidenCommand, "gray widen", Topic::Releases);
LETO_COMMAND(GrayReleaseCommand, "gray release", Topic::Releases);
LETO_COMMAND(GrayConvertCommand, "gray convert", Topic::Releases);
LETO_COMMAND(GrayAbandonCommand, "gray abandon", Topic::Releases);

} // namespace
} // namespace leto::cli
