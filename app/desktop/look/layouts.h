#pragma once

#include <QBoxLayout>
#include <QDialog>
#include <QPushButton>

/// The arrangements that pages share. In each, `stretched` is the part that takes the spare room.
namespace leto {

/// Strips above one another, with no gaps.
QVBoxLayout *stackIn(QWidget *owner, std::initializer_list<QWidget *> parts, const QWidget *stretched = nullptr);
/// A page's header or footer.
QHBoxLayout *rowIn(QWidget *owner, std::initializer_list<QWidget *> parts, const QWidget *stretched = nullptr);

/// The margins that all dialogs share, and the window title as a heading.
QVBoxLayout *columnIn(QDialog *dialog);

QPushButton *addButtonTo(QBoxLayout &row, const char *name, const QString &text, std::function<void()> handler);
/// Enables the control with that tooltip, unless there is an obstacle: then that is its tooltip.
void offer(QWidget &control, const QString &obstacle, const QString &tip);

} // namespace leto
