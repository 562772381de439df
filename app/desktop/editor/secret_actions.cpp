#include "app/desktop/editor/secret_actions.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/exact_text_edit.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/secret_clipboard.h"
#include "app/desktop/workspace/draft_edits.h"
#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/requests/secret_requests.h"
#include "core/secrets/sealing.h"

#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGuiApplication>
#include <QPushButton>
#include <QTimer>
#include <QVBoxLayout>

namespace leto {
namespace {

constexpr int SecondsRevealed = 30;

void setSecretAndExplain(Draft &draft, std::vector<RowId> rows, Banner &notice, SecretScope scope)
{
    const DraftTable &table = draft.table();
    std::erase_if(rows, [&](RowId id) { return id >= table.idLimit() || !table.seen(id).isLive(); });
    const bool isWhole = scope == SecretScope::Document;
    const ItemPtr text = isWhole ? table.find(DocumentKey) : nullptr;
    const bool secret = isWhole
        ? !text || !staysSecret(*text)
        : !std::ranges::all_of(rows, [&](RowId id) { return staysSecret(*table.seen(id).item); });
    const auto changes = [secret](const ItemPtr &released) { return released && released->isSecret() != secret; };
    const bool changesRelease = (isWhole && changes(draft.released().items.find(DocumentKey)))
        || std::ranges::any_of(rows, [&](RowId id) { return changes(table.row(id).released.item); });
    if (const Result<> done = isWhole ? draft.setDocumentSecret(secret) : draft.setSecret(rows, secret); !done)
        notice.showError(done.error().message);
    else if (changesRelease)
        notice.showMessage(Banner::Kind::Notice,
                           secret ? markingNotice()
                                  : QObject::tr("Once this is released, everyone who may view the namespace can read "
                                                "the value. Until then it stays masked."));
}

void copyForAWhile(const QString &text)
{
    // The timer ends when anything else is copied.
    QTimer::singleShot(std::chrono::seconds(SecondsRevealed), copySecret(text), [] {
        QTimer::singleShot(0, QGuiApplication::clipboard(), [] { QGuiApplication::clipboard()->clear(); });
    });
}

void showClearValue(const Address &address, const Item &clear, QWidget *parent)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setObjectName("revealed");
    dialog->setWindowTitle(QObject::tr("Revealed secret"));
    auto *value = new ExactTextEdit;
    value->setObjectName("clearValue");
    value->setAccessibleName(QObject::tr("Value"));
    value->setText(toQString(clear.value.shown()));
    value->setReadOnly(true);
    value->setTabChangesFocus(true);
    QLabel *countdown = mutedLabel();
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton *copy = buttons->addButton(QObject::tr("Cop&y"), QDialogButtonBox::ActionRole);
    copy->setToolTip(fill(QObject::tr("The clipboard is emptied after %1 seconds"), SecondsRevealed));
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(copy, &QPushButton::clicked, dialog, [dialog, value] {
        copyForAWhile(value->text());
        dialog->accept();
    });

    auto *timer = new QTimer(dialog);
    const auto tick = [dialog, countdown, end = QDeadlineTimer(std::chrono::seconds(SecondsRevealed))] {
        countdown->setText(
            fill(QObject::tr("The audit log records this. Closes in %1 s."), (end.remainingTime() + 500) / 1000));
        if (end.hasExpired())
            dialog->reject();
    };
    QObject::connect(timer, &QTimer::timeout, dialog, tick);
    timer->start(std::chrono::seconds(1));
    tick();

    auto *footer = new QHBoxLayout;
    footer->addWidget(countdown, 1);
    footer->addWidget(buttons);
    QVBoxLayout *layout = columnIn(dialog);
    layout->addWidget(new ElidedLabel(fill(QObject::tr("%1 in %2"), inQuotes(clear.key), address.toShortString())));
    layout->addWidget(value, 1);
    layout->addLayout(footer);
    dialog->resize(560, clear.value.shown().find('\n') == std::string::npos ? 200 : 420);
    dialog->open();
}

} // namespace

QString whyNotReveal(const Workspace &workspace, const Address &address, const ItemPtr &item)
{
    if (!item || !item->isSecret())
        return QObject::tr("This is not a secret.");
    return whyNotRevealing(workspace, Scope::of(address));
}

void toggleSecret(Workspace &workspace, const DraftPtr &draft, std::vector<RowId> rows, Banner &notice,
                  SecretScope scope)
{
    if (const QString reason = whyNot(workspace, Feature::Secrets); !reason.isEmpty())
        return notice.showError(reason);
    if (!workspace.catalog().publicKey.empty())
        return setSecretAndExplain(*draft, std::move(rows), notice, scope);
    whenDone(workspace.settledAfter(workspace.backend().call(request::MakeSecretKey{})), &notice,
             [draft, rows = std::move(rows), &notice, scope](const Result<SecretKeyInfo> &key) {
                 if (!key)
                     return notice.showError(
                         fill(QObject::tr("The store has no key for secrets yet, and could not make one. %1"),
                              key.error().message));
                 draft->finishEditing();
                 setSecretAndExplain(*draft, rows, notice, scope);
             });
}

void fetchSecret(Workspace &workspace, const Address &address, const ItemPtr &item, Banner &notice,
                 std::function<void(const Item &clear)> then)
{
    if (const QString reason = whyNotReveal(workspace, address, item); !reason.isEmpty())
        return notice.showMessage(Banner::Kind::Notice, reason);
    whenDone(workspace.backend().call(request::RevealSecret{*item}), &notice,
             [&notice, then = std::move(then)](const Result<Item> &clear) {
                 if (!clear)
                     notice.showError(clear.error().message);
                 else if (notice.parentWidget()->isVisible())
                     then(*clear);
             });
}

void revealSecret(Workspace &workspace, const Address &address, const ItemPtr &item, Banner &notice)
{
    fetchSecret(workspace, address, item, notice,
                [address, &notice](const Item &clear) { showClearValue(address, clear, notice.parentWidget()); });
}

} // namespace leto
