#include "app/desktop/admin/admin_pane.h"

#include "app/desktop/admin/scope_field.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>

namespace leto {

AdminPane::AdminPane(Workspace &workspace, const QString &heading, TextTable *table)
    : m_workspace(workspace), m_table(table), m_heading(new ElidedLabel(heading)), m_header(new QHBoxLayout),
      m_readError(new Banner), m_message(new Banner)
{
    m_readError->setClosable(false);
    m_header->setContentsMargins(5, 6, 10, 6);
    m_header->setSpacing(6);
    m_header->addWidget(m_heading, 1);
    m_header->addStrut(QPushButton(heading).sizeHint().height());
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(m_header);
    layout->addWidget(separatorLine());
    layout->addWidget(m_readError);
    layout->addWidget(m_message);
    layout->addWidget(table, 1);
    setFocusProxy(table);
    connect(table, &TextTable::selectedRowChanged, this, &AdminPane::updateButtons);
    connect(&workspace, &Workspace::catalogChanged, this, [this] {
        updateButtons();
        if (isVisible())
            reload();
    });
}

void AdminPane::setHeading(const QString &heading)
{
    if (heading != m_heading->text())
        m_message->dismiss();
    m_heading->setText(heading);
}

void AdminPane::addControl(QWidget *control)
{
    m_header->addWidget(control);
}

void AdminPane::addStrip(QWidget *strip)
{
    auto *column = qobject_cast<QBoxLayout *>(layout());
    column->insertWidget(column->indexOf(m_readError) - 1, strip);
}

QPushButton *AdminPane::addButton(const QString &text, bool forSelection, std::function<QString()> obstacle,
                                  std::function<void()> handler)
{
    auto *button = new QPushButton(text);
    connect(button, &QPushButton::clicked, this, std::move(handler));
    addControl(button);
    m_actions.push_back({button, forSelection, std::move(obstacle)});
    return button;
}

void AdminPane::confirm(const QString &question, const QString &answer, std::function<void()> then)
{
    m_message->showMessage(Banner::Kind::Danger, question);
    setButtonRole(m_message->addButton(answer, std::move(then)), ButtonRole::Danger);
}

void AdminPane::noteMatch(bool matchesNothing, const Scope &scope)
{
    if (matchesNothing)
        m_message->showMessage(Banner::Kind::Warning, describeNoMatch(scope));
}

void AdminPane::poll()
{
    auto *timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this] {
        if (isVisible())
            reload();
    });
    timer->start(std::chrono::seconds(2));
}

void AdminPane::conclude(const Result<> &result, FormDialog *dialog)
{
    if (dialog)
        dialog->finish(result);
    else if (!result)
        m_message->showError(result.error().message);
}

bool AdminPane::isBarredBy(const QString &reason)
{
    if (reason.isEmpty())
        return false;
    ++m_reads;
    m_readError->dismiss();
    m_table->setRows({});
    m_table->setPlaceholder(reason);
    return true;
}

void AdminPane::showEvent(QShowEvent *event)
{
    updateButtons();
    reload();
    QWidget::showEvent(event);
}

void AdminPane::updateButtons()
{
    for (const Action &action : m_actions) {
        const QString obstacle =
            action.forSelection && !m_table->selectedRow() ? tr("Select a row first.") : action.obstacle();
        action.button->setEnabled(obstacle.isEmpty());
        action.button->setToolTip(plainToolTip(obstacle));
    }
}

QLineEdit *filterField(const char *name, const QString &label, int width)
{
    auto *filter = new QLineEdit;
    filter->setObjectName(name);
    filter->setAccessibleName(label);
    filter->setPlaceholderText(label);
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(width);
    return filter;
}

} // namespace leto
