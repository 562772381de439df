#include "app/desktop/connections/connection_form.h"

#include "app/desktop/connections/connections.h"
#include "app/desktop/look/form_dialog.h"
#include "app/desktop/look/icons.h"

#include <QAction>
#include <QCheckBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QtConcurrentRun>

namespace leto {
namespace {

void addBrowsing(QLineEdit *field, QFileDialog::FileMode mode)
{
    QAction *browse = field->addAction(iconOf(Icon::Open), QLineEdit::TrailingPosition);
    browse->setText(Connections::tr("Choose a file"));
    QObject::connect(browse, &QAction::triggered, field, [field, mode] {
        auto *dialog = new QFileDialog(field->window(), field->accessibleName());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(mode);
        QObject::connect(dialog, &QFileDialog::fileSelected, field, &QLineEdit::setText);
        dialog->open();
    });
}

/// There is no shell here to read a leading ~.
QString typedPath(const QLineEdit &field)
{
    const QString text = field.text().trimmed();
    if (text.isEmpty() || text.contains(u"://"))
        return text;
    return QFileInfo(text.startsWith(u"~/") ? QDir::homePath() + text.mid(1) : text).absoluteFilePath();
}

QString typedUrl(const QLineEdit &field)
{
    const QString text = field.text().trimmed();
    return text.isEmpty() || text.contains(u"://") ? text : "https://" + text;
}

} // namespace

void askForConnection(Connections &connections, ConnectionKind kind, const std::optional<ConnectionSpec> &existing,
                      QWidget *parent, const std::function<void(const ConnectionSpec &)> &then)
{
    const bool isServer = kind == ConnectionKind::Server;
    const QString adding = isServer ? Connections::tr("Add a server") : Connections::tr("Add a store");
    auto *dialog = new FormDialog(existing ? fill(Connections::tr("Edit %1"), existing->title()) : adding,
                                  existing ? Connections::tr("Save") : Connections::tr("Connect"), parent);
    QLineEdit *location = isServer
        ? dialog->addField("location", Connections::tr("Address"), "https://leto.example.com:8443")
        : dialog->addField("location", Connections::tr("File"), Connections::tr("An existing store, or a new one"));
    QLineEdit *name = dialog->addField("name", Connections::tr("Name"), Connections::tr("Optional"));
    QLineEdit *caFile =
        dialog->addField("caFile", Connections::tr("CA file"), Connections::tr("Only for a private authority"));
    auto *plain = new QCheckBox(Connections::tr("Allow plain HTTP, which others can read"));
    dialog->addRow("allowPlainHttp", {}, plain);
    addBrowsing(isServer ? caFile : location, isServer ? QFileDialog::ExistingFile : QFileDialog::AnyFile);

    const auto showScheme = [=] {
        const bool isPlain = location->text().trimmed().startsWith(u"http://", Qt::CaseInsensitive);
        dialog->setRowVisible(caFile, isServer && !isPlain);
        dialog->setRowVisible(plain, isServer && isPlain);
    };
    QObject::connect(location, &QLineEdit::textChanged, dialog, showScheme);
    if (existing) {
        // Its token, its offline copy and its leave to use plain HTTP are for this location alone.
        location->setText(existing->location);
        location->setEnabled(false);
        name->setText(existing->name);
        name->setFocus();
        caFile->setText(existing->caFile);
        plain->setChecked(existing->allowPlainHttp);
    }
    showScheme();

    dialog->setAction([=, &connections] {
        const ConnectionSpec typed{.location = isServer ? typedUrl(*location) : typedPath(*location),
                                   .name = name->text().simplified(),
                                   .caFile = caFile->isHidden() ? QString() : typedPath(*caFile),
                                   .allowPlainHttp = !plain->isHidden() && plain->isChecked()};
        if (typed.location.isEmpty())
            return dialog->finish(fail(ErrorKind::Invalid, Connections::tr("Say where it is.")));
        whenDone(QtConcurrent::run(checked, typed), dialog, [=, &connections](Result<ConnectionSpec> connection) {
            if (!connection)
                return dialog->finish(Failure(connection.error()));
            connection->user = connections.at(connection->location).user;
            connections.save(*connection);
            dialog->finish({});
            then(*connection);
        });
    });
    dialog->open();
}

} // namespace leto
