#include "app/cli/documents.h"
#include "app/cli/writing.h"
#include "core/compare/document_edits.h"
#include "core/document/layers.h"
#include "core/formats/namespace_file.h"
#include "core/model/change/compose.h"
#include "core/model/requests/served_requests.h"

namespace leto::cli {
namespace {

class LinkCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Let an app override keys of a public namespace"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "It creates an empty namespace with the public name in your app. What you release "
            "there is laid over the owner's keys, for your app's clients only.\nAn override of a document that comes "
            "from Apollo or an earlier version replaces the whole text, until --by-key converts it.");
        syntax.argument("ADDRESS", m_address, QObject::tr("Your app and environment, and the public name"));
        syntax.flag("--by-key", m_byKey,
                    QObject::tr("Lay an override that replaces the whole text over the public document by key"));
        m_write.defineBasics(syntax);
        syntax.examples = {"link shop/prod/logging", "link shop/prod/logging.yml --by-key --dry-run"};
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
        LETO_TRY(inherited, session.call(request::ReadInherited{address}));
        const NamespaceInfo *existing = catalog.find(address);
        const bool isDocument =
            inherited ? inherited->info.documentKind().has_value() : formAt(catalog, address, false).isChosen;
        ItemChangeSet set = existing ? editOf(*existing, {}) : creationOf(address, {}, isDocument);
        if (m_byKey && existing && existing->documentKind() && !existing->form.layersByKey) {
            LETO_CHECK(showGains(session, *existing, inherited));
            set.form.layersByKey = true;
        }
        return deliver(session, makeChange(catalog, {std::move(set)}), m_write);
    }

private:
    static Result<> showGains(Session &session, const NamespaceInfo &info,
                              const std::optional<NamespaceState> &inherited)
    {
        LETO_TRY(state, session.read(info));
        const Document own(*info.documentKind(), state.items);
        LETO_TRY(served, layOver(Document(own.kind(), inherited ? inherited->items : Snapshot()), own));
        const bool gains = own.hasKeys() && served.hasKeys() && !own.stored().isEmpty();
        noticeGains(session, info.address, gains ? diffKeys(own, served) : std::vector<Entry>());
        return {};
    }

    std::string m_address;
    bool m_byKey = false;
    WriteOptions m_write;
};

LETO_COMMAND(LinkCommand, "link", Topic::Namespaces);

} // namespace
} // namespace leto::cli
