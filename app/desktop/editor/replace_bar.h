#pragma once

#include "app/desktop/editor/grid_view.h"

#include <QFutureWatcher>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace leto {

class ProgressIndicator;

/// Finds and replaces in the values, keys or comments of the rows that the grid shows. Patterns run on another thread.
class ReplaceBar : public QWidget {
    Q_OBJECT

public:
    explicit ReplaceBar(GridView &grid, QWidget *parent = nullptr);
    ~ReplaceBar() override;

    void open();
    void dismiss();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    struct Match {
        RowId row;
        RowContent seen;
        RowContent replaced;
    };
    using Matches = std::vector<Match>;

    TextPattern pattern() const;
    Field field() const;
    void count();
    /// Takes the place of a search that is still running.
    void search(std::function<void(const Matches &)> then);
    void showCount(std::size_t rows);
    void goToNext(const Matches &matches);
    void replace(std::span<const Match> matches);
    void replaceCurrent(const Matches &matches);

    GridView &m_grid;
    QLineEdit *m_find;
    QLineEdit *m_replacement;
    QComboBox *m_field;
    QCheckBox *m_matchCase;
    QCheckBox *m_regex;
    QLabel *m_result;
    ProgressIndicator *m_progress;
    QFuture<Matches> m_search;
};

} // namespace leto
