#include "app/desktop/review/side_branch.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/form_dialog.h"
#include "app/desktop/look/link_clipboard.h"

#include <QDesktopServices>
#include <QLineEdit>
#include <QUrl>

namespace leto {

void showSideBranch(const Proposal &proposal, QWidget *window)
{
    const bool hasLink = !proposal.link.empty();
    auto *dialog =
        new FormDialog(QObject::tr("The change waits for review"),
                       hasLink ? QObject::tr("Open in browser") : QObject::tr("Copy the branch's name"), window);
    dialog->setObjectName("sideBranch");
    dialog->addNote(
        QObject::tr("It is on a branch of its own. Open a pull or merge request for that on your git host."));
    const auto show = [dialog](const char *name, const QString &label, const std::string &text) {
        QLineEdit *field = dialog->addField(name, label);
        field->setText(toQString(text));
        field->setReadOnly(true);
        field->setCursorPosition(0);
        dialog->setRowVisible(field, !text.empty());
    };
    show("branch", QObject::tr("Branch"), proposal.branch);
    show("link", QObject::tr("Link"), proposal.link);
    dialog->setDismissText(QObject::tr("Close"));
    dialog->setAction([=] {
        if (!hasLink)
            copyLink(toQString(proposal.branch));
        const bool isDone = !hasLink || QDesktopServices::openUrl(QUrl(toQString(proposal.link)));
        dialog->finish(isDone
                           ? Result<>()
                           : fail(ErrorKind::Unavailable, QObject::tr("No browser could be started. Copy the link.")));
    });
    dialog->open();
}

void offerLink(Banner &banner, const Proposal &proposal)
{
    const QString link = toQString(proposal.link);
    if (link.isEmpty())
        return;
    banner.addButton(QObject::tr("Open in browser"), [link] { QDesktopServices::openUrl(QUrl(link)); });
    banner.addButton(QObject::tr("Copy link"), [link] { copyLink(link); });
}

} // namespace leto
