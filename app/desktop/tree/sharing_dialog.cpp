#include "app/desktop/tree/sharing_dialog.h"

#include "app/desktop/look/form_dialog.h"
#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/sharing_requests.h"

#include <QLabel>

namespace leto {

QString whyNotShare(const Workspace &workspace, const Address &address)
{
    if (QString missing = whyNot(workspace, Feature::Sharing); !missing.isEmpty())
        return missing;
    const Catalog &catalog = workspace.catalog();
    if (!catalog.find(address))
        return QObject::tr("Create the namespace first.");
    if (sameName(address.name, DefaultNamespace))
        return fill(QObject::tr("Every app has its own %1, so that name cannot be public."), DefaultNamespace);
    if (catalog.isOverride(address))
        return fill(QObject::tr("This overrides the public namespace of %1."), catalog.findPublic(address.name)->app);
    return whyNot(workspace, Role::Admin, Scope{{address.app}});
}

void askToShare(Workspace &workspace, const Address &address, QWidget *parent)
{
    const bool opens = !workspace.catalog().findPublic(address.name);
    auto *dialog =
        new FormDialog(fill(opens ? QObject::tr("Make %1 public?") : QObject::tr("Make %1 private?"), address.name),
                       opens ? QObject::tr("Make public") : QObject::tr("Make private"), parent);
    const QString effect = opens
        ? QObject::tr("The clients of every app can then read %1 of %2, in each environment and cluster, its secrets "
                      "included. An app can override it key by key.")
        : QObject::tr("The clients of other apps then lose %1 of %2 at once, in each environment and cluster.");
    dialog->addNote(fill(effect, address.name, address.app))->setForegroundRole(QPalette::Text);
    dialog->setAction([=, &workspace] {
        whenDone(workspace.settledAfter(workspace.backend().call(request::SetPublic{address.app, address.name, opens})),
                 dialog, [dialog](const Result<> &result) { dialog->finish(result); });
    });
    dialog->open();
}

QString whyNotOverride(const Workspace &workspace)
{
    if (QString missing = whyNot(workspace, Feature::Sharing); !missing.isEmpty())
        return missing;
    return workspace.catalog().publicNamespaces.empty() ? QObject::tr("No namespace is public yet.") : QString();
}

} // namespace leto
