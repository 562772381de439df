#include "app/desktop/connections/connections.h"

#include "core/formats/files.h"
#include "core/model/change/digest.h"
#include "core/platform/file_system.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtConcurrentRun>

namespace leto {
namespace {

constexpr int BookVersion = 1;

/// With the user in it, a token is never taken for another person's.
QString keychainKey(const ConnectionSpec &connection)
{
    return connection.user + u'@' + connection.location;
}

} // namespace

Connections::Connections(Lifecycle &lifecycle, std::unique_ptr<Keychain> keychain, QString path, QString cacheRoot)
    : m_keychain(std::move(keychain)), m_path(std::move(path)), m_cacheRoot(std::move(cacheRoot)),
      m_book(readBook(m_path).value_or(Book()))
{
    m_disk.setMaxThreadCount(1);
    m_registration = lifecycle.add(tr("the list of connections"), Phase::Flush, [this](QDeadlineTimer) {
        m_disk.waitForDone();
        return Result<>();
    });
}

Result<Connections::Book> Connections::readBook(const QString &path)
{
    if (!QFile::exists(path))
        return Book();
    LETO_TRY(bytes, readFile(path));
    const QJsonDocument json = QJsonDocument::fromJson(QByteArray::fromStdString(bytes));
    if (json["version"].toInt() != BookVersion)
        return fail(ErrorKind::Invalid, tr("%1 is damaged or from a newer Leto, and is left as it is"), path);
    Book book{.last = json["last"].toString()};
    const QJsonArray saved = json["connections"].toArray();
    for (const QJsonValue entry : saved) {
        if (const QString location = entry["location"].toString(); !location.isEmpty()) {
            book.saved.push_back({location, entry["name"].toString(), entry["user"].toString(),
                                  entry["caFile"].toString(), entry["allowPlainHttp"].toBool()});
        }
    }
    return book;
}

Result<> Connections::writeBook(const QString &path, const Book &book)
{
    QJsonArray saved;
    for (const ConnectionSpec &connection : book.saved) {
        saved.append(QJsonObject{{"location", connection.location},
                                 {"name", connection.name},
                                 {"user", connection.user},
                                 {"caFile", connection.caFile},
                                 {"allowPlainHttp", connection.allowPlainHttp}});
    }
    platform::makePrivateFolder(QFileInfo(path).path());
    const QJsonObject json{{"version", BookVersion}, {"last", book.last}, {"connections", saved}};
    return writeFile(path, QJsonDocument(json).toJson().toStdString(), FileAccess::OwnerOnly);
}

void Connections::edit(const std::function<void(Book &)> &step)
{
    step(m_book);
    emit changed();
    // The step is taken again on the file, which another window may have changed.
    const auto write = [path = m_path, step]() -> Result<> {
        LETO_TRY(book, readBook(path));
        step(book);
        return writeBook(path, book);
    };
    whenDone(QtConcurrent::run(&m_disk, write), this, [this](const Result<> &written) {
        if (!written)
            emit failed(fill(tr("The list of connections is not saved. %1"), written.error().message));
    });
}

std::vector<ConnectionSpec> Connections::all() const
{
    std::vector<ConnectionSpec> connections{at(defaultStorePath())};
    for (const ConnectionSpec &connection : m_book.saved) {
        if (connection.location != connections.front().location)
            connections.push_back(connection);
    }
    return connections;
}

ConnectionSpec Connections::at(const QString &location) const
{
    const auto found = std::ranges::find(m_book.saved, location, &ConnectionSpec::location);
    return found == m_book.saved.end() ? ConnectionSpec{location} : *found;
}

std::optional<ConnectionSpec> Connections::serving(const ProposalLink &link) const
{
    const auto found =
        std::ranges::find_if(m_book.saved, [&link](const ConnectionSpec &saved) { return link.isOn(saved.location); });
    return found == m_book.saved.end() ? std::nullopt : std::optional(*found);
}

Result<ConnectionSpec> Connections::choose(const QString &target)
{
    if (target.isEmpty()) {
        // One that no longer works, having lost its CA file, must not keep the window from opening.
        const ConnectionSpec fallback = at(defaultStorePath());
        return m_book.last.isEmpty() ? fallback : checked(at(m_book.last)).value_or(fallback);
    }
    LETO_TRY(canonical, checked({.location = target, .allowPlainHttp = true}));
    if (std::ranges::count(m_book.saved, canonical.location, &ConnectionSpec::location) == 0)
        m_book.saved.push_back({canonical.location});
    return checked(at(canonical.location));
}

void Connections::save(const ConnectionSpec &connection)
{
    edit([connection](Book &book) {
        const auto found = std::ranges::find(book.saved, connection.location, &ConnectionSpec::location);
        if (found == book.saved.end())
            book.saved.push_back(connection);
        else
            *found = connection;
    });
}

void Connections::remove(const QString &location)
{
    if (at(location).isServer() || at(location).isDatabase())
        forgetSignIn(location);
    edit([location](Book &book) {
        std::erase_if(book.saved, [&](const ConnectionSpec &saved) { return saved.location == location; });
        if (book.last == location)
            book.last.clear();
    });
}

void Connections::replace(const ConnectionSpec &old, const ConnectionSpec &connection)
{
    if (const auto held = m_tokens.find(old.location); held != m_tokens.end())
        holdToken(connection.location, held->second);
    save(connection);
    remove(old.location);
    emit switchRequested(connection);
}

void Connections::noteUsed(const ConnectionSpec &connection)
{
    if (m_book.last == connection.location)
        return;
    edit([connection](Book &book) {
        book.last = connection.location;
        if (std::ranges::find(book.saved, connection.location, &ConnectionSpec::location) == book.saved.end())
            book.saved.push_back(connection);
    });
}

void Connections::findToken(const ConnectionSpec &connection, QObject *context,
                            const std::function<void(const std::string &)> &then)
{
    if (const auto held = m_tokens.find(connection.location); held != m_tokens.end())
        return then(std::string(held->second));
    // Asking may bring up the keychain's own prompt, so ask only where there can be a token.
    if (connection.user.isEmpty())
        return then({});
    whenDone(m_keychain->read(keychainKey(connection)), context,
             [then](const Result<std::string> &token) { then(token.value_or(std::string())); });
}

void Connections::noteSignIn(const QString &location, const QString &user, const std::string &token, bool remember)
{
    ConnectionSpec connection = at(location);
    if (!connection.user.isEmpty() && (!remember || connection.user != user))
        m_keychain->remove(keychainKey(connection));
    connection.user = user;
    save(connection);
    holdToken(location, token);
    if (!remember)
        return;
    whenDone(m_keychain->write(keychainKey(connection), token), this, [this](const Result<> &kept) {
        if (!kept)
            emit notice(tr("Sign-in not saved. Leto will ask again next time."));
    });
}

QFuture<bool> Connections::forgetSignIn(const QString &location)
{
    holdToken(location, {});
    if (!at(location).user.isEmpty())
        m_keychain->remove(keychainKey(at(location)));
    return QtConcurrent::run(&m_disk, [folder = cacheFolder(location)] { return QDir(folder).removeRecursively(); });
}

QString Connections::cacheFolder(const QString &location) const
{
    return m_cacheRoot + u'/' + toQString(digest(toUtf8(location)));
}

QString Connections::cacheFolder(const QString &location, const std::string &reader) const
{
    return reader.empty() ? QString() : cacheFolder(location) + u'/' + toQString(digest(reader));
}

} // namespace leto
