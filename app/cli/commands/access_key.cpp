#include "app/cli/listing.h"
#include "app/cli/secret_input.h"
#include "app/cli/writing.h"
#include "core/wire/delivery_routes.h"

namespace leto::cli {
namespace {

/// The app and the environment.
Result<std::vector<std::string>> parseKeyScope(const std::string &text)
{
    LETO_TRY(scope, Scope::parse(text));
    if (scope.parts.size() != 2 || std::ranges::count(scope.parts, "*") > 0)
        return fail(ErrorKind::Invalid,
                    QObject::tr("An access key is for one app in one environment: write APP/ENV, not %1"),
                    inQuotes(text));
    return std::move(scope.parts);
}

class AccessKeyCreateCommand : public Command {
public:
    QString summary() const override
    {
        return QObject::tr("Make a key that an app signs its reads with, and print its secret");
    }

    void define(Syntax &syntax) override
    {
        syntax.argument("APP/ENV", m_scope, QObject::tr("The app and the environment"));
        syntax.option("--name", "TEXT", m_name, QObject::tr("What the key is for"));
        syntax.flag("--observe", m_observes, QObject::tr("Do not refuse unsigned reads yet"));
        syntax.flag("--import", m_imports, QObject::tr("Read a secret that the app has already from standard input"));
        syntax.flag("--propose", m_proposes, QObject::tr("Where approval is required, let it wait for that"));
        defineEmergency(syntax, m_emergency);
        syntax.details = QObject::tr("Once an app has enforced a key in an environment, its unsigned reads there are "
                                     "refused permanently, from every network.");
        syntax.examples = {"access-key create shop/prod", "access-key create shop/prod --observe --name 2027"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(names, parseKeyScope(m_scope));
        LETO_CHECK(session.backend());
        LETO_TRY(secret, m_imports ? readSecret(session, QObject::tr("Secret:")) : Result<std::string>(""));
        if (m_imports && secret.empty())
            return fail(ErrorKind::Invalid, QObject::tr("There is no secret on standard input"));
        LETO_TRY(
            issued,
            session.call(request::CreateAccessKey{names[0], names[1], m_observes ? KeyMode::Observe : KeyMode::Enforce,
                                                  m_name, secret, m_proposes, m_emergency}));
        if (issued.key.proposedMode)
            session.notice(fill(QObject::tr("It works once it has %1: letoctl access-key approve %2"),
                                describeNeeds(issued.key.missingApprovals), issued.key.id));
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            json.beginObject().member("id", issued.key.id).member("mode", nameOf(issued.key.mode));
            session.print(json.member("secret", issued.secret).endObject());
        } else if (m_imports) {
            session.printDone(fill(QObject::tr("Created the access key %1"), issued.key.id));
        } else {
            session.out.line(issued.secret);
            if (session.err.isTerminal())
                session.notice(fill(QObject::tr("The secret of the access key %1 is shown only this once. It is sealed "
                                                "with the store's key: keep a copy of the key file."),
                                    issued.key.id));
        }
        return Status::Done;
    }

private:
    std::string m_scope;
    std::string m_name;
    bool m_observes = false;
    bool m_imports = false;
    bool m_proposes = false;
    std::string m_emergency;
};

class AccessKeyListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List access keys"); }
    void define(Syntax &syntax) override
    {
        syntax.argument("SCOPE", m_scope, QObject::tr("Only those of APP or APP/ENV"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, Scope::parse(m_scope.value_or("")));
        LETO_TRY(keys, session.call(request::ListAccessKeys{scope}));
        return printListing(session, keys,
                            {QObject::tr("Id"), QObject::tr("Environment"), QObject::tr("Mode"), QObject::tr("Created"),
                             QObject::tr("Author"), QObject::tr("Name")},
                            QObject::tr("There is no access key."), [](const AccessKey &key) {
                                return Table::Cells{std::to_string(key.id),
                                                    key.app + '/' + key.env,
                                                    key.proposedMode ? std::string("proposed")
                                                                     : std::string(nameOf(key.mode)),
                                                    label(key.created),
                                                    label(key.author),
                                                    label(key.name)};
                            });
    }

private:
    std::optional<std::string> m_scope;
};

class AccessKeyUsersCommand : public Command {
public:
    QString summary() const override
    {
        return QObject::tr("List an app's instances, and the key that each signs with");
    }

    void define(Syntax &syntax) override
    {
        syntax.argument("APP/ENV", m_scope, QObject::tr("The app and the environment"));
        syntax.flag("--unsigned", m_onlyUnsigned,
                    QObject::tr("Only those that do not sign yet; the status is 1 if there are any"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(names, parseKeyScope(m_scope));
        LETO_TRY(instances, session.call(request::ListAppInstances{names[0], names[1]}));
        std::erase_if(instances,
                      [this](const Instance &instance) { return m_onlyUnsigned && instance.accessKey != 0; });
        printListing(session, instances, {QObject::tr("Instance"), QObject::tr("Access key"), QObject::tr("Last seen")},
                     m_onlyUnsigned ? QObject::tr("No instance reads without a signature.")
                                    : QObject::tr("No instance is reading."),
                     [](const Instance &instance) {
                         return Table::Cells{toUtf8(describeInstance(instance)),
                                             instance.accessKey == 0 ? toUtf8(QObject::tr("unsigned"))
                                                                     : std::to_string(instance.accessKey),
                                             label(instance.lastSeen)};
                     });
        return m_onlyUnsigned && !instances.empty() ? Status::Differences : Status::Done;
    }

private:
    std::string m_scope;
    bool m_onlyUnsigned = false;
};

template<KeyMode Mode>
class AccessKeyModeCommand : public Command {
public:
    QString summary() const override
    {
        const std::array summaries{QObject::tr("Refuse unsigned reads of a key's app, permanently"),
                                   QObject::tr("Accept a key's signatures, but do not require them"),
                                   QObject::tr("Refuse a key's signatures, until it is enforced or observed again")};
        return summaries.at(static_cast<std::size_t>(Mode));
    }
    void define(Syntax &syntax) override
    {
        syntax.argument("ID", m_id, QObject::tr("As \"access-key list\" shows it"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.call(request::SetAccessKeyMode{m_id, Mode}));
        session.printDone(fill(QObject::tr("The access key %1 has the mode %2"), m_id, nameOf(Mode)));
        return Status::Done;
    }

private:
    std::int64_t m_id = 0;
};
using AccessKeyEnforceCommand = AccessKeyModeCommand<KeyMode::Enforce>;
using AccessKeyObserveCommand = AccessKeyModeCommand<KeyMode::Observe>;
using AccessKeyDisableCommand = AccessKeyModeCommand<KeyMode::Disabled>;

class AccessKeyApproveCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Approve an access key that another person has proposed"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("ID", m_id, QObject::tr("As \"access-key list\" shows it"));
        syntax.details = QObject::tr("Its author holds its secret, and can then read that environment's secrets with "
                                     "it. To refuse it, delete it.");
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(key, session.call(request::ApproveAccessKey{m_id}));
        session.printDone(
            key.proposedMode
                ? fill(QObject::tr("The access key %1 still lacks %2"), m_id, describeNeeds(key.missingApprovals))
                : fill(QObject::tr("The access key %1 has the mode %2"), m_id, nameOf(key.mode)));
        return Status::Done;
    }

private:
    std::int64_t m_id = 0;
};

class AccessKeyDeleteCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Delete an access key"); }
    void define(Syntax &syntax) override
    {
        syntax.argument("ID", m_id, QObject::tr("As \"access-key list\" shows it"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.call(request::DeleteAccessKey{m_id}));
        session.printDone(fill(QObject::tr("Deleted the access key %1"), m_id));
        return Status::Done;
    }

private:
    std::int64_t m_id = 0;
};

LETO_COMMAND(AccessKeyApproveCommand, "access-key approve", Topic::Administration);
LETO_COMMAND(AccessKeyCreateCommand, "access-key create", Topic::Administration);
LETO_COMMAND(AccessKeyDeleteCommand, "access-key delete", Topic::Administration);
LETO_COMMAND(AccessKeyDisableCommand, "access-key disable", Topic::Administration);
LETO_COMMAND(AccessKeyEnforceCommand, "access-key enforce", Topic::Administration);
LETO_COMMAND(AccessKeyListCommand, "access-key list", Topic::Administration);
LETO_COMMAND(AccessKeyObserveCommand, "access-key observe", Topic::Administration);
LETO_COMMAND(AccessKeyUsersCommand, "access-key users", Topic::Administration);

} // namespace
} // namespace leto::cli
