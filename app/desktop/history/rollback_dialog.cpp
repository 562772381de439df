#include "app/desktop/history/rollback_dialog.h"

#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/requests/activity_requests.h"
#include "core/model/time_text.h"

#include <QDateTime>
#include <QLineEdit>

namespace leto {

RollbackDialog::RollbackDialog(Workspace &workspace, Navigator &navigator, const Scope &scope, std::optional<Time> time,
                               QWidget *parent)
    : FormDialog(tr("Roll back to a time"), tr("Review…"), parent)
{
    QLineEdit *what = addField("scope", tr("What"), tr("APP, APP/ENV or a namespace; any part may be *"));
    QLineEdit *when = addField("time", tr("As it was at"), tr("2027-03-01 08:00, or an age such as 2h"));
    what->setText(scope.parts.empty() ? QString() : toQString(scope.toString()));
    const auto seconds = std::chrono::floor<std::chrono::seconds>(time.value_or(Time())).time_since_epoch().count();
    const QString given =
        time ? QDateTime::fromSecsSinceEpoch(seconds).toString(QStringLiteral("yyyy-MM-dd HH:mm:ss")) : QString();
    when->setText(given);
    addNote(tr("The review shows all that has changed since. Nothing is released before you submit it."));
    (what->text().isEmpty() ? what : when)->setFocus();
    const auto read = [=]() -> Result<request::ComposeRollback> {
        if (what->text().trimmed().isEmpty())
            return fail(ErrorKind::Invalid, tr("Enter what to roll back, or * for everything."));
        LETO_TRY(chosen, Scope::parse(toUtf8(what->text().trimmed())));
        // The field shows a given time only to the second.
        LETO_TRY(then,
                 time && when->text() == given ? *time : parsePastTime(toUtf8(when->text().trimmed()), currentTime()));
        return request::ComposeRollback{chosen, then};
    };
    setAction([=, this, &workspace, &navigator] {
        const Result<request::ComposeRollback> asked = read();
        if (!asked)
            return finish(Failure(asked.error()));
        whenDone(workspace.backend().call(*asked), this, [this, &navigator](Result<Reversal> reversal) {
            if (!reversal)
                return finish(Failure(reversal.error()));
            if (std::ranges::all_of(reversal->change.sets, &ItemChangeSet::isIdle))
                return finish(fail(ErrorKind::Invalid, tr("Nothing has changed since then.")));
            if (!isVisible())
                return;
            finish({});
            navigator.reviewWithNotes(std::move(reversal->change), reversal->notes);
        });
    });
}

} // namespace leto
