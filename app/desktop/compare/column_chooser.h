#pragma once

#include "app/desktop/compare/compare_sheet.h"

class QMenu;

namespace leto {

class Page;

/// Lets the user add, remove and move the columns of a sheet.
class ColumnChooser : public QObject {
    Q_OBJECT

public:
    ColumnChooser(CompareSheet &sheet, Page &page) : m_sheet(sheet), m_page(page) {}

    /// With a column's `index`, the menu starts with what can be done to that column.
    void fillMenu(QMenu &menu, int index = -1);
    void ask(ColumnKind kind, const ColumnPtr &replaced = nullptr);
    void remove(const ColumnSpec &spec);

private:
    void offerSections(QMenu &menu, const CompareColumn &column);
    void addActionsFor(QMenu &menu, int index);
    void move(int from, int to);

    CompareSheet &m_sheet;
    Page &m_page;
};

} // namespace leto
