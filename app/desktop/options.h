#pragma once

#include <QCommandLineOption>
#include <QObject>

namespace leto {

/// The window's command line. Parsing, help, the manual page and completion all read this.
struct WindowOptions {
    struct Subject {
        QString name;
        QString help;
    };

    QString description = QObject::tr("Opens Leto's window, where you edit, review and release configuration.");
    QCommandLineOption connect{{"c", "connect"},
                               QObject::tr("A store file, a postgresql:// URL, a server or an Apollo portal. Without "
                                           "it: LETO_CONNECT, else the last connection."),
                               "TARGET"};
    QCommandLineOption help{{"h", "help"}, QObject::tr("Show this help.")};
    QCommandLineOption version{{"v", "version"}, QObject::tr("Print the version")};
    /// One of these may follow the options.
    Subject address{"ADDRESS", QObject::tr("A namespace to open, such as shop/dev/application.")};
    Subject plan{"X.letoplan", QObject::tr("A plan to review. It needs no store.")};
    Subject link{"LINK", QObject::tr("A proposal to open, such as https://leto.example.com/proposals/12.")};

    QList<QCommandLineOption> all() const { return {connect, help, version}; }
};

} // namespace leto
