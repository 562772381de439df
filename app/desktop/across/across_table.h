#pragma once

#include "app/desktop/across/across_model.h"

#include <QTableView>

#include <set>

namespace leto {

/// The grid. What is typed in one cell goes to all that are selected.
class AcrossTable : public QTableView {
    Q_OBJECT

public:
    explicit AcrossTable(AcrossModel &model, QWidget *parent = nullptr);

    std::vector<AcrossSheet::Cell> selectedCells() const;
    std::optional<AcrossSheet::Cell> currentCell() const;
    /// Selects the key in every namespace.
    void showKey(const std::string &key);
    void finishEditing();

    void copy() const;
    /// One value fills the selection, and a block of cells starts at the current one.
    void paste();
    /// Gives the first selected value of each column to the cells below it.
    void fillDown();

signals:
    /// The user may not edit so many of the namespaces.
    void skipped(int count);
    /// A value of several lines is for the namespace's own editor.
    void editorWanted(leto::AcrossSheet::Cell cell);

protected:
    bool edit(const QModelIndex &index, EditTrigger trigger, QEvent *event) override;
    void closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint) override;

private:
    class Delegate;

    /// A rectangle of cells, by names, which outlast a reset.
    struct Block {
        std::set<std::string> addresses;
        std::set<std::string> keys;
    };

    void rememberPlace();
    void restorePlace();

    void fitSections();
    void takeTyped(const QModelIndex &index, const std::string &text, const ItemPtr &seen);

    AcrossModel &m_model;
    /// Where the user was before the model was reset.
    std::optional<std::pair<Address, std::string>> m_place;
    std::vector<Block> m_selected;
};

} // namespace leto
