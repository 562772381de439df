#pragma once

#include <QSqlDatabase>

#include <atomic>

namespace leto {

/// A Qt Sql connection under a name of its own, which leaves Qt's registry with it.
class QtConnection {
public:
    explicit QtConnection(const QString &driver)
    {
        static std::atomic<int> connections;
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
