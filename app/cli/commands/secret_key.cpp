#include "app/cli/command.h"
#include "core/model/items/secret_text.h"
#include "core/model/requests/secret_requests.h"

namespace leto::cli {
namespace {

std::string keyIdOf(const std::string &publicKey)
{
    return publicKey.substr(0, SealedParts::KeyIdDigits);
}

class SecretKeyShowCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Show the key that secrets are sealed to"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "The private half is in the file that LETO_SECRET_KEY_FILE names or else beside the store, in STORE-key. "
            "For a server, that file is on the server. Exits with 1 if it is missing or holds another key.");
        syntax.examples = {"secret-key show"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(key, session.call(request::GetSecretKey{}));
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            session.print(
                json.beginObject().member("publicKey", key.publicKey).member("usable", key.usable).endObject());
        } else if (key.publicKey.empty()) {
            session.out.line(QObject::tr("The store has no key yet: it makes one for its first secret"));
        } else {
            session.out.line(fill(key.usable
                                      ? QObject::tr("Secrets are sealed to the key %1, which is in the key file.")
                                      : QObject::tr("Secrets are sealed to the key %1, which is not in the key file."),
                                  keyIdOf(key.publicKey)));
        }
        return key.usable || key.publicKey.empty() ? Status::Done : Status::Differences;
    }
};

class SecretKeyRotateCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Make a new key, and seal all secrets to it"); }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("Past releases, gray changes and proposals are sealed again too. The key file keeps the "
                        "earlier keys, for the drafts, plans and backups that were sealed to them.");
        syntax.examples = {"secret-key rotate"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.backend());
        const auto finishing = session.finishBeforeExit();
        LETO_TRY(rotation, session.call(request::RotateSecretKey{}));
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            json.beginObject().member("publicKey", rotation.publicKey).member("namespaces", rotation.namespaces);
            session.print(json.endObject());
        } else {
            session.out.line(fill(QObject::tr("Secrets are now sealed to the key %1. Namespaces: %2"),
                                  keyIdOf(rotation.publicKey), rotation.namespaces));
        }
        session.notice(QObject::tr("The key file has changed. Copy it to every node that does not share it, and to "
                                   "where you keep its spare."));
        return Status::Done;
    }
};

LETO_COMMAND(SecretKeyShowCommand, "secret-key show", Topic::Administration);
LETO_COMMAND(SecretKeyRotateCommand, "secret-key rotate", Topic::Administration);

} // namespace
} // namespace leto::cli
