#include "tests/app/desktop/driver/desk.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/review/change_page.h"
#include "app/desktop/shell/page_tabs.h"
#include "core/client/connect.h"
#include "core/model/change/compose.h"

#include <QThreadPool>
#include <QWindow>

namespace leto::test {

void waitUntil(const char *what, const std::function<bool()> &condition)
{
    if (!QTest::qWaitFor(condition, 30'000))
        qFatal("Waited in vain for: %s", what);
}

Desk::Desk() : m_colleague(must(connectBackend(m_colleagueLifecycle, {storePath()}))) {}

Desk::~Desk() = default;

void Desk::release(std::string_view address, const Snapshot &items, const std::string &title) const
{
    const Catalog known = catalog();
    const Address place = must(Address::parse(address));
    const NamespaceInfo *info = known.find(place);
    ItemChangeSet set = info ? editOf(*info, diff(state(address).items, items)) : creationOf(place, diff({}, items));
    must(m_colleague->submit(makeChange(known, {std::move(set)}, title)).result());
}

NamespaceState Desk::state(std::string_view address) const
{
    return must(m_colleague->read(must(catalog().require(must(Address::parse(address)))).id).result());
}

Catalog Desk::catalog() const
{
    return must(m_colleague->catalog().result());
}

void Desk::start(std::string_view address)
{
    startOn(storePath(), address);
}

void Desk::startOn(const QString &target, std::string_view address)
{
    launch([&](Desktop &desktop) {
        return desktop.start(target, [address = std::string(address)](MainWindow &window) {
            if (!address.empty())
                window.openNamespace(must(Address::parse(address)));
        });
    });
}

void Desk::startAt(const QString &link)
{
    launch([&](Desktop &desktop) { return desktop.startAt(must(ProposalLink::parse(link))); });
}

void Desk::launch(const std::function<Result<>(Desktop &)> &start)
{
    m_running = std::make_unique<Running>();
    const Desktop::Places places{path("config/window.json"), path("config/connections.json"), path("drafts"),
                                 path("caches")};
    m_running->desktop =
        std::make_unique<Desktop>(m_running->lifecycle, places, std::make_unique<MemoryKeychain>(m_keychain));
    must(start(*m_running->desktop));
    waitUntil("the window to be made", [this] { return m_running->desktop->window() != nullptr; });
    awaitWindow();
}

void Desk::awaitWindow() const
{
    waitUntil("the window to show", [this] { return window().windowHandle()->isExposed(); });
    window().activateWindow();
    waitUntil("the window to be active",
              [this] { return window().isActiveWindow() || QApplication::activeModalWidget(); });
    settle();
}

void Desk::quit()
{
    window().close();
    waitUntil("the window to close", [this] { return !window().isVisible(); });
    if (const ShutdownReport report = m_running->lifecycle.close(); !report.isClean())
        qFatal("Shutdown was not clean: %s", qPrintable(report.failures.join("; ") + report.overrunBy));
    m_running.reset();
}

void Desk::settle() const
{
    // Each step of a job starts the next from the event loop, so one quiet moment proves nothing.
    for (int round = 0; round < 4; ++round) {
        const auto settled = std::make_shared<bool>(false);
        const QPointer shown = &window();
        workspace().whenSettled(shown, [settled] { *settled = true; });
        waitUntil("the workspace to settle", [&] { return *settled || !shown; });
        waitUntil("the findings", [&] {
            const auto isChecking = [](const ChangePage *page) { return page->submission().check().isBusy(); };
            return !shown || std::ranges::none_of(shown->findChildren<ChangePage *>(), isChecking);
        });
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

Page *Desk::page() const
{
    return window().findChild<PageTabs *>()->currentPage();
}

QStringList Desk::tabTitles() const
{
    const auto *tabs = window().findChild<PageTabs *>();
    QStringList titles;
    for (int index = 0; index < tabs->count(); ++index)
        titles += tabs->tabText(index);
    return titles;
}

QString Desk::draft(std::string_view address) const
{
    return describe(workspace().draft(must(Address::parse(address)))->changeSet().entries);
}

QString Desk::messages() const
{
    QStringList texts;
    for (const Banner *banner : window().findChildren<Banner *>()) {
        if (banner->isVisible())
            texts += banner->text();
    }
    return texts.join('\n');
}

} // namespace leto::test
