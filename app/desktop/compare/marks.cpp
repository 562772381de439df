#include "app/desktop/compare/marks.h"

#include "app/desktop/compare/compare_table.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/form_dialog.h"
#include "app/desktop/look/labels.h"

#include <QLineEdit>

namespace leto {

void KeyMarker::toggleSelected()
{
    std::vector<Mark> marked;
    std::vector<Mark> unmarked;
    for (const std::size_t row : m_table.selectedRows()) {
        if (const Mark *known = m_sheet.markOf(row))
            marked.push_back(*known);
        else
            unmarked.push_back({m_sheet.home().app, m_sheet.home().name, m_sheet.comparison().key(row)});
    }
    // Those that are marked keep their own reason and author.
    if (!unmarked.empty())
        askForReason(std::move(unmarked));
    else if (!marked.empty())
        clear(marked);
}

void KeyMarker::clear(const std::vector<Mark> &marks)
{
    m_table.dropSelection();
    whenDone(
        m_sheet.workspace().backend().changeMarks(marks, Marking::Clear), this, [this, marks](const Result<> &cleared) {
            if (!cleared)
                return m_notice.showError(cleared.error().message);
            m_notice.showMessage(Banner::Kind::Notice,
                                 marks.size() == 1 ? fill(tr("%1 is no longer marked."), inQuotes(marks.front().key))
                                                   : fill(tr("%1 keys are no longer marked."), marks.size()));
            m_notice.addButton(tr("Mark again"), [this, marks] {
                whenDone(m_sheet.workspace().backend().changeMarks(marks, Marking::Set), this,
                         [this](const Result<> &set) {
                             if (set)
                                 m_notice.dismiss();
                             else
                                 m_notice.showError(set.error().message);
                         });
            });
        });
}

void KeyMarker::askForReason(std::vector<Mark> marks)
{
    auto *dialog = new FormDialog(marks.size() == 1 ? fill(tr("%1 is meant to differ"), inQuotes(marks.front().key))
                                                    : fill(tr("%1 keys are meant to differ"), marks.size()),
                                  tr("Mark"), m_notice.parentWidget());
    dialog->addNote(tr("The whole team sees the mark, with your name. A marked key leaves the differences and is "
                       "skipped by promotion. It still shows where it is missing."));
    QLineEdit *reason = dialog->addField("reason", tr("Reason"), tr("Each environment has its own database"));
    reason->setText(toQString(marks.front().reason));
    dialog->setAction([this, dialog, reason, marks = std::move(marks)]() mutable {
        for (Mark &mark : marks)
            mark.reason = toUtf8(reason->text().trimmed());
        m_table.dropSelection();
        whenDone(m_sheet.workspace().backend().changeMarks(marks, Marking::Set), dialog,
                 [dialog](const Result<> &result) { dialog->finish(result); });
    });
    dialog->open();
}

QString explainMark(const Mark &mark)
{
    if (mark.reason.empty())
        return fill(QObject::tr("Meant to differ · %1 · %2"), mark.author, relativeTime(mark.time));
    return fill(QObject::tr("Meant to differ: %1 · %2 · %3"), mark.reason, mark.author, relativeTime(mark.time));
}

} // namespace leto
