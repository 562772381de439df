#pragma once

#include "app/desktop/across/across_sheet.h"
#include "core/model/palette.h"

#include <QAbstractTableModel>

namespace leto {

/// A sheet as a table: namespaces down and keys across, or the other way round.
class AcrossModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// The most room that the text of a header or a cell gets.
    static constexpr int WidestSection = 320;

    explicit AcrossModel(AcrossSheet &sheet);

    AcrossSheet &sheet() const { return m_sheet; }
    bool hasKeysAsRows() const { return m_hasKeysAsRows; }
    void setKeysAsRows(bool asRows);

    AcrossSheet::Cell cellAt(const QModelIndex &index) const;
    QModelIndex indexOf(AcrossSheet::Cell cell) const;
    /// Unset for a cell that its draft leaves as it is.
    std::optional<Tone> toneOf(AcrossSheet::Cell cell) const;
    /// Why the cell would be refused; empty if it would not.
    QString faultOf(AcrossSheet::Cell cell) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

private:
    QString describe(AcrossSheet::Cell cell) const;
    QString nameOfSpace(int space) const;

    AcrossSheet &m_sheet;
    bool m_hasKeysAsRows = false;
    /// For each part of an address: whether the namespaces differ in it.
    std::array<bool, 4> m_varies{};
};

} // namespace leto
