#include "app/desktop/admin/members_pane.h"

#include "app/desktop/workspace/rights.h"
#include "core/model/requests/account_requests.h"

#include <QPlainTextEdit>
#include <QRegularExpression>

namespace leto {

MembersPane::MembersPane(Workspace &workspace)
    : AdminPane(workspace, tr("Members"), new TextTable("members", tr("Members"), {{tr("Name")}}))
{
    const auto whyBarred = [this] { return obstacle(); };
    addButton(tr("Add members…"), false, whyBarred, [this] { askForMembers(); });
    addButton(tr("Remove member"), true, whyBarred, [this] {
        write(request::ChangeMembers{m_group.name, {m_group.members.at(table().selectedRow().value_or(0))}, false});
    });
}

void MembersPane::setGroup(const Group &group)
{
    m_group = group;
    reload();
}

QString MembersPane::obstacle() const
{
    if (m_group.name.empty())
        return tr("Select a group first.");
    return m_group.providerGroup.empty() ? whyNot(workspace(), Role::Admin, Scope())
                                         : tr("Its members come from the identity provider: change them there.");
}

void MembersPane::reload()
{
    setHeading(m_group.name.empty() ? tr("Members") : fill(tr("Members of @%1"), m_group.name));
    if (isBarredBy(m_group.name.empty() ? obstacle() : whyNot(workspace(), Role::Audit, Scope())))
        return;
    std::vector<TextTable::Row> rows;
    rows.reserve(m_group.members.size());
    for (const std::string &member : m_group.members)
        rows.push_back({toQString(member), {toQString(member)}});
    table().setPlaceholder(m_group.providerGroup.empty()
                               ? tr("No members yet.")
                               : tr("Nobody from this group of the provider has signed in yet."));
    table().setRows(std::move(rows));
}

void MembersPane::askForMembers()
{
    auto *dialog = new FormDialog(fill(tr("Add members to @%1"), m_group.name), tr("Add"), this);
    auto *names = new QPlainTextEdit;
    names->setTabChangesFocus(true);
    names->setFixedHeight(8 * fontMetrics().lineSpacing());
    dialog->addRow("memberNames", tr("Users"), names);
    dialog->addNote(
        tr("Type or paste their names, one a line or separated by commas. If one is unknown, none is added."));
    dialog->setAction([=, this, group = m_group.name] {
        static const QRegularExpression separators(R"([\s,;]+)");
        request::ChangeMembers request{group};
        for (const QString &name : names->toPlainText().split(separators, Qt::SkipEmptyParts))
            request.users.push_back(toUtf8(name));
        if (request.users.empty())
            return dialog->finish(fail(ErrorKind::Invalid, tr("Enter at least one name.")));
        write(std::move(request), dialog);
    });
    dialog->open();
}

} // namespace leto
