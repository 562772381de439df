#include "app/desktop/editor/replace_bar.h"

#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/client/backend.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>
#include <QtConcurrentRun>

namespace leto {
namespace {

QLineEdit *searchField(const QString &name, const QString &label)
{
    auto *edit = new QLineEdit;
    edit->setObjectName(name);
    edit->setPlaceholderText(label);
    edit->setAccessibleName(label);
    return edit;
}

} // namespace

ReplaceBar::ReplaceBar(GridView &grid, QWidget *parent)
    : QWidget(parent), m_grid(grid), m_find(searchField(QStringLiteral("find"), tr("Find"))),
      m_replacement(searchField(QStringLiteral("replacement"), tr("Replace with"))), m_field(new QComboBox),
      m_matchCase(new QCheckBox(tr("Match case"))), m_regex(new QCheckBox(tr("Regex"))), m_result(new ElidedLabel),
      m_progress(new ProgressIndicator)
{
    m_field->setObjectName(QStringLiteral("replaceIn"));
    m_field->setAccessibleName(tr("Where to search"));
    m_field->addItem(tr("in values"), static_cast<int>(Field::Value));
    m_field->addItem(tr("in keys"), static_cast<int>(Field::Key));
    m_field->addItem(tr("in comments"), static_cast<int>(Field::Comment));
    m_regex->setObjectName(QStringLiteral("regex"));
    m_regex->setToolTip(tr("In the replacement, $1 is the first group"));
    m_matchCase->setObjectName(QStringLiteral("matchCase"));
    m_result->setObjectName(QStringLiteral("replaceResult"));
    auto *one = new QPushButton(tr("Replace"));
    one->setObjectName(QStringLiteral("replaceOne"));
    auto *all = new QPushButton(tr("Replace all"));
    all->setObjectName(QStringLiteral("replaceAll"));
    auto *close = new QToolButton;
    close->setIcon(iconOf(Icon::Close));
    close->setAutoRaise(true);
    close->setAccessibleName(tr("Close"));

    const auto rowOf = [](std::initializer_list<QWidget *> widgets) {
        auto *row = new QHBoxLayout;
        for (QWidget *widget : widgets)
            row->addWidget(widget);
        return row;
    };
    QHBoxLayout *options = rowOf({m_field, m_matchCase, m_regex, close});
    options->insertStretch(3);
    QHBoxLayout *actions = rowOf({one, all, m_result});
    actions->setStretch(2, 1);
    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(10, 8, 10, 8);
    layout->addWidget(m_find, 0, 0);
    layout->addWidget(m_replacement, 1, 0);
    layout->addLayout(options, 0, 1);
    layout->addLayout(actions, 1, 1);
    layout->addWidget(m_progress, 2, 0, 1, 2);
    layout->setColumnStretch(0, 2);
    layout->setColumnStretch(1, 3);
    hide();

    const auto replaceOne = [this] { search([this](const Matches &matches) { replaceCurrent(matches); }); };
    connect(m_find, &QLineEdit::textChanged, this, &ReplaceBar::count);
    connect(m_field, &QComboBox::currentIndexChanged, this, &ReplaceBar::count);
    connect(m_matchCase, &QCheckBox::toggled, this, &ReplaceBar::count);
    connect(m_regex, &QCheckBox::toggled, this, &ReplaceBar::count);
    connect(&grid.gridModel(), &GridModel::modelReset, this, &ReplaceBar::count);
    connect(m_find, &QLineEdit::returnPressed, this,
            [this] { search([this](const Matches &matches) { goToNext(matches); }); });
    connect(m_replacement, &QLineEdit::returnPressed, this, replaceOne);
    connect(one, &QPushButton::clicked, this, replaceOne);
    connect(all, &QPushButton::clicked, this, [this] { search([this](const Matches &matches) { replace(matches); }); });
    connect(close, &QToolButton::clicked, this, &ReplaceBar::dismiss);
}

ReplaceBar::~ReplaceBar()
{
    m_search.cancel();
}

void ReplaceBar::open()
{
    show();
    m_find->setFocus();
    m_find->selectAll();
    count();
}

void ReplaceBar::dismiss()
{
    if (isHidden())
        return;
    m_grid.setFocus();
    hide();
    count();
}

void ReplaceBar::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else
        QWidget::keyPressEvent(event);
}

TextPattern ReplaceBar::pattern() const
{
    return isHidden() ? TextPattern() : TextPattern(m_find->text(), {m_regex->isChecked(), m_matchCase->isChecked()});
}

Field ReplaceBar::field() const
{
    return static_cast<Field>(m_field->currentData().toInt());
}

void ReplaceBar::count()
{
    m_grid.gridDelegate().setSearch(pattern(), field());
    m_grid.viewport()->update();
    search([this](const Matches &matches) { showCount(matches.size()); });
}

void ReplaceBar::search(std::function<void(const Matches &)> then)
{
    m_search.cancel();
    m_progress->stop();
    const TextPattern sought = pattern();
    if (const QString fault = sought.fault(m_replacement->text()); sought.isEmpty() || !fault.isEmpty()) {
        m_result->setText(fault);
        return;
    }
    std::vector<TableEdit::Content> rows;
    for (const RowId id : m_grid.gridModel().listedIds()) {
        if (const DraftRow &row = m_grid.draft().table().seen(id); row.isLive()
            && !(row.item->isSecret() && field() == Field::Value) && !(row.inherited && field() != Field::Value))
            rows.push_back({id, row});
    }
    m_progress->start(tr("Searching…"), [this] { m_search.cancel(); });
    m_search = QtConcurrent::run([rows = std::move(rows), sought, field = field(),
                                  replacement = m_replacement->text()](QPromise<Matches> &promise) {
        Matches matches;
        for (const auto &[id, row] : rows) {
            if (promise.isCanceled())
                return;
            if (const std::string_view text = fieldOf(*row.item, field); sought.isIn(text))
                matches.push_back({id, row, withField(row, field, sought.replacedIn(text, replacement))});
        }
        promise.addResult(std::move(matches));
    });
    whenDone(m_search, this, [this, then = std::move(then)](const Matches &matches) {
        m_progress->stop();
        then(matches);
    });
}

void ReplaceBar::showCount(std::size_t rows)
{
    const QString count = rows == 1 ? tr("1 row matches") : fill(tr("%1 rows match"), rows);
    m_result->setText(m_grid.gridModel().isFiltered() ? fill(tr("%1 among those that the filter shows"), count)
                                                      : count);
}

void ReplaceBar::goToNext(const Matches &matches)
{
    showCount(matches.size());
    if (matches.empty())
        return;
    const auto next = std::ranges::find_if(matches, [this](const Match &match) {
        return m_grid.gridModel().rowOf(match.row) > m_grid.currentIndex().row();
    });
    m_grid.goTo((next == matches.end() ? matches.front() : *next).row, GridModel::columnOf(field()));
}

void ReplaceBar::replaceCurrent(const Matches &matches)
{
    const auto current = std::ranges::find(matches, m_grid.currentId(), &Match::row);
    goToNext(matches);
    if (current != matches.end())
        replace({&*current, 1});
}

void ReplaceBar::replace(std::span<const Match> matches)
{
    TableEdit edit;
    for (const Match &match : matches) {
        // A row that changed while the search ran is no longer what was matched.
        if (m_grid.draft().table().seen(match.row) == match.seen)
            edit.contents.push_back({match.row, match.replaced});
    }
    const std::size_t rows = edit.contents.size();
    m_grid.draft().edit(tr("Replace"), std::move(edit));
    m_result->setText(rows == 1 ? tr("Replaced in 1 row") : fill(tr("Replaced in %1 rows"), rows));
}

} // namespace leto
