#include "app/cli/listing.h"
#include "app/cli/writing.h"
#include "core/model/change/compose.h"

namespace leto::cli {
namespace {

class PublicListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List the namespaces that every app can read"); }

    void define(Syntax &syntax) override { syntax.examples = {"public list"}; }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(catalog, session.catalog());
        return printListing(session, catalog.publicNamespaces, {QObject::tr("Namespace"), QObject::tr("Owner")},
                            QObject::tr("No namespace is public."), [](const PublicNamespace &shared) {
                                return std::vector{shared.name.substr(shared.name.find('/') + 1), shared.app};
                            });
    }
};

template<bool IsPublic>
class SetPublicCommand : public Command {
public:
    QString summary() const override
    {
        return IsPublic ? QObject::tr("Let every app read a namespace")
                        : QObject::tr("Make a public namespace private again");
    }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("It holds for that name in all of the app's environments and clusters, secrets included.");
        syntax.argument("APP", m_app, QObject::tr("The owner"));
        syntax.argument("NAMESPACE", m_name, QObject::tr("The namespace's name"));
        m_write.defineBasics(syntax);
        syntax.examples = {IsPublic ? "public add platform logging"
                                    : "public remove platform logging --accept lost-keys"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(catalog, session.catalog());
        LETO_TRY(change, sharingOf(catalog, m_app, m_name, IsPublic));
        return deliver(session, std::move(change), m_write);
    }

private:
    std::string m_app;
    std::string m_name;
    WriteOptions m_write;
};

using PublicAddCommand = SetPublicCommand<true>;
using PublicRemoveCommand = SetPublicCommand<false>;

LETO_COMMAND(PublicListCommand, "public list", Topic::Namespaces);
LETO_COMMAND(PublicAddCommand, "public add", Topic::Namespaces);
LETO_COMMAND(PublicRemoveCommand, "public remove", Topic::Namespaces);

} // namespace
} // namespace leto::cli
