#pragma once

#include "app/desktop/search/hit_model.h"

#include <QTableView>

namespace leto {

class Workspace;

/// Shows hits with their matches marked, and beside each what a replacement would make of it.
class HitTable : public QTableView {
    Q_OBJECT

public:
    HitTable(HitModel &model, const Workspace &workspace, QWidget *parent = nullptr);

    void goToRow(int row);

signals:
    /// By Enter or a double click.
    void chosen();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    HitModel &m_model;
};

} // namespace leto
