#include "app/desktop/compare/overview_page.h"

#include "app/desktop/compare/column_header.h"
#include "app/desktop/compare/compare_bar.h"
#include "app/desktop/compare/compare_delegate.h"
#include "app/desktop/compare/environments_dialog.h"
#include "app/desktop/compare/overview_model.h"
#include "app/desktop/compare/promote_dialog.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/cells.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/tables.h"
#include "app/desktop/look/text_line.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QTableView>
#include <QToolButton>

namespace leto {
namespace {

class OverviewDelegate : public QAbstractItemDelegate {
public:
    using QAbstractItemDelegate::QAbstractItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const QVariant given = index.data(OverviewModel::ToneRole);
        const std::optional<Tone> tone = given.isValid() ? std::optional(given.value<Tone>()) : std::nullopt;
        const ThemeColours &colours = themeColours();
        const QRect sign(option.rect.topLeft(), QSize(signWidth(), option.rect.height()));
        const QRect words = option.rect.adjusted(index.column() == 0 ? CellPadding : signWidth(), 0, -CellPadding, 0);
        const QColor plain = index.column() == 0 ? colours.text : colours.mutedText;
        painter->save();
        painter->fillRect(option.rect, rowBackground(tone, false));
        if (tone == Tone::Delete)
            paintAbsent(*painter, option.rect);
        if (tone)
            paintSign(*painter, sign, signOf(*tone), tintOf(*tone).text);
        else if (index.column() > 0 && index.data(OverviewModel::AgreesRole).toBool()
                 && !index.data().toString().isEmpty())
            iconOf(Icon::Check, Tone::Create).paint(painter, sign.adjusted(4, 0, -4, 0));
        QFont font = option.font;
        font.setUnderline(option.state.testFlag(QStyle::State_MouseOver));
        painter->setFont(font);
        paintWords(*painter, words, index.data().toString(), tone ? tintOf(*tone).text : plain);
        if (option.state.testFlag(QStyle::State_HasFocus))
            paintOutline(*painter, option.rect, colours.accent, 2);
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return {option.fontMetrics.horizontalAdvance(index.data().toString()) + signWidth() + CellPadding, rowHeight()};
    }
};

} // namespace

OverviewPage::OverviewPage(Workspace &workspace, Navigator &navigator, std::string app, QWidget *parent)
    : Page(parent), m_workspace(workspace), m_navigator(navigator), m_app(std::move(app)), m_table(new QTableView),
      m_model(new OverviewModel(workspace, m_app, m_table)), m_summary(new ElidedLabel),
      m_filter(filterField(tr("Filter by namespace"), m_table)),
      m_differingOnly(toggleButton("differingOnlyButton", tr("Differences only"), tipOf(Command::ChangedOnly))),
      m_error(new Banner), m_loading(new ProgressIndicator), m_empty(new EmptyState)
{
    m_table->setObjectName("overview");
    m_table->setAccessibleName(tr("Namespaces by environments"));
    m_table->setHorizontalHeader(new ColumnHeader(m_table));
    styleTable(m_table);
    m_table->setItemDelegate(new OverviewDelegate(m_table));
    m_table->setModel(m_model);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setTabKeyNavigation(false);
    m_table->viewport()->setAttribute(Qt::WA_Hover);
    m_table->installEventFilter(this);
    m_empty->hide();
    (new QVBoxLayout(m_table->viewport()))->addWidget(m_empty);

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *part : std::initializer_list<QWidget *>{makeHeader(), separatorLine(), m_loading, m_error, m_table})
        layout->addWidget(part, part == m_table ? 1 : 0);
    setFocusProxy(m_table);

    connect(m_table, &QTableView::clicked, this,
            [this](const QModelIndex &index) { emit chosen(m_model->addressAt(index)); });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex &current) {
        if (current.isValid())
            m_cursor = {current.siblingAtColumn(0).data(),
                        m_model->headerData(current.column(), Qt::Horizontal, Qt::DisplayRole)};
        emit stateChanged();
    });
    connect(m_model, &OverviewModel::reloaded, this, &OverviewPage::showOverview);
    connect(m_model, &QAbstractItemModel::modelReset, this, &OverviewPage::fitColumns);
    connect(m_filter, &QLineEdit::textChanged, this, &OverviewPage::applyFilter);
    connect(m_differingOnly, &QToolButton::toggled, this, &OverviewPage::applyFilter);
    connect(&workspace, &Workspace::catalogChanged, this, [this] {
        if (isVisible())
            reload();
    });
}

QWidget *OverviewPage::makeHeader()
{
    m_summary->setObjectName("summary");
    m_summary->setForegroundRole(QPalette::PlaceholderText);
    auto *header = new QWidget;
    auto *layout = new QHBoxLayout(header);
    layout->setContentsMargins(12, 7, 10, 7);
    layout->setSpacing(8);
    layout->addWidget(headingLabel(toQString(m_app)));
    layout->addWidget(m_summary, 1);
    layout->addWidget(m_filter);
    layout->addWidget(m_differingOnly);
    const auto add = [&](Command command, const QString &text, Icon icon) {
        QToolButton *button = barButton(text, iconOf(icon), infoOf(command).text);
        connect(button, &QToolButton::clicked, this, [this, command] {
            if (supports(command))
                run(command);
        });
        layout->addWidget(button);
    };
    add(Command::OrderEnvironments, tr("Order…"), Icon::Environment);
    add(Command::Promote, tr("Promote…"), Icon::ArrowUp);
    return header;
}

QString OverviewPage::title() const
{
    return fill(tr("Overview: %1"), m_app);
}

std::optional<Address> OverviewPage::currentAddress() const
{
    const QModelIndex index = m_table->currentIndex().isValid() ? m_table->currentIndex() : m_model->index(0, 0);
    return index.isValid() ? std::optional(m_model->addressAt(index)) : std::nullopt;
}

QVariantMap OverviewPage::saveState() const
{
    return {{"differingOnly", m_differingOnly->isChecked()}};
}

void OverviewPage::restoreState(const QVariantMap &state)
{
    m_differingOnly->setChecked(state.value("differingOnly").toBool());
}

bool OverviewPage::supports(Command command) const
{
    using enum Command;
    return command == Filter || command == ChangedOnly || command == OrderEnvironments
        || ((command == Promote || command == Compare) && currentAddress());
}

void OverviewPage::run(Command command)
{
    if (command == Command::Filter) {
        m_filter->setFocus();
        m_filter->selectAll();
    } else if (command == Command::ChangedOnly) {
        m_differingOnly->toggle();
    } else if (command == Command::OrderEnvironments) {
        (new EnvironmentsDialog(m_workspace, window()))->open();
    } else if (command == Command::Promote) {
        (new PromoteDialog(m_workspace, m_navigator, {.source = *currentAddress(), .wholeApp = true}, window()))
            ->open();
    } else {
        emit chosen(*currentAddress());
    }
}

void OverviewPage::showEvent(QShowEvent *event)
{
    Page::showEvent(event);
    reload();
}

bool OverviewPage::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::Resize)
        fitColumns();
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if ((key != Qt::Key_Return && key != Qt::Key_Enter) || !currentAddress())
        return Page::eventFilter(watched, event);
    run(Command::Compare);
    return true;
}

void OverviewPage::reload()
{
    if (!m_model->isLoaded())
        m_loading->start(tr("Comparing the environments…"), [this] { m_navigator.closePage(this); });
    m_model->reload();
}

void OverviewPage::showOverview(const QString &error)
{
    m_loading->stop();
    if (!error.isEmpty()) {
        m_error->showError(error);
        m_error->addButton(tr("Try again"), [this] { reload(); });
        return;
    }
    m_error->dismiss();
    const std::vector<OverviewRow> &rows = m_model->overview().rows;
    const auto differing = std::ssize(rows) - std::ranges::count_if(rows, &OverviewRow::agrees);
    m_summary->setText(differing == 0 ? tr("No unexplained differences")
                                      : fill(tr("Unexplained differences in %1 of %2"), differing,
                                             plural(rows.size(), tr("%1 namespace"), tr("%1 namespaces"))));
    if (!std::ranges::all_of(rows, &OverviewRow::isFullyCompared))
        m_summary->setText(fill(tr("%1 · some secrets are not compared"), m_summary->text()));
    applyFilter();
    emit stateChanged();
}

void OverviewPage::applyFilter()
{
    int current = -1;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const QModelIndex name = m_model->index(row, 0);
        const bool isShown = name.data().toString().contains(m_filter->text(), Qt::CaseInsensitive)
            && !(m_differingOnly->isChecked() && name.data(OverviewModel::AgreesRole).toBool());
        m_table->setRowHidden(row, !isShown);
        if (isShown && (current < 0 || name.data() == m_cursor.first))
            current = row;
    }
    int column = m_model->columnCount() - 1;
    while (column > 0 && m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole) != m_cursor.second)
        --column;
    m_table->setCurrentIndex(m_model->index(current, column));

    m_empty->setVisible(m_model->isLoaded() && current < 0);
    if (m_model->rowCount() == 0)
        m_empty->setContent(Icon::App, tr("The app has no namespaces"),
                            tr("Create one in the tree, or close this tab."));
    else if (m_filter->text().isEmpty())
        m_empty->setContent(Icon::Check, tr("No unexplained differences"),
                            tr("Turn off “Differences only” to see every namespace."));
    else
        m_empty->setContent(Icon::Filter, tr("No namespace matches the filter"),
                            tr("Press Esc in the filter to clear it."));
}

void OverviewPage::fitColumns()
{
    const int unit = fontMetrics().height();
    const int columns = m_model->columnCount();
    int names = 12 * unit;
    for (const OverviewRow &row : m_model->overview().rows)
        names = std::max(names, fontMetrics().horizontalAdvance(toQString(row.label())) + 3 * CellPadding);
    m_table->setColumnWidth(0, std::min(names, 24 * unit));
    const int room = m_table->width() - m_table->columnWidth(0) - style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    for (int column = 1; column < columns; ++column)
        m_table->setColumnWidth(column, std::clamp(room / (columns - 1), 8 * unit, 16 * unit));
}

} // namespace leto
