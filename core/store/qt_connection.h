#pragma once

#include <QSqlDatabase>

#include <mutex>

namespace leto {

/// A Qt Sql connection under a name of its own, which leaves Qt's registry with it.
class QtConnection {
public:
    explicit QtConnection(const QString &driver)
    {
        // Qt registers its clean-up with the first connection, without a lock. If two threads both do, each clean-up
        // registers the other again, and the program never exits.
        static std::mutex mutex;
        static int connections = 0;
        const std::scoped_lock lock(mutex);
        m_connection = QSqlDatabase::addDatabase(driver, "leto-" + QString::number(++connections));
    }

    ~QtConnection()
    {
        const QString name = m_connection.connectionName();
        m_connection = {};
        QSqlDatabase::removeDatabase(name);
    }

    Q_DISABLE_COPY_MOVE(QtConnection)

    QSqlDatabase &operator*() { return m_connection; }
    QSqlDatabase *operator->() { return &m_connection; }

private:
    QSqlDatabase m_connection;
};

} // namespace leto
