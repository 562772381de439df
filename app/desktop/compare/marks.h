#pragma once

#include "core/model/records/catalog.h"

#include <QObject>

namespace leto {

class Banner;
class CompareSheet;
class CompareTable;

/// Sets and clears the "meant to differ" marks of the keys in a table.
class KeyMarker : public QObject {
    Q_OBJECT

public:
    KeyMarker(const CompareSheet &sheet, CompareTable &table, Banner &notice)
        : m_sheet(sheet), m_table(table), m_notice(notice)
    {
    }

    /// Marks the selected keys or, if they all are marked, clears their marks.
    void toggleSelected();
    void askForReason(std::vector<Mark> marks);

private:
    void clear(const std::vector<Mark> &marks);

    const CompareSheet &m_sheet;
    CompareTable &m_table;
    Banner &m_notice;
};

/// "Meant to differ: its own database · mei · 2 h ago"
QString explainMark(const Mark &mark);

} // namespace leto
