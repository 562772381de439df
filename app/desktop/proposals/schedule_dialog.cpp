#include "app/desktop/proposals/schedule_dialog.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/form_dialog.h"
#include "app/desktop/look/time_edit.h"
#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/requests/schedule_requests.h"

#include <QLabel>
#include <QTimeZone>

namespace leto {
namespace {

/// The time that it has or, if that has passed, a full hour that is not too near.
Time suggestedRelease(const Proposal &proposal)
{
    const bool isAhead = proposal.schedule && proposal.schedule->time > currentTime();
    return isAhead ? proposal.schedule->time : fullHourAfter(std::chrono::minutes(10));
}

QString describeZone(const QDateTime &time)
{
    return fill(QObject::tr("Your local time: %1, %2. In UTC that is %3."),
                QString::fromUtf8(QTimeZone::systemTimeZoneId()),
                QTimeZone::systemTimeZone().displayName(time, QTimeZone::OffsetName),
                time.toUTC().toString(QStringLiteral("yyyy-MM-dd HH:mm")));
}

} // namespace

void askForSchedule(Workspace &workspace, const Proposal &proposal, const std::string &fingerprint,
                    const Consent &consent, QWidget *parent)
{
    auto *dialog =
        new FormDialog(fill(QObject::tr("Schedule proposal %1"), proposal.id), QObject::tr("Schedule"), parent);
    auto *when = new TimeEdit(suggestedRelease(proposal));
    dialog->addRow("time", QObject::tr("Release at"), when);
    QLabel *zone = dialog->addNote(describeZone(when->dateTime()));
    zone->setObjectName("zone");
    QObject::connect(when, &QDateTimeEdit::dateTimeChanged, zone,
                     [zone](const QDateTime &time) { zone->setText(describeZone(time)); });
    auto *freeze = new Banner;
    freeze->setClosable(false);
    dialog->addWideRow("freeze", freeze);
    const auto warn = [=, &workspace, addresses = addressesOf(proposal.targets)](const QDateTime &time) {
        const QString frozen =
            whyFrozen(workspace.catalog(), addresses, Time(std::chrono::seconds(time.toSecsSinceEpoch())));
        dialog->setRowVisible(freeze, !frozen.isEmpty());
        if (!frozen.isEmpty())
            freeze->showMessage(Banner::Kind::Warning, fill(QObject::tr("%1 Choose a later time."), frozen));
    };
    QObject::connect(when, &QDateTimeEdit::dateTimeChanged, freeze, warn);
    warn(when->dateTime());
    dialog->addNote(QObject::tr("It is released with the rights that you have then. If it conflicts, or you have lost "
                                "the right, it is held and shows why."));
    if (!workspace.backend().capabilities().signIn)
        dialog->addNote(QObject::tr("Leto or letod must have this store open at that time. Otherwise it is released "
                                    "when one of them next opens it."));
    dialog->setAction([=, &workspace, id = proposal.id] {
        const Time time = when->chosen();
        if (time <= currentTime())
            return dialog->finish(fail(ErrorKind::Invalid, QObject::tr("That time has passed. Choose a later one.")));
        whenDone(
            workspace.settledAfter(workspace.backend().call(request::ScheduleProposal{id, fingerprint, time, consent})),
            dialog, [dialog](const Result<Proposal> &scheduled) {
                dialog->finish(scheduled ? Result<>() : Failure(scheduled.error()));
            });
    });
    dialog->open();
}

} // namespace leto
