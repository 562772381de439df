#include "app/desktop/connections/connection_form.h"

#include "app/desktop/connections/connections.h"
#include "app/desktop/connections/layout_dialog.h"
#include "app/desktop/connections/probe.h"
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
    const std::array labels{Connections::tr("Address"),  Connections::tr("Portal"),     Connections::tr("File"),
                            Connections::tr("Database"), Connections::tr("Repository"), Connections::tr("Address")};
    const std::array<QString, 6> examples{"https://leto.example.com:8443",
                                          "https://apollo.example.com",
                                          Connections::tr("An existing store, or a new one"),
                                          "postgresql://leto@db.example.com:5432/leto",
                                          "https://git.example.com/ops/config.git",
                                          "http://nacos.example.com:8848"};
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

ReadFields addGitFields(FormDialog *dialog, QLineEdit *location, const ConnectionSpec &start)
{
    QLineEdit *branch =
        dialog->addField("branch", Connections::tr("Branch"), Connections::tr("Only if it is not the default one"));
    dialog->setRowVisible(branch, start.location.isEmpty());
    const ReadFields server = addServerFields(dialog, location, start);
    dialog->addNote(Connections::tr(
        "Leto uses your git identity, SSH keys and credential helper, and works in a copy of its own."));
    return [=] {
        TypedConnection typed = server();
        // It can be a path or USER@HOST:PATH, which take no https://.
        typed.spec.location = location->text().trimmed();
        if (typed.spec.location.startsWith(u"~/"))
            typed.spec.location = typedPath(*location);
        if (!typed.spec.location.isEmpty() && !typed.spec.isGit())
            typed.spec.location.prepend("git+");
        typed.spec.location = withParameter(typed.spec.location, "branch", branch->text().trimmed());
        return typed;
    };
}

ReadFields addNacosFields(FormDialog *dialog, QLineEdit *location, const ConnectionSpec &start)
{
    const ReadFields server = addServerFields(dialog, location, start);
    QLineEdit *spaces =
        dialog->addField("namespaces", Connections::tr("Namespaces"), Connections::tr("Optional, separated by commas"));
    dialog->setRowVisible(spaces, start.location.isEmpty());
    dialog->addNote(Connections::tr("Next, sign in with your Nacos login if the server asks for one."));
    return [=] {
        TypedConnection typed = server();
        QString &url = typed.spec.location;
        if (!url.isEmpty() && !typed.spec.isNacos())
            url.prepend("nacos+");
        url = withParameter(url, "namespaces", spaces->text().remove(u' '));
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
    case ConnectionKind::Git:
        return addGitFields(dialog, location, start);
    case ConnectionKind::Nacos:
        return addNacosFields(dialog, location, start);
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

/// Fetches the repository while the form waits, so that a wrong address can be mended there.
void askForLayout(const ConnectionSpec &connection, FormDialog &form,
                  const std::function<void(const ConnectionSpec &)> &then)
{
    auto *probe = new Probe(&form);
    const Result<Backend *> backend = probe->open(connection.options({}));
    if (!backend)
        return form.finish(Failure(backend.error()));
    QObject::connect(*backend, &Backend::progressed, &form, &FormDialog::showProgress);
    whenDone((*backend)->call(request::ListFiles{}), &form, [=, &form](const Result<FileListing> &listing) {
        if (!listing)
            return form.finish(Failure(listing.error()));
        auto *dialog = new LayoutDialog(**backend, connection, Connections::tr("Connect"), then, &form);
        QObject::connect(dialog, &QDialog::rejected, &form, &FormDialog::stopWaiting);
        dialog->open();
    });
}

FormDialog *makeConnectionForm(Connections &connections, ConnectionKind kind,
                               const std::optional<ConnectionSpec> &existing, QWidget *parent,
                               const std::function<void(const ConnectionSpec &)> &then)
{
    const std::array headings{Connections::tr("Add a server"),         Connections::tr("Add an Apollo portal"),
                              Connections::tr("Add a store"),          Connections::tr("Add a PostgreSQL store"),
                              Connections::tr("Add a git repository"), Connections::tr("Add a Nacos server")};
    auto *dialog = new FormDialog(existing ? fill(Connections::tr("Edit %1"), existing->title())
                                           : headings.at(static_cast<std::size_t>(kind)),
                                  existing                          ? Connections::tr("Save")
                                      : kind == ConnectionKind::Git ? Connections::tr("Continue…")
                                                                    : Connections::tr("Connect"),
                                  parent);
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
                     const auto take = [=, &connections](const ConnectionSpec &chosen) {
                         const ConnectionSpec kept = keep(connections, chosen, typed);
                         dialog->finish({});
                         then(kept);
                     };
                     if (kind == ConnectionKind::Git && !existing)
                         return askForLayout(*connection, *dialog, take);
                     take(*connection);
                 });
    });
    return dialog;
}

} // namespace

ConnectionKind kindOf(const ConnectionSpec &connection)
{
    if (connection.isGit() || connection.isNacos())
        return connection.isGit() ? ConnectionKind::Git : ConnectionKind::Nacos;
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
