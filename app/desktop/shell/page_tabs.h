#pragma once

#include "app/desktop/page/page.h"
#include "app/desktop/shell/tab_key.h"

#include <QTabWidget>

namespace leto {

class Workspace;

/// The open pages, each with its title, its environment's colour and its modified mark. Tabs that do not fit scroll,
/// and a button at the right lists them all.
class PageTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit PageTabs(Workspace &workspace, QWidget *parent = nullptr);

    Page *currentPage() const { return qobject_cast<Page *>(currentWidget()); }
    std::optional<Address> currentAddress() const
    {
        return currentPage() ? currentPage()->currentAddress() : std::nullopt;
    }
    /// From left to right.
    std::vector<Page *> pages() const;
    Page *find(const TabKey &key) const;
    TabKey keyOf(const Page *page) const;

    /// Takes the page, and puts it last.
    void add(const TabKey &key, Page *page);
    void bringToFront(Page *page);
    void step(int offset);
    void commitEdits();

    /// Asks first if something would be lost.
    void requestClose(Page *page);
    void closePage(Page *page);

signals:
    /// Another page is in front, or none is, or its state has changed.
    void frontChanged();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Tab {
        TabKey key;
        Page *page;
    };

    void noteFront();
    void decorate(Page *page);
    void showMenu(const QPoint &position);
    void listTabs(const QPoint &topRight);

    Workspace &m_workspace;
    /// The one that was in front most recently is last.
    std::vector<Tab> m_tabs;
};

} // namespace leto
