#include "app/desktop/admin/approvals_pane.h"

#include "app/desktop/workspace/rights.h"
#include "core/model/requests/account_requests.h"
#include "core/model/requests/policy_requests.h"

#include <QComboBox>
#include <QSpinBox>

namespace leto {
namespace {

QComboBox *makeAppChoice(const Catalog &catalog)
{
    auto *app = new QComboBox;
    app->addItem(ApprovalsPane::tr("Every app"), "*");
    for (const NamespaceInfo &info : catalog.within({})) {
        if (const QString name = toQString(info.address.app); app->itemData(app->count() - 1) != name)
            app->addItem(name, name);
    }
    return app;
}

QComboBox *makeEnvironmentChoice(const Catalog &catalog)
{
    auto *environment = new QComboBox;
    environment->addItem(ApprovalsPane::tr("Every environment"), "*");
    for (const Environment &known : catalog.environments)
        environment->addItem(toQString(known.name), toQString(known.name));
    environment->setCurrentIndex(environment->count() - 1);
    return environment;
}

} // namespace

ApprovalsPane::ApprovalsPane(Workspace &workspace)
    : AdminPane(workspace, tr("In these environments, a release needs a proposal that others have approved."),
                new TextTable("approvalRules", tr("Environments that require approval"),
                              {{tr("App"), 220}, {tr("Environment"), 220}, {tr("Needs")}, {tr("Namespaces"), 110}}))
{
    const auto notItsAdmin = [this, &workspace] { return whyNot(workspace, Role::Admin, selected().scope); };
    addButton(
        tr("Require approval…"), false, [&workspace] { return whyNotAnywhere(workspace, Role::Admin); },
        [this] { askForRule({}); });
    addButton(tr("Change…"), true, notItsAdmin, [this] { askForRule(selected()); });
    addButton(tr("Stop requiring"), true, notItsAdmin, [this] {
        write(request::SetApprovalRule{selected().scope, false});
    });
}

const ApprovalRule &ApprovalsPane::selected() const
{
    return m_rules.at(table().selectedRow().value_or(0));
}

void ApprovalsPane::reload()
{
    if (!isBarredBy(whyUnreachable(workspace())))
        read(request::ListApprovalRules{}, [this](std::vector<ApprovalRule> rules) { showRules(std::move(rules)); });
}

void ApprovalsPane::showRules(std::vector<ApprovalRule> rules)
{
    m_rules = std::move(rules);
    std::vector<TextTable::Row> rows;
    rows.reserve(m_rules.size());
    for (const ApprovalRule &rule : m_rules) {
        const auto part = [&parts = rule.scope.parts](std::size_t index, const QString &any) {
            return index >= parts.size() || parts[index] == "*" ? any : toQString(parts[index]);
        };
        const std::array need{ApprovalNeed{rule.count, rule.group}};
        rows.push_back({toQString(rule.scope.toString()),
                        {part(0, tr("every app")), part(1, tr("every environment")), describeNeeds(need),
                         QString::number(workspace().catalog().within(rule.scope).size())}});
    }
    table().setPlaceholder(tr("No environment requires approval: anyone with the release role can submit directly."));
    table().setRows(std::move(rows));
}

QComboBox *ApprovalsPane::makeGroupChoice(const std::string &chosen)
{
    auto *choice = new QComboBox;
    const auto add = [choice](const std::string &name) {
        choice->addItem(toQString(GroupSign + name), toQString(name));
    };
    choice->addItem(tr("Anyone with the release role"));
    if (!chosen.empty())
        add(chosen);
    choice->setCurrentIndex(choice->count() - 1);
    whenDone(workspace().backend().call(request::ListGroups{}), choice, [=](const Result<std::vector<Group>> &groups) {
        for (const Group &group : groups.value_or(std::vector<Group>())) {
            if (group.name != chosen)
                add(group.name);
        }
    });
    return choice;
}

void ApprovalsPane::askForRule(const std::optional<ApprovalRule> &existing)
{
    auto *dialog =
        new FormDialog(existing ? fill(tr("Approval for %1"), existing->scope.toString()) : tr("Require approval"),
                       existing ? tr("Save") : tr("Require"), this);
    QComboBox *app = existing ? nullptr : makeAppChoice(workspace().catalog());
    QComboBox *environment = existing ? nullptr : makeEnvironmentChoice(workspace().catalog());
    if (!existing) {
        dialog->addRow("app", tr("App"), app);
        dialog->addRow("environment", tr("Environment"), environment);
    }
    auto *count = new QSpinBox;
    count->setMinimum(1);
    count->setValue(existing ? existing->count : 1);
    dialog->addRow("count", tr("Approvals"), count);
    QComboBox *group = makeGroupChoice(existing ? existing->group : std::string());
    dialog->addRow("group", tr("Given by"), group);
    dialog->addNote(tr("Approvers need the release role there. The author and service accounts do not count."));
    dialog->addNote(tr("Only an admin's emergency release can skip it, and history flags that."));
    dialog->setAction([=, this] {
        const auto dataOf = [](const QComboBox *choice) { return toUtf8(choice->currentData().toString()); };
        const Scope scope = existing ? existing->scope : Scope{{dataOf(app), dataOf(environment)}};
        count->interpretText();
        write(request::SetApprovalRule{scope, true, count->value(), dataOf(group)}, dialog,
              [this, scope](const ScopeMatch &match) { noteMatch(match.matchesNothing, scope); });
    });
    dialog->open();
}

} // namespace leto
