#pragma once

#include "core/model/palette.h"

#include <QTableView>

namespace leto {

/// A read-only table of plain text, in which one row can be selected.
class TextTable : public QTableView {
    Q_OBJECT

public:
    struct Column {
        QString title;
        /// In pixels; 0 for a share of the room that is left.
        int width = 0;
        /// Its texts keep their environment when they are cut.
        bool hasAddresses = false;
    };

    struct Row {
        /// The selection follows it when the rows are replaced.
        QString id;
        QStringList cells;
        std::optional<Tone> tone{};
        bool muted = false;

        bool operator==(const Row &) const = default;
    };

    TextTable(const char *name, const QString &accessibleName, const std::vector<Column> &columns,
              QWidget *parent = nullptr);

    void setRows(std::vector<Row> rows);
    std::optional<std::size_t> selectedRow() const;
    void selectById(const QString &id);
    /// What to say while there are no rows.
    void setPlaceholder(const QString &text);

signals:
    /// Also after the rows were replaced.
    void selectedRowChanged();
    /// By a double click or Enter.
    void rowChosen(std::size_t row);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    class Model;

    Model *m_model;
    QString m_placeholder;
};

} // namespace leto
