#include "app/desktop/compare/environments_dialog.h"

#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/workspace.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>

namespace leto {

EnvironmentsDialog::EnvironmentsDialog(Workspace &workspace, QWidget *parent)
    : FormDialog(tr("Order of environments"), tr("Save"), parent), m_workspace(workspace), m_list(new QListWidget)
{
    m_list->setObjectName("environments");
    m_list->setAccessibleName(tr("Environments"));
    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    for (const Environment &environment : workspace.catalog().environments) {
        auto *line = new QListWidgetItem(environmentIcon(environment.name, environment.isProtected),
                                         toQString(environment.name), m_list);
        line->setSizeHint({0, rowHeight()});
    }
    m_list->setCurrentRow(0);

    auto *buttons = new QVBoxLayout;
    for (const int step : {-1, 1}) {
        auto *button =
            new QPushButton(iconOf(step < 0 ? Icon::ArrowUp : Icon::ArrowDown), step < 0 ? tr("Earlier") : tr("Later"));
        button->setAutoDefault(false);
        button->setShortcut(Qt::ALT | (step < 0 ? Qt::Key_Up : Qt::Key_Down));
        button->setToolTip(button->shortcut().toString(QKeySequence::NativeText));
        connect(button, &QPushButton::pressed, this, [this, step] { moveCurrent(step); });
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(m_list, 1);
    layout->addLayout(buttons);
    addNote(
        tr("Changes are promoted from the first to the last. This order applies to every app, for the whole team."));
    addRow("order", {}, row);
    setAction([this] { proceed(); });
    m_list->setFocus();
}

void EnvironmentsDialog::moveCurrent(int step)
{
    const int from = m_list->currentRow();
    if (from < 0 || from + step < 0 || from + step >= m_list->count())
        return;
    m_list->insertItem(from + step, m_list->takeItem(from));
    m_list->setCurrentRow(from + step);
}

void EnvironmentsDialog::proceed()
{
    // From the catalog as it is now, so that protection which a colleague has just set is not undone.
    std::vector<Environment> environments = m_workspace.catalog().environments;
    std::ranges::stable_sort(environments, {}, [this](const Environment &environment) {
        const QList<QListWidgetItem *> lines = m_list->findItems(toQString(environment.name), Qt::MatchFixedString);
        return lines.isEmpty() ? m_list->count() : m_list->row(lines.front());
    });
    whenDone(m_workspace.backend().setEnvironments(std::move(environments)), this,
             [this](const Result<> &result) { finish(result); });
}

} // namespace leto
