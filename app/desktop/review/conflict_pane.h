#pragma once

#include "app/desktop/workspace/draft_row.h"

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace leto {

class Banner;
class ElidedLabel;
class ExactTextEdit;
class LineDiffView;

/// Base, theirs and mine for one key, and the three ways to settle it.
class ConflictPane : public QWidget {
    Q_OBJECT

public:
    explicit ConflictPane(QWidget *parent = nullptr);

    /// A value that is being typed stays if the conflict is on the same key. `hunkName` is empty unless it is on a
    /// hunk.
    void setConflict(const Conflict &conflict, const QString &hunkName);
    const Conflict &conflict() const { return m_conflict; }
    bool isEditing() const { return m_editing; }
    void stopEditing();

signals:
    void resolved(leto::Resolution resolution);
    /// The item is plain, also where the key is secret.
    void rewritten(leto::ItemPtr item);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Version {
        ElidedLabel *details;
        LineDiffView *text;
    };

    /// What an edit starts from: their item with my changes.
    ItemPtr startingItem() const;
    void startEditing();
    void setEditing(bool editing);
    void finishEditing();

    Conflict m_conflict;
    ElidedLabel *m_heading;
    std::array<Version, 3> m_versions{};
    ExactTextEdit *m_editor;
    QLineEdit *m_secretEditor;
    Banner *m_error;
    QPushButton *m_keepMine;
    QPushButton *m_takeTheirs;
    QPushButton *m_edit;
    QPushButton *m_use;
    QPushButton *m_cancel;
    bool m_editing = false;
};

} // namespace leto
