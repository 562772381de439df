#include "app/desktop/connections/connection_form.h"

#include "app/desktop/connections/connections.h"
#include "app/desktop/look/form_dialog.h"
#include "app/desktop/look/icons.h"

#include <QAction>
#include <QCheckBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QUrl>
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

QString typedUrl(const QLineEdit &field, const QString &scheme)
{
    const QString text = field.text().trimmed();
    return text.isEmpty() || text.contains(u"://") ? text : scheme + text;
}

QString withParameter(const QString &url, const char *name, const QString &value)
{
    if (url.isEmpty() || value.isEmpty())
        return url;
    return url + (url.contains(u'?') ? u'&' : u'?') + name + u'=' + QUrl::toPercentEncoding(value, ",");
}

/// What the fields of one kind of connection say.
struct TypedConnection {
    ConnectionSpec spec;
    bool remembersPassword = false;
};

using ReadFields = std::function<TypedConnection()>;

QLineEdit *addLocation(FormDialog &dialog, ConnectionKind kind)
{
    const std::array labels{Connections::tr("Address"), Connections::tr("Portal"), Connections::tr("File"),
                            Connections::tr("Database")};
    const std::array<QString, 4> examples{"https://leto.example.com:8443", "https://apollo.example.com",
                                          Connections::tr("An existing store, or a new one"),
                                          "postgresql://leto@db.example.com:5432/leto"};
    const auto index = static_cast<std::size_t>(kind);
    return dialog.addField("location", labels.at(index), examples.at(index));
}

ReadFields addServerFields(FormDialog *dialog, QLineEdit *location, const ConnectionSpec &start)
{
    QLineEdit *caFile =
        dialog->addField("caFile", Connections::tr("CA file"), Connections::tr("Only for a private authority"));
    auto *plain = new QCheckBox(Connections::tr("Allow plain HTTP, which others can read"));
    dialog->addRow("allowPlainHttp", {}, plain);
    addBrowsing(caFile, QFileDialog::ExistingFile);
    caFile->setText(start.caFile);
    plain->setChecked(start.allowPlainHttp);
    const auto showScheme = [=] {
        const bool isPlain = ConnectionSpec{location->text().trimmed()}.isPlainHttp();
        dialog->setRowVisible(caFile, !isPlain);
        dialog->setRowVisible(plain, isPlain);
    };
    QObject::connect(location, &QLineEdit::textChanged, dialog, showScheme);
    showScheme();
    return [=] {
        return TypedConnection{{.location = typedUrl(*location, "https://"),
                                .caFile = caFile->isHidden() ? QString() : typedPath(*caFile),
                                .allowPlainHttp = !plain->isHidden() && plain->isChecked()}};
    };
}

ReadFields addApolloFields(FormDialog *dialog, QLineEdit *location, const ConnectionSpec &start)
{
    const ReadFields server = addServerFields(dialog, location, start);
    QLineEdit *apps =
        dialog->addField("apps", Connections::tr("Apps"), Connections::tr("Optional, separated by commas"));
    QLineEdit *user = dialog->addField("operator", Connections::tr("Operator"),
                                       Connections::tr("With a token: the Apollo user to record"));
    // They are part of the location.
    dialog->setRowVisible(apps, start.location.isEmpty());
    dialog->setRowVisible(user, start.location.isEmpty());
    dialog->addNote(Connections::tr("Next, sign in with your portal login or an Open API token."));
    return [=] {
        TypedConnection typed = server();
        QString &url = typed.spec.location;
        if (!url.isEmpty() && !typed.spec.isApollo())
            url.prepend("apollo+");
        url = withParameter(withParameter(url, "operator", user->text().trimmed()), "apps", apps->text().remove(u' '));
        return typed;
    };
}

ReadFields addDatabaseFields(FormDialog *dialog, const QLineEdit *location, const ConnectionSpec &start)
{
    QLineEdit *password = dialog->addSecret("databasePassword", Connections::tr("Password"));
    password->setPlaceholderText(start.user.isEmpty() ? Connections::tr("Unless ~/.pgpass has it")
                                                      : Connections::tr("Only to set another"));
    auto *remember = new QCheckBox(Connections::tr("Remember the password"));
    remember->setChecked(true);
    dialog->addRow("remember", {}, remember);
    dialog->addNote(Connections::tr("Anyone who can open the database has full rights: roles do not apply."));
    return [=] {
        return TypedConnection{{withParameter(typedUrl(*location, "postgresql://"), "password", password->text())},
                               remember->isChecked()};
    };
}

ReadFields addFields(ConnectionKind kind, FormDialog *dialog, QLineEdit *location, const ConnectionSpec &start)
{
    switch (kind) {
    case ConnectionKind::Server:
        return addServerFields(dialog, location, start);
    case ConnectionKind::Apollo:
        return addApolloFields(dialog, location, start);
    case ConnectionKind::Database:
        return addDatabaseFields(dialog, location, start);
    case ConnectionKind::Store:
        break;
    }
    addBrowsing(location, QFileDialog::AnyFile);
    return [location] { return TypedConnection{{typedPath(*location)}}; };
}

/// Saves the connection, whose location has no password, and hands one that was typed to the keychain or this run.
ConnectionSpec keep(Connections &connections, ConnectionSpec connection, const TypedConnection &typed)
{
    connection.user = connections.at(connection.location).user;
    connections.save(connection);
    if (connection.isDatabase() && typed.spec.location != connection.location) {
        const QString role = QUrl(connection.location).userName();
        connections.noteSignIn(connection.location, role.isEmpty() ? QStringLiteral("-") : role,
                               toUtf8(typed.spec.location), typed.remembersPassword);
    }
    return connections.at(connection.location);
}

FormDialog *makeConnectionForm(Connections &connections, ConnectionKind kind,
                               const std::optional<ConnectionSpec> &existing, QWidget *parent,
                               const std::function<void(const ConnectionSpec &)> &then)
{
    const std::array headings{Connections::tr("Add a server"), Connections::tr("Add an Apollo portal"),
                              Connections::tr("Add a store"), Connections::tr("Add a PostgreSQL store")};
    auto *dialog = new FormDialog(existing ? fill(Connections::tr("Edit %1"), existing->title())
                                           : headings.at(static_cast<std::size_t>(kind)),
                                  existing ? Connections::tr("Save") : Connections::tr("Connect"), parent);
    QLineEdit *location = addLocation(*dialog, kind);
    QLineEdit *name = dialog->addField("name", Connections::tr("Name"), Connections::tr("Optional"));
    if (existing) {
        // Its token, its offline copy and its leave to use plain HTTP are for this location alone.
        location->setText(existing->location);
        location->setEnabled(false);
        name->setText(existing->name);
        name->setFocus();
    }
    const ReadFields readFields = addFields(kind, dialog, location, existing.value_or(ConnectionSpec()));

    dialog->setAction([=, &connections] {
        TypedConnection typed = readFields();
        typed.spec.name = name->text().simplified();
        if (typed.spec.location.isEmpty())
            return dialog->finish(fail(ErrorKind::Invalid, Connections::tr("Enter the address.")));
        if (kind == ConnectionKind::Database && !typed.spec.isDatabase())
            return dialog->finish(
                fail(ErrorKind::Invalid, Connections::tr("The address must start with postgresql://")));
        whenDone(QtConcurrent::run(checked, typed.spec), dialog,
                 [=, &connections](const Result<ConnectionSpec> &connection) {
                     if (!connection)
                         return dialog->finish(Failure(connection.error()));
                     const ConnectionSpec kept = keep(connections, *connection, typed);
                     dialog->finish({});
                     then(kept);
                 });
    });
    return dialog;
}

} // namespace

ConnectionKind kindOf(const ConnectionSpec &connection)
{
    if (connection.isServer())
        return connection.isApollo() ? ConnectionKind::Apollo : ConnectionKind::Server;
    return connection.isDatabase() ? ConnectionKind::Database : ConnectionKind::Store;
}

void askForConnection(Connections &connections, ConnectionKind kind, const std::optional<ConnectionSpec> &existing,
                      QWidget *parent, const std::function<void(const ConnectionSpec &)> &then)
{
    makeConnectionForm(connections, kind, existing, parent, then)->open();
}

void askForLinkedServer(Connections &connections, const ProposalLink &link, QWidget *parent,
                        const std::function<void(const ConnectionSpec &)> &then)
{
    FormDialog *dialog = makeConnectionForm(connections, ConnectionKind::Server, {}, parent, then);
    auto *location = dialog->findChild<QLineEdit *>("location");
    location->setText(link.server);
    location->setCursorPosition(0);
    dialog->addNote(fill(Connections::tr("The link is to proposal %1 on a server that is new to you. Connect "
                                         "only if you know that address: you will be asked to sign in there."),
                         link.id));
    dialog->open();
}

} // namespace leto
