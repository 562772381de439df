#pragma once

#include <QTableView>

namespace leto {

class HistoryModel;

/// The list of releases. Selecting several asks for the diff between the oldest and the newest of them.
class HistoryTable : public QTableView {
    Q_OBJECT

public:
    explicit HistoryTable(HistoryModel &model, QWidget *parent = nullptr);
};

} // namespace leto
