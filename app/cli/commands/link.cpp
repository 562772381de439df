#include "app/cli/writing.h"
#include "core/model/change/compose.h"

namespace leto::cli {
namespace {

class LinkCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Let an app override keys of a public namespace"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("It creates an empty namespace with the public name in your app. What you release "
                                     "there is laid over the owner's keys, for your app's clients only.");
        syntax.argument("ADDRESS", m_address, QObject::tr("Your app and environment, and the public name"));
        m_write.defineBasics(syntax);
        syntax.examples = {"link shop/prod/logging"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(address, Address::parse(m_address));
        LETO_TRY(backend, session.backend());
        if (const Capabilities can = backend->capabilities(); !can.has(Feature::Sharing))
            return Failure(Error{ErrorKind::Invalid, can.whyNot(Feature::Sharing)});
        LETO_TRY(catalog, session.catalog());
        const PublicNamespace *shared = catalog.findPublic(address.name);
        if (!shared)
            return fail(ErrorKind::NotFound,
                        QObject::tr("No app has a public namespace named %1. To see them: letoctl public list"),
                        address.name);
        if (!catalog.isOverride(address))
            return fail(ErrorKind::Invalid, QObject::tr("%1 owns %2, so it has nothing to override"), shared->app,
                        shared->name);
        address.name = shared->name;
        m_write.consent.accept.add(FindingKind::InheritedKeys);
        const NamespaceInfo *existing = catalog.find(address);
        return deliver(session, makeChange(catalog, {existing ? editOf(*existing, {}) : creationOf(address)}), m_write);
    }

private:
    std::string m_address;
    WriteOptions m_write;
};

LETO_COMMAND(LinkCommand, "link", Topic::Namespaces);

} // namespace
} // namespace leto::cli
