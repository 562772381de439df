#include "app/desktop/shell/palette.h"

#include "app/desktop/look/flat_style.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace leto {
namespace {

constexpr int ChoiceRole = Qt::UserRole;
constexpr int HintRole = Qt::UserRole + 1;
constexpr std::size_t MostMatches = 100;
/// What cannot be done comes after all that can.
constexpr int BarredRank = 1'000'000;
constexpr int VisibleMatches = 12;
constexpr int ShadowWidth = 10;

int choiceHeight()
{
    return rowHeight() + 4;
}

class ChoiceDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        painter->save();
        painter->setPen(themeColours().mutedText);
        const QRect room =
            option.rect.adjusted(option.fontMetrics.horizontalAdvance(index.data().toString()) + 48, 0, -8, 0);
        painter->drawText(room, Qt::AlignRight | Qt::AlignVCenter,
                          option.fontMetrics.elidedText(index.data(HintRole).toString(), Qt::ElideRight, room.width()));
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override { return {1, choiceHeight()}; }
};

std::optional<int> wordScore(const QString &word, const QString &text)
{
    std::optional<int> best;
    for (qsizetype at = -1; (at = text.indexOf(word, at + 1, Qt::CaseInsensitive)) >= 0;) {
        const qsizetype end = at + word.size();
        const bool startsWord = at == 0 || !text[at - 1].isLetterOrNumber();
        const bool endsWord = end == text.size() || !text[end].isLetterOrNumber();
        best = std::max(best.value_or(0), 2 + 2 * int(startsWord) + int(startsWord && endsWord));
    }
    if (best)
        return best;
    qsizetype at = -1;
    for (const QChar letter : word) {
        at = text.indexOf(letter, at + 1, Qt::CaseInsensitive);
        if (at < 0)
            return {};
    }
    return 0;
}

} // namespace

std::optional<int> matchScore(const QString &query, const QString &text)
{
    int total = 0;
    for (const QString &word : query.split(' ', Qt::SkipEmptyParts)) {
        const auto score = wordScore(word, text);
        if (!score)
            return {};
        total += *score;
    }
    return total;
}

Palette::Palette(std::vector<Choice> choices, QWidget *window)
    : QWidget(window), m_choices(std::move(choices)), m_previousFocus(window->focusWidget()), m_query(new QLineEdit),
      m_list(new QListWidget)
{
    setObjectName("palette");
    setAttribute(Qt::WA_NoMousePropagation);
    m_query->setPlaceholderText(tr("Type a namespace, command or setting"));
    m_query->setAccessibleName(tr("Go to a namespace or command"));
    m_list->setAccessibleName(tr("Matches"));
    m_list->setItemDelegate(new ChoiceDelegate(m_list));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setUniformItemSizes(true);
    m_list->setIconSize({16, 16});
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(m_query);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(QMargins() + ShadowWidth + 8);
    layout->addWidget(m_query);
    layout->addWidget(m_list);
    connect(m_query, &QLineEdit::textChanged, this, &Palette::showMatches);
    connect(m_list, &QListWidget::clicked, this, &Palette::runCurrent);

    setFixedWidth(std::min(620, window->width()));
    move((window->width() - width()) / 2, 48);
    showMatches();
    show();
    m_query->setFocus();
    m_query->installEventFilter(this);
}

bool Palette::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent *>(event)->reason() != Qt::PopupFocusReason)
        dismiss();
    if (event->type() != QEvent::KeyPress)
        return QWidget::eventFilter(watched, event);
    switch (static_cast<QKeyEvent *>(event)->key()) {
    case Qt::Key_Escape:
        dismiss();
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        runCurrent();
        return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        QApplication::sendEvent(m_list, event);
        return true;
    default:
        return false;
    }
}

void Palette::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    for (int inset = 2; inset < ShadowWidth; ++inset) {
        paintRounded(painter, rect().adjusted(inset, inset + 2, -inset, 2 - inset), QColor(0, 0, 0, 7), Qt::transparent,
                     6 + ShadowWidth - inset);
    }
    paintRounded(painter, rect() - (QMargins() + ShadowWidth), themeColours().base, themeColours().disabledText, 6);
}

void Palette::showMatches()
{
    std::vector<std::pair<int, int>> ranked;
    m_read.clear();
    if (const std::optional<Choice> read = m_reader ? m_reader(m_query->text()) : std::nullopt) {
        m_read.push_back(*read);
        ranked.emplace_back(0, 0);
    }
    for (int index = 0; m_read.empty() && index < std::ssize(m_choices); ++index) {
        std::optional<int> score = matchScore(m_query->text(), m_choices[index].text);
        // Keywords cannot be seen, so scattered letters in them would make a match that nobody understands.
        if (const auto other = m_choices[index].keywords.isEmpty()
                ? std::nullopt
                : matchScore(m_query->text(), m_choices[index].keywords);
            other > 0)
            score = std::max(score, other);
        if (score)
            ranked.emplace_back(m_choices[index].run ? -*score : BarredRank - *score, index);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), MostMatches));

    m_list->clear();
    for (const auto &[rank, index] : ranked) {
        auto *item = new QListWidgetItem(offered()[index].icon, offered()[index].text, m_list);
        item->setData(ChoiceRole, index);
        item->setData(HintRole, offered()[index].hint);
        if (!offered()[index].run) {
            item->setForeground(themeColours().disabledText);
            item->setToolTip(plainToolTip(offered()[index].hint));
            item->setData(Qt::AccessibleDescriptionRole, offered()[index].hint);
        }
    }
    if (ranked.empty())
        (new QListWidgetItem(tr("No matches."), m_list))->setFlags({});
    else
        m_list->setCurrentRow(0);
    m_list->setFixedHeight(std::min(m_list->count(), VisibleMatches) * choiceHeight());
    adjustSize();
}

void Palette::dismiss()
{
    m_query->removeEventFilter(this);
    if (m_previousFocus && window()->focusWidget() == m_query)
        m_previousFocus->setFocus();
    hide();
    deleteLater();
}

void Palette::runCurrent()
{
    if (!m_list->currentItem())
        return;
    const Choice &choice = offered().at(m_list->currentItem()->data(ChoiceRole).toInt());
    if (!choice.run)
        return QToolTip::showText(m_list->mapToGlobal(m_list->visualItemRect(m_list->currentItem()).bottomLeft()),
                                  plainToolTip(choice.hint), m_list);
    dismiss();
    choice.run();
}

} // namespace leto
