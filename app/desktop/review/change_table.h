#pragma once

#include "app/desktop/review/change_delegate.h"

#include <QTableView>

class QLabel;

namespace leto {

/// The table of a ChangeView. Space or Delete toggles a tick, F2 edits a note and Enter asks for the entry in full.
class ChangeTable : public QTableView {
    Q_OBJECT

public:
    explicit ChangeTable(ChangeModel &model, QWidget *parent = nullptr);

    ChangeDelegate &delegate() const { return *m_delegate; }
    void setStatusShown(bool shown);
    bool isEditingNote() const { return state() == EditingState; }
    /// Puts a note that is being typed into the model.
    void commitNote();

signals:
    void detailsRequested();
    void columnsFitted();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;

private:
    std::vector<int> selectedRowNumbers() const;
    void editNote();
    void measureKeys();
    void fitColumns();
    void nameTopNamespace();

    ChangeModel &m_model;
    ChangeDelegate *m_delegate;
    /// Covers the Key header with the address of the top row once its heading has scrolled away.
    QLabel *m_address;
    int m_keyWidth = 0;
    bool m_widthIsUsers = false;
    bool m_fitting = false;
};

} // namespace leto
