#pragma once

#include "core/client/backend.h"

#include <QAbstractTableModel>

namespace leto {

/// The releases of a namespace, newest first, read a page at a time.
class HistoryModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// ValueColumn has what each release made of the key that is asked about.
    enum Column {
        NumberColumn,
        TitleColumn,
        ValueColumn,
        AuthorColumn,
        TimeColumn,
        CountsColumn,
        FingerprintColumn,
        ColumnCount
    };

    explicit HistoryModel(Backend &backend, QObject *parent = nullptr);

    /// Starts again from the newest release. With an empty id the list stays empty.
    void setQuery(std::string namespaceId, std::optional<std::string> key);
    /// Adds the releases that are newer than the first row.
    void catchUp();
    bool isLoading() const { return m_loading; }
    /// Of the key that is asked about.
    bool hasPlainValues() const;
    const HistoryRecord &recordAt(int row) const { return m_records[static_cast<std::size_t>(row)]; }

    /// The author, and who released their proposal.
    static QString authorsOf(const Release &release);

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    bool canFetchMore(const QModelIndex &parent) const override;
    void fetchMore(const QModelIndex &parent) override;

signals:
    /// A page has arrived, even an empty one.
    void loaded();
    void failed(const QString &message);

private:
    void fetch(std::optional<ReleaseNumber> before);
    void takePage(std::vector<HistoryRecord> page, bool isNewest);
    QString textOf(const HistoryRecord &record, int column) const;

    Backend &m_backend;
    HistoryQuery m_query;
    std::vector<HistoryRecord> m_records;
    /// Numbers the queries, so that a late page of an earlier one is dropped.
    int m_generation = 0;
    bool m_loading = false;
    bool m_behind = false;
    bool m_hasMore = false;
};

} // namespace leto
