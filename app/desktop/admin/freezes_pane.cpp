#include "app/desktop/admin/freezes_pane.h"

#include "app/desktop/admin/scope_field.h"
#include "app/desktop/look/time_edit.h"
#include "app/desktop/workspace/rights.h"
#include "core/model/requests/policy_requests.h"

#include <QLineEdit>

namespace leto {

FreezesPane::FreezesPane(Workspace &workspace)
    : AdminPane(workspace, tr("In a freeze, only an admin's emergency release passes, and schedules are held."),
                new TextTable("freezes", tr("Freezes"),
                              {{tr("Scope"), 180, true},
                               {tr("State"), 90},
                               {tr("Begins"), 170},
                               {tr("Ends"), 170},
                               {tr("Reason")},
                               {tr("Added by"), 120}}))
{
    table().setPlaceholder(tr("Nothing is frozen. Add a freeze for a sale, a holiday or an incident."));
    addButton(
        tr("Add a freeze…"), false, [&workspace] { return whyNotAnywhere(workspace, Role::Admin); },
        [this] { askForFreeze(); });
    addButton(
        tr("Lift"), true, [this, &workspace] { return whyNot(workspace, Role::Admin, selected().scope); },
        [this] {
            confirm(fill(tr("This lifts the freeze on %1 at once. Schedules that it has held stay held."),
                         scopeText(selected().scope)),
                    tr("Lift it"), [this, id = selected().id] { write(request::LiftFreeze{id}); });
        });
}

const Freeze &FreezesPane::selected() const
{
    return m_freezes.at(table().selectedRow().value_or(0));
}

void FreezesPane::reload()
{
    const Time now = currentTime();
    m_freezes = workspace().catalog().freezes;
    std::erase_if(m_freezes, [now](const Freeze &freeze) { return freeze.until <= now; });
    std::ranges::stable_sort(m_freezes, {}, &Freeze::from);
    std::vector<TextTable::Row> rows;
    rows.reserve(m_freezes.size());
    for (const Freeze &freeze : m_freezes) {
        const bool isInForce = freeze.from <= now;
        rows.push_back(
            {QString::number(freeze.id),
             {scopeText(freeze.scope), isInForce ? tr("in force") : tr("to come"), toLocalString(freeze.from),
              toLocalString(freeze.until), printable(freeze.reason), printable(freeze.author)},
             isInForce ? std::optional(Tone::Update) : std::nullopt});
    }
    table().setRows(std::move(rows));
}

void FreezesPane::askForFreeze()
{
    auto *dialog = new FormDialog(tr("Add a freeze"), tr("Freeze"), this);
    const QLineEdit *scope =
        addScopeField(*dialog, workspace().catalog(), tr("Scope"), tr("*/prod, APP, APP/ENV, an address, or *"));
    const Time opened = currentTime();
    auto *from = new TimeEdit(opened);
    auto *until = new TimeEdit(fullHourAfter(std::chrono::days(1)));
    dialog->addRow("from", tr("Begins"), from);
    dialog->addRow("until", tr("Ends"), until);
    const QLineEdit *reason = dialog->addField("reason", tr("Reason"), tr("Shown to whoever wants to release"));
    dialog->addNote(tr("The times are your local ones. People can still edit, propose and approve."));
    dialog->setAction([=, this] {
        const Result<Scope> typed = typedScope(*scope, tr("Enter what to freeze. * is everything."));
        if (!typed)
            return dialog->finish(Failure(typed.error()));
        // "Now" is left to the server's clock.
        const std::optional<Time> begin = from->chosen() > opened ? std::optional(from->chosen()) : std::nullopt;
        write(request::AddFreeze{*typed, until->chosen(), begin, toUtf8(reason->text().trimmed())}, dialog,
              [this](const NewFreeze &added) { showAdded(added); });
    });
    dialog->open();
}

void FreezesPane::showAdded(const NewFreeze &added)
{
    table().selectById(QString::number(added.freeze.id));
    noteMatch(added.matchesNothing, added.freeze.scope);
    QStringList numbers;
    for (const ProposalId id : added.schedules)
        numbers += QString::number(id);
    if (!numbers.isEmpty())
        message().showMessage(
            Banner::Kind::Warning,
            fill(tr("Proposals that are scheduled within it, and will be held: %1"), numbers.join(u", ")));
}

} // namespace leto
