#include "app/desktop/tree/namespace_tree.h"

#include "app/desktop/look/icons.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/workspace.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace leto {
namespace {

constexpr int MarkWidth = 18;

class TreeDelegate : public QStyledItemDelegate {
public:
    explicit TreeDelegate(QTreeView *view) : QStyledItemDelegate(view), m_view(view) {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const TreeRow node = markedNodeOf(index);
        QRect mark = option.rect.adjusted(option.rect.width() - MarkWidth - 4, 0, -4, 0);
        if (node.hasDraft) {
            painter->save();
            painter->setPen(tintOf(node.hasConflict ? Tone::Conflict : Tone::Update).text);
            painter->drawText(mark, Qt::AlignCenter, node.hasConflict ? signOf(Tone::Conflict) : QStringLiteral("●"));
            painter->restore();
            mark.translate(-MarkWidth, 0);
        }
        if (node.hasProposal) {
            iconOf(Icon::Proposal, Tone::Update).paint(painter, mark.adjusted(2, 0, -2, 0));
            mark.translate(-MarkWidth, 0);
        }
        if (node.hasGray) {
            iconOf(Icon::Gray).paint(painter, mark.adjusted(2, 0, -2, 0));
            mark.translate(-MarkWidth, 0);
        }
        if (node.isProtected)
            iconOf(Icon::Lock).paint(painter, mark.adjusted(3, 0, -3, 0));
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return {QStyledItemDelegate::sizeHint(option, index).width(), rowHeight()};
    }

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        const TreeRow node = markedNodeOf(index);
        option->font.setBold(node.kind() == TreeRow::Kind::App);
        option->font.setStrikeOut(node.deleted);
        option->font.setItalic(node.kind() == TreeRow::Kind::Namespace && node.namespaceId.empty());
        if (node.deleted)
            option->palette.setColor(QPalette::Text, themeColours().mutedText);
        const int marks = int(node.hasDraft) + int(node.hasProposal) + int(node.hasGray) + int(node.isProtected);
        const int room = option->rect.width() - option->decorationSize.width() - marks * MarkWidth - 12;
        option->text = QFontMetrics(option->font).elidedText(option->text, Qt::ElideMiddle, room);
    }

private:
    /// A row that is open leaves its marks to the namespaces below it.
    TreeRow markedNodeOf(const QModelIndex &index) const
    {
        TreeRow node = TreeModel::nodeOf(index);
        if (node.kind() != TreeRow::Kind::Namespace && m_view->isExpanded(index))
            node.hasDraft = node.hasProposal = node.hasGray = false;
        return node;
    }

    QTreeView *m_view;
};

} // namespace

NamespaceTree::NamespaceTree(Workspace &workspace, QWidget *parent)
    : QTreeView(parent), m_workspace(workspace), m_model(new TreeModel(this))
{
    setObjectName("tree");
    setAccessibleName(tr("Apps, environments and namespaces"));
    setModel(m_model);
    setSelectionMode(ExtendedSelection);
    setItemDelegate(new TreeDelegate(this));
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(16);
    setFrameShape(NoFrame);
    setExpandsOnDoubleClick(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setBackgroundRole(QPalette::Window);

    const auto remember = [this](const QModelIndex &index) {
        if (m_filtering)
            return;
        const QString id = index.data(TreeModel::IdRole).toString();
        if (isExpanded(index))
            m_openRows.insert(id);
        else
            m_openRows.remove(id);
    };
    connect(this, &QTreeView::expanded, this, remember);
    connect(this, &QTreeView::collapsed, this, remember);
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex &index) {
        if (!m_filtering)
            expandOpenRows(index);
    });
    connect(this, &QTreeView::clicked, this, [this](const QModelIndex &index) {
        if (!(QGuiApplication::keyboardModifiers() & (Qt::ControlModifier | Qt::ShiftModifier)))
            choose(index);
    });
    connect(&workspace, &Workspace::catalogChanged, this, &NamespaceTree::reload);
    connect(&workspace, &Workspace::draftsChanged, this, &NamespaceTree::reload);
    reload();
}

void NamespaceTree::setFilter(const QString &text)
{
    m_filtering = !text.trimmed().isEmpty();
    m_model->setFilter(text);
    expandOpenRows({});
}

void NamespaceTree::setShowsDeleted(bool shows)
{
    m_showsDeleted = shows;
    reload();
}

void NamespaceTree::reveal(const Address &address)
{
    const QModelIndex index = m_model->indexOf(address);
    for (QModelIndex above = index.parent(); above.isValid(); above = above.parent())
        expand(above);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
}

std::optional<TreeRow> NamespaceTree::currentNode() const
{
    return currentIndex().isValid() ? std::optional(TreeModel::nodeOf(currentIndex())) : std::nullopt;
}

std::vector<TreeRow> NamespaceTree::selectedNodes() const
{
    std::vector<TreeRow> nodes;
    std::ranges::transform(selectionModel()->selectedRows(), std::back_inserter(nodes), &TreeModel::nodeOf);
    return nodes;
}

std::optional<TreeRow> NamespaceTree::nodeAt(const QPoint &viewportPosition) const
{
    const QModelIndex index = indexAt(viewportPosition);
    return index.isValid() ? std::optional(TreeModel::nodeOf(index)) : std::nullopt;
}

QModelIndex NamespaceTree::firstNamespace() const
{
    QModelIndex index;
    while (m_model->hasChildren(index))
        index = m_model->index(0, 0, index);
    return index.isValid() && TreeModel::nodeOf(index).kind() == TreeRow::Kind::Namespace ? index : QModelIndex();
}

void NamespaceTree::setOpenRows(const QStringList &ids)
{
    m_openRows = {ids.begin(), ids.end()};
    expandOpenRows({});
}

bool NamespaceTree::event(QEvent *event)
{
    // Delete is also the window's shortcut for the rows of the current page.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Delete) {
        event->accept();
        return true;
    }
    return QTreeView::event(event);
}

void NamespaceTree::keyPressEvent(QKeyEvent *event)
{
    const auto node = currentNode();
    if (node && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        choose(currentIndex());
    else if (node && event->key() == Qt::Key_Delete && !node->deleted)
        emit deleteRequested(*node);
    else
        QTreeView::keyPressEvent(event);
}

void NamespaceTree::reload()
{
    m_model->show(m_workspace.catalog(), m_workspace.drafts(), m_showsDeleted);
    expandOpenRows({});
}

void NamespaceTree::choose(const QModelIndex &index)
{
    const TreeRow node = TreeModel::nodeOf(index);
    if (node.kind() == TreeRow::Kind::Namespace)
        emit chosen(node);
    else
        setExpanded(index, !isExpanded(index));
}

void NamespaceTree::expandOpenRows(const QModelIndex &parent)
{
    if (m_filtering) {
        expandAll();
        return;
    }
    for (int row = 0; row < m_model->rowCount(parent); ++row) {
        const QModelIndex index = m_model->index(row, 0, parent);
        if (!m_openRows.contains(index.data(TreeModel::IdRole).toString()))
            continue;
        expand(index);
        expandOpenRows(index);
    }
}

} // namespace leto
