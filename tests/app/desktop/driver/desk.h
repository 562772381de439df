#pragma once

#include "app/desktop/page/page.h"
#include "app/desktop/shell/desktop.h"
#include "app/desktop/shell/main_window.h"
#include "app/desktop/shell/settings.h"
#include "app/desktop/workspace/workspace.h"
#include "tests/app/desktop/driver/memory_keychain.h"
#include "tests/support/testing.h"

#include <QApplication>

namespace leto::test {

/// Runs the event loop until the condition holds. Aborts the program, naming `what`, if it never does.
void waitUntil(const char *what, const std::function<bool()> &condition);

/// A store, its drafts and its settings in a temporary folder, and the whole window on them, as main() makes it.
class Desk {
public:
    Desk();
    ~Desk();
    Q_DISABLE_COPY_MOVE(Desk)

    QString path(const QString &name) const { return m_folder.filePath(name); }
    QString storePath() const { return path("store.leto"); }

    /// Someone else on the same store.
    Backend &colleague() const { return *m_colleague; }
    /// The colleague makes these the namespace's items, creating it if need be.
    void release(std::string_view address, const Snapshot &items, const std::string &title = {}) const;
    void release(std::string_view address, std::string_view pairs) const { release(address, snapshotOf(pairs)); }
    NamespaceState state(std::string_view address) const;
    /// "a=1 b=2"
    QString released(std::string_view address) const { return describe(state(address).items); }
    Catalog catalog() const;

    /// Shows the window, as `leto [ADDRESS]` does.
    void start(std::string_view address = {});
    /// As `leto -c TARGET [ADDRESS]`, or with an empty target as `leto`.
    void startOn(const QString &target, std::string_view address = {});
    /// As `leto LINK`.
    void startAt(const QString &link);
    /// Waits for the window to show and be active, also for one that has taken another's place.
    void awaitWindow() const;
    MemoryKeychain::Entries &keychain() { return m_keychain; }
    /// Closes the window as the user would, if it is still open, and lets go of everything.
    void quit();
    /// Waits until nothing is being loaded or computed.
    void settle() const;

    MainWindow &window() const { return *m_running->desktop->window(); }
    Workspace &workspace() const { return *m_running->desktop->workspace(); }
    /// The one in front, or null.
    Page *page() const;
    QStringList tabTitles() const;
    /// "+a=1 ~b=2 -c"
    QString draft(std::string_view address) const;

    /// The visible widget of that class, and of that name if one is given, or null.
    template<typename Widget>
    Widget *find(const QString &name = {}) const
    {
        for (Widget *widget : window().findChildren<Widget *>()) {
            if (widget->isVisible() && (name.isEmpty() || widget->objectName() == name))
                return widget;
        }
        return nullptr;
    }

    /// As find(), but waits for it.
    template<typename Widget>
    Widget &get(const QString &name = {}) const
    {
        waitUntil(qPrintable(name + ' ' + Widget::staticMetaObject.className()), [&] { return find<Widget>(name); });
        return *find<Widget>(name);
    }

    /// The texts of all banners on show, one a line.
    QString messages() const;

private:
    struct Running {
        Lifecycle lifecycle;
        std::unique_ptr<Desktop> desktop;
    };

    void launch(const std::function<Result<>(Desktop &)> &start);

    QTemporaryDir m_folder;
    Lifecycle m_colleagueLifecycle;
    std::unique_ptr<Backend> m_colleague;
    MemoryKeychain::Entries m_keychain{std::in_place};
    std::unique_ptr<Running> m_running;
};

} // namespace leto::test
