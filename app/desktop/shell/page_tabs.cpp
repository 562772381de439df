#include "app/desktop/shell/page_tabs.h"

#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/shell/dialogs.h"
#include "app/desktop/workspace/workspace.h"

#include <QMenu>
#include <QMouseEvent>
#include <QTabBar>
#include <QToolButton>

namespace leto {
namespace {

/// The title in at most so many lines' heights, and the modified mark.
QString tabTextOf(const Page &page, int room)
{
    const QFontMetrics metrics = page.fontMetrics();
    return withoutMnemonics(elidedAddress(page.title(), metrics, room * metrics.height()))
        + (page.isModified() ? QStringLiteral(" ●") : QString());
}

} // namespace

PageTabs::PageTabs(Workspace &workspace, QWidget *parent) : QTabWidget(parent), m_workspace(workspace)
{
    setObjectName("tabs");
    setDocumentMode(true);
    setTabsClosable(true);
    setMovable(true);
    setElideMode(Qt::ElideNone);
    setUsesScrollButtons(true);
    auto *list = new QToolButton;
    list->setObjectName("tabList");
    list->setIcon(iconOf(Icon::ChevronDown));
    list->setText(tr("All open tabs"));
    list->setToolTip(list->text());
    list->setAutoRaise(true);
    list->setFocusPolicy(Qt::TabFocus);
    setCornerWidget(list);
    connect(list, &QToolButton::clicked, this,
            [this, list] { listTabs(list->mapToGlobal(list->rect().bottomRight())); });
    tabBar()->setAccessibleName(tr("Open pages"));
    tabBar()->setFocusPolicy(Qt::NoFocus);
    tabBar()->installEventFilter(this);
    tabBar()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(tabBar(), &QWidget::customContextMenuRequested, this, &PageTabs::showMenu);
    connect(this, &QTabWidget::tabCloseRequested, this, [this](int index) { requestClose(pages().at(index)); });
    connect(this, &QTabWidget::currentChanged, this, &PageTabs::noteFront);
    connect(&workspace, &Workspace::catalogChanged, this, [this] {
        for (Page *page : pages())
            decorate(page);
    });
}

std::vector<Page *> PageTabs::pages() const
{
    std::vector<Page *> result(count());
    for (int index = 0; index < count(); ++index)
        result[index] = qobject_cast<Page *>(widget(index));
    return result;
}

Page *PageTabs::find(const TabKey &key) const
{
    const auto found = std::ranges::find(m_tabs, key, &Tab::key);
    return found == m_tabs.end() ? nullptr : found->page;
}

TabKey PageTabs::keyOf(const Page *page) const
{
    return std::ranges::find(m_tabs, page, &Tab::page)->key;
}

void PageTabs::add(const TabKey &key, Page *page)
{
    m_tabs.insert(m_tabs.begin(), {key, page});
    connect(page, &Page::stateChanged, this, [this, page] {
        decorate(page);
        if (page == currentPage())
            emit frontChanged();
    });
    addTab(page, {});
    decorate(page);
}

void PageTabs::bringToFront(Page *page)
{
    setCurrentWidget(page);
    page->setFocus();
}

void PageTabs::step(int offset)
{
    bringToFront(pages().at((currentIndex() + offset + count()) % count()));
}

void PageTabs::commitEdits()
{
    for (Page *page : pages())
        page->commitEdits();
}

void PageTabs::requestClose(Page *page)
{
    page->commitEdits();
    const QString loss = page->lossOnClose();
    if (loss.isEmpty()) {
        closePage(page);
        return;
    }
    bringToFront(page);
    confirmLoss(page, fill(tr("Close “%1”?"), page->title()), loss, tr("Close anyway"),
                [this, page] { closePage(page); });
}

void PageTabs::closePage(Page *page)
{
    if (std::erase_if(m_tabs, [page](const Tab &tab) { return tab.page == page; }) == 0)
        return;
    page->disconnect(this);
    if (page == currentPage() && !m_tabs.empty())
        bringToFront(m_tabs.back().page);
    removeTab(indexOf(page));
    page->deleteLater();
}

bool PageTabs::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::MouseButtonRelease) {
        const auto *click = static_cast<QMouseEvent *>(event);
        const int index = tabBar()->tabAt(click->position().toPoint());
        if (click->button() == Qt::MiddleButton && index >= 0)
            emit tabCloseRequested(index);
    }
    return QTabWidget::eventFilter(watched, event);
}

void PageTabs::noteFront()
{
    if (!m_tabs.empty() && m_tabs.back().page != currentPage())
        m_tabs.back().page->commitEdits();
    std::ranges::stable_partition(m_tabs, [this](const Tab &tab) { return tab.page != currentPage(); });
    if (currentPage())
        currentPage()->setFocus();
    emit frontChanged();
}

void PageTabs::decorate(Page *page)
{
    const int index = indexOf(page);
    const QString text = tabTextOf(*page, 16);
    setTabToolTip(index, plainToolTip(page->title()));
    if (tabText(index) != text)
        setTabText(index, text);
    const std::string environment = page->environment();
    const bool isProtected = m_workspace.catalog().isProtected(environment);
    // Setting an icon lays the bar out again, and pages report their state at every key press.
    const QVariant colour = environment.empty() ? QColor() : environmentColour(environment, isProtected);
    if (tabBar()->tabData(index) == colour)
        return;
    tabBar()->setTabData(index, colour);
    static const std::map<TabKind, Icon> Icons{
        {TabKind::Compare, Icon::Compare},        {TabKind::Overview, Icon::Compare},
        {TabKind::Proposal, Icon::Proposal},      {TabKind::Proposals, Icon::Proposal},
        {TabKind::Search, Icon::Search},          {TabKind::Activity, Icon::History},
        {TabKind::Administration, Icon::Settings}};
    const auto own = Icons.find(keyOf(page).kind);
    const Icon icon = own == Icons.end() ? Icon::Review : own->second;
    setTabIcon(index, environment.empty() ? iconOf(icon) : environmentIcon(environment, isProtected));
}

void PageTabs::listTabs(const QPoint &topRight)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (Page *page : pages()) {
        QAction *line =
            menu->addAction(tabIcon(indexOf(page)), tabTextOf(*page, 40), page, [this, page] { bringToFront(page); });
        line->setIconVisibleInMenu(true);
        if (page == currentPage())
            menu->setDefaultAction(line);
    }
    menu->popup(topRight - QPoint(menu->sizeHint().width(), 0));
    menu->setActiveAction(menu->defaultAction());
}

void PageTabs::showMenu(const QPoint &position)
{
    const QPointer<Page> clicked = qobject_cast<Page *>(widget(tabBar()->tabAt(position)));
    if (!clicked)
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto addClosing = [&](const QString &text, auto closes) {
        menu->addAction(text, this, [this, closes] {
            for (Page *page : pages()) {
                if (closes(page))
                    requestClose(page);
            }
        });
    };
    addClosing(tr("Close tab"), [clicked](Page *page) { return page == clicked; });
    addClosing(tr("Close other tabs"), [clicked](Page *page) { return page != clicked; });
    addClosing(tr("Close all tabs"), [](Page *) { return true; });
    menu->popup(tabBar()->mapToGlobal(position));
}

} // namespace leto
