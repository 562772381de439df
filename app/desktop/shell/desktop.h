#pragma once

#include "app/desktop/connections/connections.h"

namespace leto {

class MainWindow;
class Workspace;

/// The program: one window on one connection. Switching to another replaces the window and everything behind it.
class Desktop : public QObject {
    Q_OBJECT

public:
    /// Where the program keeps its own files.
    struct Places {
        QString settings;
        QString connections;
        QString drafts;
        QString caches;

        static Places standard();
    };

    /// What the user asked to see at the start.
    using Opening = std::function<void(MainWindow &)>;

    /// Closing the lifecycle saves what is being typed, and closes the connection.
    Desktop(Lifecycle &lifecycle, Places places, std::unique_ptr<Keychain> keychain);
    ~Desktop() override;

    /// Shows the window, at once or after a short wait for the keychain. See Connections::choose() for the target.
    /// LETO_TOKEN goes only to a server that the target or LETO_CONNECT names.
    Result<> start(const QString &target, Opening opening = {});
    /// The same on the saved connection that the link is on. For another server it shows the form for a new one. A
    /// link does not name a server in the sense of LETO_TOKEN.
    Result<> startAt(const ProposalLink &link, const QString &target = {});

    /// Null until it shows.
    MainWindow *window() const;
    Workspace *workspace() const;

private:
    struct Running;

    /// `named` is the user's own spelling of the connection, if they have named it.
    Result<> startOn(const ConnectionSpec &connection, const QString &named, Opening opening);
    void follow(const ProposalLink &link);
    Result<> open(const ConnectionSpec &connection, const std::string &token);
    void switchTo(const ConnectionSpec &connection, const Opening &opening = {});
    std::unique_ptr<MainWindow> makeWindow(Running &running);
    /// Replaces only the window, so that the drafts keep their undo history.
    void translateWindow();

    const Places m_places;
    Connections m_connections;
    std::string m_givenToken;
    /// Kept until a window has been able to show it.
    Opening m_opening;
    std::unique_ptr<Running> m_running;
    Lifecycle::Registration m_registration;
};

} // namespace leto
