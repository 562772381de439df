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

    /// `hunkName` is empty unless the entry is a hunk.
    void setEntry(const Entry &entry, const QString &hunkName);
    LineDiffView &diff() const { return *m_diff; }

private:
    enum Tab { ValueTab, CommentTab, NoteTab, KeyTab };

    void showTab(int tab);

    Entry m_entry;
    int m_firstLine = 1;
    QTabBar *m_tabs;
    ElidedLabel *m_key;
    LineDiffView *m_diff;
};

} // namespace leto
