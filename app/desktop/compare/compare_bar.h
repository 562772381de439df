#pragma once

#include "app/desktop/compare/compare_model.h"
#include "app/desktop/page/command.h"

#include <QWidget>

class QButtonGroup;
class QLineEdit;
class QMenu;
class QToolButton;

namespace leto {

/// The two strips above a comparison: what it is about and what can be done with it, then its filters.
class CompareBar : public QWidget {
    Q_OBJECT

public:
    /// `table` gets the focus when the user leaves the filter.
    CompareBar(const CompareSheet &sheet, QWidget *table);

    Showing showing() const;
    void setShowing(Showing showing);
    QLineEdit &filter() const { return *m_filter; }
    QToolButton &detailsButton() const { return *m_details; }
    QToolButton &paneButton() const { return *m_pane; }
    QToolButton &textsButton() const { return *m_texts; }
    /// For the page to fill.
    QMenu &columnsMenu() const { return *m_columnsMenu; }
    QMenu &exportMenu() const { return *m_exportMenu; }

    /// Brings the counts up to date, and names the targets of a push from the current cell.
    void refresh(std::optional<SheetCell> current);

signals:
    void filterChanged();
    void commandChosen(leto::Command command);

private:
    QToolButton *commandButton(Command command, const QString &text, const QIcon &icon);
    QLayout *makeTop();
    QLayout *makeFilters();

    const CompareSheet &m_sheet;
    QButtonGroup *m_showing;
    QLineEdit *m_filter;
    QToolButton *m_details = nullptr;
    QToolButton *m_pane = nullptr;
    QToolButton *m_texts = nullptr;
    QToolButton *m_pushLeft = nullptr;
    QToolButton *m_pushRight = nullptr;
    QToolButton *m_mark = nullptr;
    QMenu *m_columnsMenu;
    QMenu *m_exportMenu;
};

/// A flat button with an icon and a text.
QToolButton *barButton(const QString &text, const QIcon &icon, const QString &tip = {});
/// A field to filter `results` by. Enter and Down go there, and Escape clears it first.
QLineEdit *filterField(const QString &accessibleName, QWidget *results);

} // namespace leto
