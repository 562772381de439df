#include "app/desktop/shell/dialogs.h"

#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/page/command.h"
#include "core/model/text.h"

#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

namespace leto {
namespace {

class ShortcutSheet : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ShortcutSheet)

public:
    explicit ShortcutSheet(QWidget *parent);

private:
    static void addSection(QFormLayout &column, const QString &title);
    static void addLine(QFormLayout &column, const QString &text, const QString &keys);
    static void addMenu(QFormLayout &column, Menu menu);
};

ShortcutSheet::ShortcutSheet(QWidget *parent) : QDialog(parent)
{
    setObjectName("shortcutSheet");
    setWindowTitle(tr("Keyboard shortcuts"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto *columns = new QHBoxLayout;
    columns->setSpacing(36);
    const auto addColumn = [columns]() -> QFormLayout & {
        auto *column = new QFormLayout;
        column->setHorizontalSpacing(20);
        column->setVerticalSpacing(5);
        columns->addLayout(column);
        return *column;
    };
    QFormLayout &first = addColumn();
    addMenu(first, Menu::File);
    addMenu(first, Menu::Change);
    QFormLayout &second = addColumn();
    addMenu(second, Menu::Edit);
    QFormLayout &third = addColumn();
    addMenu(third, Menu::View);
    addSection(third, tr("In a cell"));
    const auto native = [](QKeyCombination keys) { return QKeySequence(keys).toString(QKeySequence::NativeText); };
    addLine(third, tr("Commit and move down"), native(Qt::Key_Return));
    addLine(third, tr("Commit and move right"), native(Qt::Key_Tab));
    addLine(third, tr("Edit on several lines"), native(Qt::SHIFT | Qt::Key_Return));

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(24, 8, 24, 16);
    layout->addLayout(columns);
    layout->addWidget(buttons);
}

void ShortcutSheet::addSection(QFormLayout &column, const QString &title)
{
    QLabel *heading = headingLabel(title);
    heading->setContentsMargins(0, 12, 0, 2);
    column.addRow(heading);
}

void ShortcutSheet::addLine(QFormLayout &column, const QString &text, const QString &keys)
{
    QLabel *label = mutedLabel(keys);
    label->setAlignment(Qt::AlignRight);
    column.addRow(plainLabel(text), label);
}

void ShortcutSheet::addMenu(QFormLayout &column, Menu menu)
{
    // Chinese puts the mnemonic in brackets after the title.
    static const QRegularExpression Mnemonic(QStringLiteral(R"(\(&.\)|&)"));
    addSection(column, titleOf(menu).remove(Mnemonic));
    for (const CommandInfo &info : commands()) {
        if (info.menu == menu && !info.shortcuts.isEmpty())
            addLine(column, QString(info.text).remove(u'…'), shortcutText(info.command));
    }
}

QMessageBox *plainMessageBox(QWidget *parent, const QString &text, const QString &details)
{
    // The box's second text has no format of its own in Qt 6.4.
    auto *box = new QMessageBox(QMessageBox::NoIcon, QStringLiteral("Leto"), text + "\n\n" + details,
                                QMessageBox::NoButton, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

} // namespace

void confirmLoss(QWidget *owner, const QString &question, const QString &loss, const QString &proceedText,
                 std::function<void()> proceed)
{
    QMessageBox *box = plainMessageBox(owner, question, loss);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    QPushButton *button = box->addButton(proceedText, QMessageBox::DestructiveRole);
    setButtonRole(button, ButtonRole::Danger);
    QObject::connect(button, &QPushButton::clicked, owner, std::move(proceed), Qt::QueuedConnection);
    box->open();
}

void showShortcutSheet(QWidget *window)
{
    (new ShortcutSheet(window))->open();
}

void showAbout(QWidget *window, const QString &storeLocation)
{
    QMessageBox *box = plainMessageBox(
        window, "Leto " + QCoreApplication::applicationVersion(),
        fill(QObject::tr("A configuration centre: edit a table, read the diff, release.\n\nStore: %1\n\n"
                         "MIT licence. Uses Qt %2 under the LGPL."),
             storeLocation, QString::fromLatin1(qVersion())));
    box->setIconPixmap(applicationIcon().pixmap(56));
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->addButton(QMessageBox::Close);
    box->open();
}

} // namespace leto
