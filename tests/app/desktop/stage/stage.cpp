#include "tests/app/desktop/stage/stage.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/review/change_review_page.h"
#include "app/desktop/review/draft_review_page.h"
#include "core/client/connect.h"
#include "core/model/change/compose.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QPushButton>

namespace leto::test {
namespace {

void waitUntil(const std::function<bool()> &condition)
{
    if (!QTest::qWaitFor(condition, 60'000))
        qFatal("The window did not settle");
}

} // namespace

LossyBackend::LossyBackend(std::unique_ptr<Backend> real) : m_real(std::move(real))
{
    connect(m_real.get(), &Backend::changed, this, &Backend::changed);
}

void LossyBackend::send(const Envelope &envelope)
{
    if (const auto pending = envelope.as<request::Submit>()) {
        submittedIds.push_back(pending->request.change.id);
        if (repliesToLose > 0) {
            --repliesToLose;
            must(m_real->call(pending->request).result());
            return pending->finish(fail(ErrorKind::OutcomeUnknown, "The connection broke"));
        }
    }
    m_real->send(envelope);
}

Stage::Stage(Models models) : m_models(models)
{
    applyTheme(Appearance::Light);
    const ConnectOptions options{path("store.leto")};
    m_colleague = must(connectBackend(m_lifecycle, options));
    m_workspace = std::make_unique<Workspace>(
        m_lifecycle, std::make_unique<LossyBackend>(must(connectBackend(m_lifecycle, options))), path("drafts"));
    m_window = std::make_unique<QStackedWidget>();
    m_actions = new CommandActions(m_window.get());
    m_window->resize(1040, 640);
    m_window->show();
    m_window->activateWindow();
    waitUntil([this] { return m_window->isActiveWindow() && m_workspace->hasCatalog(); });
}

Stage::~Stage()
{
    m_window.reset();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    m_lifecycle.close();
}

NamespaceState Stage::state(const char *address) const
{
    const Catalog catalog = must(m_colleague->catalog().result());
    return must(m_colleague->read(must(catalog.require(must(Address::parse(address)))).id).result());
}

Change Stage::changeTo(const char *address, const Snapshot &items) const
{
    const Catalog catalog = must(m_colleague->catalog().result());
    const Address parsed = must(Address::parse(address));
    const NamespaceInfo *info = catalog.find(parsed);
    return makeChange(catalog,
                      {info ? editOf(*info, diff(state(address).items, items)) : creationOf(parsed, diff({}, items))});
}

void Stage::release(const Change &change)
{
    must(m_colleague->submit(change).result());
    m_workspace->refresh();
    settle();
}

void Stage::release(const char *address, std::string_view pairs, const std::string &title)
{
    Change change = changeTo(address, snapshotOf(pairs));
    change.title = title;
    release(change);
}

DraftPtr Stage::edit(const char *address, const Snapshot &items)
{
    DraftPtr draft = m_workspace->draft(must(Address::parse(address)));
    waitUntil([&] { return draft->isLoaded(); });
    draft->take("Edit", diff(draft->edited(), items));
    settle();
    return draft;
}

void Stage::show(Page *page)
{
    for (auto *model : page->findChildren<QAbstractTableModel *>()) {
        if (m_models == Models::Tested)
            new QAbstractItemModelTester(model, QAbstractItemModelTester::FailureReportingMode::Fatal, model);
    }
    m_window->setCurrentIndex(m_window->addWidget(page));
    m_actions->setPage(page);
    page->setFocus();
}

void Stage::closePage(Page *page)
{
    m_window->removeWidget(page);
    page->deleteLater();
    m_actions->setPage(this->page());
}

void Stage::openNamespace(const Address &address, const std::optional<std::string> &key)
{
    openedKey = toQString(address.toShortString() + ' ' + key.value_or(""));
}

void Stage::reviewDrafts()
{
    open<DraftReviewPage>(*m_workspace, *this);
    settle();
}

void Stage::reviewChange(Change change, Ticks ticks)
{
    open<ChangeReviewPage>(*m_workspace, *this, std::move(change), ticks);
}

QStringList Stage::rows() const
{
    const QAbstractItemModel &model = *table().model();
    QStringList result;
    for (int row = 0; row < model.rowCount(); ++row) {
        const auto cell = [&](int column) { return model.index(row, column).data().toString(); };
        const QVariant tick = model.index(row, 0).data(Qt::CheckStateRole);
        const QString box = tick.isValid() ? QStringList{"[ ] ", "[-] ", "[x] "}.at(tick.toInt()) : QString();
        result.append(box + cell(0) + '|' + cell(1) + '|' + cell(2));
    }
    return result;
}

QString Stage::banner(const char *name) const
{
    return find<Banner>(name).text();
}

void Stage::press(const char *keys) const
{
    QTest::keySequence(m_window->windowHandle(), QKeySequence(keys));
    settle();
}

void Stage::type(const QString &text) const
{
    QTest::keyClicks(QApplication::focusWidget(), text);
    settle();
}

void Stage::click(const QString &text) const
{
    for (auto *button : page()->findChildren<QPushButton *>()) {
        if (button->isVisible() && button->text().remove('&') == text) {
            QTest::mouseClick(button, Qt::LeftButton);
            return settle();
        }
    }
    qFatal("There is no button %s", qUtf8Printable(text));
}

void Stage::clickTickBox(int row) const
{
    const QRect cell = table().visualRect(table().model()->index(row, 0));
    QTest::mouseClick(table().viewport(), Qt::LeftButton, {}, {cell.left() + 16, cell.center().y()});
    settle();
}

void Stage::settle() const
{
    // Each round lets one reply lead to the next request.
    for (int round = 0; round < 3; ++round) {
        bool isSettled = false;
        QObject context;
        m_workspace->whenSettled(&context, [&] { isSettled = true; });
        waitUntil([&] {
            const auto indicators = m_window->findChildren<ProgressIndicator *>();
            const auto *review = qobject_cast<ChangePage *>(page());
            return isSettled && !(review && review->submission().check().isBusy())
                && std::ranges::none_of(indicators, &ProgressIndicator::isRunning);
        });
        m_workspace->backend().catalog().waitForFinished();
        QCoreApplication::processEvents();
    }
}

} // namespace leto::test
