#include "app/desktop/admin/approvals_pane.h"

#include "app/desktop/workspace/rights.h"

#include <QComboBox>

namespace leto {

ApprovalsPane::ApprovalsPane(Workspace &workspace)
    : AdminPane(workspace, tr("In these environments, a release needs a proposal that another person has approved."),
                new TextTable("approvalRules", tr("Environments that require approval"),
                              {{tr("App"), 220}, {tr("Environment"), 220}, {tr("Namespaces")}}))
{
    table().setPlaceholder(tr("No environment requires approval: anyone with the release role can submit directly."));
    addButton(
        tr("Require approval…"), false, [&workspace] { return whyNoAdmin(workspace); }, [this] { askForRule(); });
    addButton(
        tr("Stop requiring"), true, [this, &workspace] { return whyNot(workspace, Role::Admin, selected()); },
        [this] {
            write(request::SetApprovalRule{selected(), false});
        });
}

Scope ApprovalsPane::selected() const
{
    return m_rules.at(table().selectedRow().value_or(0));
}

void ApprovalsPane::reload()
{
    m_rules = workspace().catalog().approvalRules;
    std::vector<TextTable::Row> rows;
    rows.reserve(m_rules.size());
    for (const Scope &rule : m_rules) {
        const auto part = [&rule](std::size_t index, const QString &any) {
            return index >= rule.parts.size() || rule.parts[index] == "*" ? any : toQString(rule.parts[index]);
        };
        rows.push_back({toQString(rule.toString()),
                        {part(0, tr("every app")), part(1, tr("every environment")),
                         QString::number(workspace().catalog().within(rule).size())}});
    }
    table().setRows(std::move(rows));
}

void ApprovalsPane::askForRule()
{
    const Catalog &catalog = workspace().catalog();
    auto *app = new QComboBox;
    app->addItem(tr("Every app"), "*");
    for (const NamespaceInfo &info : catalog.within({})) {
        if (const QString name = toQString(info.address.app); app->itemData(app->count() - 1) != name)
            app->addItem(name, name);
    }
    auto *environment = new QComboBox;
    environment->addItem(tr("Every environment"), "*");
    for (const Environment &known : catalog.environments)
        environment->addItem(toQString(known.name), toQString(known.name));
    environment->setCurrentIndex(environment->count() - 1);

    auto *dialog = new FormDialog(tr("Require approval"), tr("Require"), this);
    dialog->addRow("app", tr("App"), app);
    dialog->addRow("environment", tr("Environment"), environment);
    dialog->addNote(tr("Only an admin's emergency release can skip it, and history flags that."));
    dialog->setAction([=, this] {
        const Scope scope{{toUtf8(app->currentData().toString()), toUtf8(environment->currentData().toString())}};
        write(request::SetApprovalRule{scope}, dialog);
    });
    dialog->open();
}

} // namespace leto
