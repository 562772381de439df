#pragma once

#include "app/desktop/connections/connection.h"
#include "app/desktop/connections/keychain.h"
#include "app/desktop/connections/proposal_link.h"

#include <QThreadPool>

namespace leto {

/// The user's saved connections, their tokens, and what was last read from them. One serves a whole process.
class Connections : public QObject {
    Q_OBJECT

public:
    /// Reads the list from a file that only its owner can read. Closing the lifecycle waits for changes to be written.
    Connections(Lifecycle &lifecycle, std::unique_ptr<Keychain> keychain, QString path, QString cacheRoot);

    /// The default store first, whether it is saved or not.
    std::vector<ConnectionSpec> all() const;
    /// The saved one at this location, or one with default settings.
    ConnectionSpec at(const QString &location) const;
    /// The saved one that the link is on.
    std::optional<ConnectionSpec> serving(const ProposalLink &link) const;
    /// The target, which is then listed until the program ends; if that is empty, the one that was used last.
    Result<ConnectionSpec> choose(const QString &target);

    void save(const ConnectionSpec &connection);
    /// Its token and offline copy go too. Its store and its drafts stay.
    void remove(const QString &location);
    /// Switches to the same store under another location, with the sign-in that this run holds.
    void replace(const ConnectionSpec &old, const ConnectionSpec &connection);
    /// Saves it if it is new, and makes it the one to open next time.
    void noteUsed(const ConnectionSpec &connection);

    /// Gives the token of this run, else the keychain's, else an empty one: at once unless the keychain is asked.
    void findToken(const ConnectionSpec &connection, QObject *context,
                   const std::function<void(const std::string &)> &then);
    /// Keeps it until the program ends.
    void holdToken(const QString &location, const std::string &token) { m_tokens[location] = token; }
    bool holdsToken(const QString &location) const { return m_tokens.contains(location); }
    /// Holds the token, records whose it is, and puts it in the keychain or takes an earlier one out.
    void noteSignIn(const QString &location, const QString &user, const std::string &token, bool remember);
    /// Removes the token and the offline copies. The future finishes when the copies are gone.
    QFuture<bool> forgetSignIn(const QString &location);

    /// For what one person has read from a server. `reader` is a user's name or, where that is unknown, a token.
    QString cacheFolder(const QString &location, const std::string &reader) const;

signals:
    void changed();
    /// Something that the user should know, as one short line of plain text.
    void notice(const QString &message);
    void failed(const QString &message);
    /// Asks for a window on this connection, in place of the present one.
    void switchRequested(const leto::ConnectionSpec &connection);

private:
    struct Book {
        std::vector<ConnectionSpec> saved{};
        QString last{};
    };

    static Result<Book> readBook(const QString &path);
    static Result<> writeBook(const QString &path, const Book &book);
    void edit(const std::function<void(Book &)> &step);
    QString cacheFolder(const QString &location) const;

    const std::unique_ptr<Keychain> m_keychain;
    const QString m_path;
    const QString m_cacheRoot;
    Book m_book;
    std::map<QString, std::string> m_tokens;
    QThreadPool m_disk;
    Lifecycle::Registration m_registration;
};

} // namespace leto
