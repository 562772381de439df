#include "app/desktop/admin/groups_pane.h"

#include "app/desktop/workspace/rights.h"
#include "core/model/requests/account_requests.h"

#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>

namespace leto {

GroupsPane::GroupsPane(Workspace &workspace)
    : AdminPane(workspace, tr("Groups"),
                new TextTable("groups", tr("Groups"),
                              {{tr("Name"), 220}, {tr("Kind")}, {tr("Members"), 90}, {tr("Roles"), 90}}))
{
    const auto notAdmin = [&workspace] { return whyNot(workspace, Role::Admin, Scope()); };
    addButton(tr("Add group…"), false, notAdmin, [this] { askForGroup(); });
    addButton(tr("Remove group"), true, notAdmin, [this] {
        confirm(fill(tr("The members of @%1 lose the roles that they have through it."), selected().name),
                tr("Remove it"), [this, name = selected().name] { write(request::RemoveGroup{name}); });
    });
    connect(&table(), &TextTable::selectedRowChanged, this, [this] { emit groupSelected(selected()); });
}

Group GroupsPane::selected() const
{
    const auto row = table().selectedRow();
    return row ? m_groups.at(*row) : Group();
}

void GroupsPane::reload()
{
    if (!isBarredBy(whyUnreachable(workspace())))
        read(request::ListGroups{}, [this](std::vector<Group> groups) { showGroups(std::move(groups)); });
}

void GroupsPane::showGroups(std::vector<Group> groups)
{
    m_groups = std::move(groups);
    const bool seesAll = workspace().catalog().allows(Role::Audit, {});
    std::vector<TextTable::Row> rows;
    rows.reserve(m_groups.size());
    for (const Group &group : m_groups) {
        rows.push_back(
            {toQString(group.name),
             {toQString(GroupSign + group.name),
              group.providerGroup.empty() ? tr("local") : fill(tr("from the provider: %1"), group.providerGroup),
              seesAll ? QString::number(group.members.size()) : QString(),
              seesAll ? QString::number(group.grants.size()) : QString()}});
    }
    table().setPlaceholder(seesAll ? tr("No groups yet. Grant roles to a group, and each of its members has them.")
                                   : tr("You are in no group."));
    table().setRows(std::move(rows));
    if (std::ranges::count(m_groups, toUtf8(m_added), &Group::name) > 0)
        table().selectById(std::exchange(m_added, {}));
    if (!table().selectedRow())
        table().selectRow(0);
}

void GroupsPane::askForGroup()
{
    auto *dialog = new FormDialog(tr("Add a group"), tr("Add"), this);
    const QLineEdit *name = dialog->addField("groupName", tr("Name"));
    auto *source = new QComboBox;
    source->addItems({tr("Are added here"), tr("Come from the identity provider")});
    dialog->addRow("source", tr("Members"), source);
    QLineEdit *provided = dialog->addField("providerGroup", tr("Its group"), tr("A name, an id, or a directory's DN"));
    suggestProviderGroups(provided);
    dialog->setRowVisible(provided, false);
    connect(source, &QComboBox::currentIndexChanged, dialog,
            [=](int index) { dialog->setRowVisible(provided, index == 1); });
    dialog->setAction([=, this] {
        const bool isProvided = source->currentIndex() == 1;
        const std::string providerGroup = isProvided ? toUtf8(provided->text().trimmed()) : "";
        if (isProvided && providerGroup.empty())
            return dialog->finish(fail(ErrorKind::Invalid, tr("Enter the group as the provider names it.")));
        const QString typed = name->text().trimmed();
        m_added = typed.mid(typed.startsWith(GroupSign) ? 1 : 0);
        write(request::AddGroup{toUtf8(m_added), providerGroup}, dialog);
    });
    dialog->open();
}

void GroupsPane::suggestProviderGroups(QLineEdit *field)
{
    whenDone(workspace().backend().call(request::ListUsers{}), field, [field](const Result<std::vector<User>> &users) {
        if (!users)
            return;
        QStringList reported;
        for (const User &user : *users) {
            for (const std::string &group : user.providerGroups)
                reported += toQString(group);
        }
        reported.removeDuplicates();
        reported.sort();
        auto *completer = new QCompleter(reported, field);
        completer->setCaseSensitivity(Qt::CaseInsensitive);
        completer->setFilterMode(Qt::MatchContains);
        field->setCompleter(completer);
    });
}

} // namespace leto
