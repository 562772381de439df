#include "app/desktop/compare/compare_bar.h"

#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/rights.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLineEdit>
#include <QMenu>
#include <QShortcut>
#include <QToolButton>

namespace leto {

QToolButton *barButton(const QString &text, const QIcon &icon, const QString &tip)
{
    QToolButton *button = toggleButton({}, text, tip);
    button->setCheckable(false);
    button->setIcon(icon);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

QLineEdit *filterField(const QString &accessibleName, QWidget *results)
{
    auto *field = new QLineEdit;
    field->setObjectName("filterText");
    field->setPlaceholderText(CompareBar::tr("Filter…"));
    field->setAccessibleName(accessibleName);
    field->setClearButtonEnabled(true);
    field->addAction(iconOf(Icon::Search), QLineEdit::LeadingPosition);
    field->setMaximumWidth(13 * field->fontMetrics().height());
    for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Down, Qt::Key_Return, Qt::Key_Enter}) {
        auto *leave = new QShortcut(key, field);
        leave->setContext(Qt::WidgetShortcut);
        QObject::connect(leave, &QShortcut::activated, results, [=] {
            if (key == Qt::Key_Escape)
                field->clear();
            results->setFocus();
        });
    }
    return field;
}

CompareBar::CompareBar(const CompareSheet &sheet, QWidget *table)
    : m_sheet(sheet), m_showing(new QButtonGroup(this)), m_filter(filterField(tr("Filter by key or value"), table)),
      m_columnsMenu(new QMenu(this)), m_exportMenu(new QMenu(this))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 7, 10, 7);
    layout->setSpacing(5);
    layout->addLayout(makeTop());
    layout->addLayout(makeFilters());
    connect(m_filter, &QLineEdit::textChanged, this, &CompareBar::filterChanged);
    connect(m_showing, &QButtonGroup::idClicked, this, &CompareBar::filterChanged);
    refresh({});
}

QToolButton *CompareBar::commandButton(Command command, const QString &text, const QIcon &icon)
{
    QToolButton *button = barButton(text, icon, tipOf(command));
    button->setObjectName(QLatin1String(infoOf(command).name) + "Button");
    connect(button, &QToolButton::clicked, this, [this, command] { emit commandChosen(command); });
    return button;
}

QLayout *CompareBar::makeTop()
{
    const auto menuButton = [this](const QString &text, Icon icon, QMenu *menu) {
        QToolButton *button = barButton(text, iconOf(icon));
        connect(button, &QToolButton::clicked, this,
                [=] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
        return button;
    };
    auto *name = new ElidedLabel(toQString(m_sheet.home().app + " / " + m_sheet.home().name));
    name->setFont(headingFont());
    name->setContentsMargins(2, 0, 0, 0);
    m_details = toggleButton("detailsButton", tr("Comments and types"),
                             tr("Show comments and types, and count their differences"));
    m_pane = toggleButton("paneButton", tr("Line diff"), tr("Show the current value line by line"));
    m_pane->setIcon(iconOf(Icon::Panel));
    m_pane->setChecked(true);
    m_texts = toggleButton("textDiffButton", tr("Text diff"),
                           fill(tr("Show two documents' texts side by side (%1)"), shortcutText(Command::TextView)));

    auto *top = new QHBoxLayout;
    top->setSpacing(4);
    top->addWidget(name, 1);
    top->addWidget(commandButton(Command::AppOverview, tr("Overview"), iconOf(Icon::App)));
    top->addWidget(menuButton(tr("Columns"), Icon::Add, m_columnsMenu));
    top->addWidget(menuButton(tr("Export"), Icon::Export, m_exportMenu));
    top->addWidget(commandButton(Command::Promote, tr("Promote…"), iconOf(Icon::ArrowUp)));
    top->addSpacing(8);
    top->addWidget(m_details);
    top->addWidget(m_texts);
    top->addWidget(m_pane);
    return top;
}

QLayout *CompareBar::makeFilters()
{
    auto *strip = new QHBoxLayout;
    strip->setSpacing(2);
    const std::array tips{tr("Keys that differ with no mark, or are missing somewhere"),
                          tr("Keys that some column lacks"), tr("Keys that are marked as meant to differ"),
                          whyNotCompared(), tr("Every key")};
    for (int id = 0; const QString &tip : tips) {
        QToolButton *button = toggleButton(toQString(nameOf(static_cast<Showing>(id))) + "Button", {}, tip);
        button->setChecked(id == 0);
        m_showing->addButton(button, id++);
        strip->addWidget(button);
    }
    m_pushLeft = commandButton(Command::PushLeft, {}, iconOf(Icon::ArrowLeft));
    m_pushRight = commandButton(Command::PushRight, {}, iconOf(Icon::ArrowRight));
    for (QToolButton *push : {m_pushLeft, m_pushRight})
        push->setToolTip(push->toolTip() + u'\n'
                         + tr("Select several with Shift, with Ctrl and a click, or with Space."));
    m_mark = commandButton(Command::MarkKeys, {}, iconOf(Icon::Note));
    strip->addSpacing(8);
    strip->addWidget(m_filter, 100);
    strip->addStretch(1);
    strip->addWidget(m_pushLeft);
    strip->addWidget(m_pushRight);
    strip->addSpacing(8);
    strip->addWidget(m_mark);
    return strip;
}

Showing CompareBar::showing() const
{
    return static_cast<Showing>(m_showing->checkedId());
}

void CompareBar::setShowing(Showing showing)
{
    m_showing->button(static_cast<int>(showing))->click();
}

void CompareBar::refresh(std::optional<SheetCell> current)
{
    const Comparison &comparison = m_sheet.comparison();
    const auto counted = [this](const QString &pattern, std::size_t count) {
        return fill(pattern, locale().toString(static_cast<qulonglong>(count)));
    };
    const std::array texts{counted(tr("Differences %1"), comparison.unexplained()),
                           counted(tr("Missing %1"), comparison.count(KeyState::Missing)),
                           counted(tr("Meant to differ %1"), m_sheet.markedCount()),
                           counted(tr("Not compared %1"), comparison.count(KeyState::NotCompared)), tr("All")};
    for (int id = 0; const QString &text : texts)
        m_showing->button(id++)->setText(text);
    m_showing->button(static_cast<int>(Showing::NotCompared))
        ->setVisible(comparison.count(KeyState::NotCompared) > 0 || showing() == Showing::NotCompared);

    for (const auto &[button, direction] : {std::pair(m_pushLeft, -1), std::pair(m_pushRight, 1)}) {
        const int target = current ? m_sheet.editableBeside(current->column, direction) : -1;
        button->setEnabled(target >= 0);
        button->setText(target < 0
                            ? tr("Push")
                            : fill(tr("Push to %1"), elidedAddress(m_sheet.labelOf(target), fontMetrics(), 110)));
    }
    m_texts->setVisible(m_sheet.hasTextsBehindKeys());
    const QString lacking = whyNot(m_sheet.workspace(), Feature::Marks);
    m_mark->setEnabled(current && lacking.isEmpty());
    if (!lacking.isEmpty())
        m_mark->setToolTip(plainToolTip(lacking));
    m_mark->setText(current && m_sheet.markOf(current->row) ? tr("Unmark") : tr("Mark…"));
}

} // namespace leto
