#pragma once

#include "core/model/change/change.h"

#include <QWidget>

class QTabBar;

namespace leto {

class ElidedLabel;
class LineDiffView;

/// One entry in full: its value, and under further tabs its comment, note and key.
class EntryPane : public QWidget {
    Q_OBJECT

public:
    explicit EntryPane(QWidget *parent = nullptr);

    void setEntry(const Entry &entry);
    LineDiffView &diff() const { return *m_diff; }

private:
    enum Tab { ValueTab, CommentTab, NoteTab, KeyTab };

    void showTab(int tab);

    Entry m_entry;
    QTabBar *m_tabs;
    ElidedLabel *m_key;
    LineDiffView *m_diff;
};

} // namespace leto
