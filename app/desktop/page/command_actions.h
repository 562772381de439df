#pragma once

#include "app/desktop/page/page.h"

#include <QAction>
#include <QPointer>

#include <functional>

namespace leto {

/// One action for each command, whose shortcut works throughout a window. A page needs no shortcuts of its own; to
/// drive one alone, give it `(new CommandActions(page))->setPage(page)`.
class CommandActions : public QObject {
    Q_OBJECT

public:
    explicit CommandActions(QWidget *window);

    QAction *action(Command command) const;
    /// The page that gets commands first; may be null.
    void setPage(Page *page);
    /// What runs when the page does not support the command. Without `isPossible` it always can.
    void setFallback(Command command, std::function<void()> run, std::function<bool()> isPossible = {});
    /// Disables the command on every page, until it is called with an empty reason.
    void bar(Command command, const QString &reason);
    /// Empty unless the command is barred.
    QString whyBarred(Command command) const;
    /// Asks again which commands are possible. Page::stateChanged() does this by itself.
    void refresh();

private:
    struct Binding {
        QAction *action = nullptr;
        std::function<void()> run{};
        std::function<bool()> isPossible{};
        QString barred{};

        bool canFallBack() const { return run && (!isPossible || isPossible()); }
    };

    void dispatch(Command command);

    std::vector<Binding> m_bindings;
    QPointer<Page> m_page;
};

} // namespace leto
