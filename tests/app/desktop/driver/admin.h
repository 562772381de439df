#pragma once

#include "tests/app/desktop/driver/desk.h"

class QAbstractItemView;

namespace leto::test {

/// Works the window with keys and mouse only, and counts actions: one click, one shortcut or one field filled. After
/// each, it waits for the window to settle and puts a QAbstractItemModelTester on every model that has appeared.
class Admin {
public:
    explicit Admin(const Desk &desk) : m_desk(desk) {}

    int actions() const { return m_actions; }

    /// "Ctrl+S"
    void press(const char *keys);
    /// Types where the focus is, and ends with the key, if any, that commits the field.
    void fill(const QString &text, const char *commit = nullptr);
    void click(QWidget &widget);
    /// The visible button with this text.
    void click(const QString &buttonText);
    /// The first cell that shows this text or, given a column, that cell of its row.
    void click(QAbstractItemView &view, const QString &text, int column = -1, Qt::KeyboardModifiers modifiers = {});
    void click(QWidget &widget, const QPoint &point, Qt::KeyboardModifiers modifiers = {});
    /// A click on the open menu's line that starts with `choice`.
    void choose(const QString &choice);
    /// A right click on that cell, and a click on the menu's line that starts with `choice`: two actions.
    void chooseFromMenu(QAbstractItemView &view, const QString &text, const QString &choice);
    /// Types the path into the file dialog that is open.
    void chooseFile(const QString &path);
    /// Drags a file from elsewhere onto the middle of the widget.
    void drop(const QString &path, QWidget &widget);
    /// Ctrl+P and a few letters: two actions.
    void goTo(const QString &query);

private:
    QWidget *keyTarget() const;
    void sendKey(const char *keys) const;
    void finishAction();

    const Desk &m_desk;
    int m_actions = 0;
};

/// The first cell that shows this text, or has it as its tooltip; invalid if there is none.
QModelIndex cellWith(const QAbstractItemView &view, const QString &text);

} // namespace leto::test
